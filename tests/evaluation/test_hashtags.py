import random

import pytest

from spacy_emotive.errors import EmotiveError
from spacy_emotive.evaluation.hashtag_methods import subsets
from spacy_emotive.hashtags.lists import Listed


def posts_with(hashtag, label, count=20):
    """A number in the hashtag makes each post's a different one."""
    labels = [label] if label else []
    return [{"text": f"{hashtag.format(n)} w{label}{n}", "labels": labels} for n in range(count)]


POSTS = [
    *posts_with("#scared", "fear"),
    *posts_with("#zq{}", "anger"),
    *posts_with("#plain", ""),
    *posts_with("untagged", "anger"),
]


@pytest.fixture
def run(save, evaluate):
    def run(posts, *arguments):
        rows = [f"#zq{n},anger,{1 + n // 10}" for n in range(100)]
        lists = save("\n".join(["hashtag,emotion,round", "#scared,fear,0", *rows]), "lists.csv")
        return evaluate(save(posts), "--hashtags", "--hashtag-list", lists, *arguments)["hashtags"]

    return run


def recalls(methods, label):
    return [scores["by_label"][label]["recall"] for scores in methods.values()]


def test_only_the_lists_know_hashtags_seen_once(run):
    figures = run(POSTS, "--tune-share", 0)
    assert (figures["posts"], figures["tuning_posts"]) == (60, 0)
    assert recalls(figures["methods"], "anger") == [0, 0, 1, 1, 0, 1, 0, 1]
    assert recalls(figures["methods"], "fear") == [1] * 8
    assert recalls(figures["beside_ontology"], "anger") == [0, 1, 0, 1]


def test_bigrams_see_word_order(run):
    posts = posts_with("aa bb #x", "anger", 50) + posts_with("bb aa #x", "", 50)
    methods = run(posts, "--tune-share", 0)["methods"]
    assert methods["UC + bigrams"]["micro"]["f"] == 1
    assert methods["unigram classifier (UC)"]["micro"]["f"] < 0.7


def test_copies_of_a_post_never_train_for_it(run):
    unigrams = run(POSTS * 5, "--tune-share", 0)["methods"]["unigram classifier (UC)"]
    assert unigrams["by_label"]["anger"]["recall"] == 0


def test_tuning_posts_are_set_aside_whatever_the_order(run):
    figures = run(POSTS)
    assert (figures["posts"], figures["tuning_posts"]) == (49, 11)
    assert run(random.Random(0).sample(POSTS, len(POSTS))) == figures


def test_tune_file_cuts_the_lists_and_is_not_scored(run, save):
    tuning = [*POSTS[20:25], {"text": "#zq70", "labels": []}]
    figures = run(POSTS, "--tune", save(tuning, "tune.jsonl"))
    assert figures["list_sizes"] == {"anger": 50, "fear": 1}
    assert (figures["posts"], figures["tuning_posts"]) == (55, 6)


def test_own_seeds(run, save):
    seeds = save("hashtag,emotion\n#zq0,anger\n", "seeds.csv")
    figures = run(POSTS, "--tune-share", 0, "--seeds", seeds)
    assert figures["methods"]["seed look-up"]["micro"]["found"] == 1


def test_label_with_too_few_posts_is_left_out(run):
    figures = run(POSTS[17:], "--tune-share", 0)
    assert figures["too_rare"] == {"fear": 3}
    assert list(figures["list_sizes"]) == ["anger"]


@pytest.mark.parametrize(
    ("posts", "message"),
    [
        (POSTS[60:], "with a hashtag.*there are 0"),
        (POSTS[37:], r"there are only: anger \(3 posts\)"),
        (POSTS[40:60], "needs posts with labels"),
        (posts_with("#x", "shame"), "no hashtag list for shame"),
    ],
)
def test_errors_name_the_cause(run, posts, message):
    with pytest.raises(EmotiveError, match=message):
        run(posts, "--tune-share", 0)


def test_subsets_are_the_seeds_and_each_fifty_after():
    lists = {f"#a{n}": Listed("anger") for n in range(102)}
    parts = list(subsets(lists, {"#a0": Listed("anger")}).values())
    assert [parts.count(part) for part in dict.fromkeys(parts)] == [1, 50, 50, 1]
