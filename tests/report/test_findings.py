import random

from spacy_emotive import Analyzer
from spacy_emotive.census import LeftOut
from spacy_emotive.report.groups import MAX_GROUPS, OTHER_GROUPS
from spacy_emotive.report.steps import Step

JOKE = "I am scared that this storm will blow my uncle's wig all the way to the coast of Norway"
COPIES = [
    f"RT @ann: {JOKE}",
    f"“@bob: {JOKE.upper()}.” http://t.co/abc",
    f"RT @cy: {JOKE[:-9]}…",
    f"this is me {JOKE}",
    JOKE.replace("Norway", "Sweden"),
]
HOURLY = Step(1, "hour")


def counts(report):
    return {report.labels[label]: report.hits[label] for label in report.found}


def test_shares_leave_out_other_languages_and_empty_posts(build):
    rows = [("so scared", "en"), ("a table", ""), ("tengo miedo", "es"), ("", "en")]
    report = build([{"text": text, "lang": lang} for text, lang in rows])
    assert (report.read, report.posts, counts(report)) == (4, 2, {"fear": 1})
    assert report.left_out == {LeftOut.OTHER_LANGUAGE: 1, LeftOut.NO_TEXT: 1}
    assert report.timeline is None


def test_sixty_people_who_write_the_same_few_words_make_a_jump(build, chatter):
    burst = [post | {"text": "I am so disgusted"} for post in chatter(60, (20, 21))]
    report = build(chatter(2000) + burst, every=HOURLY)
    assert counts(report)["disgust"] == 60
    assert [report.labels[story.jump.label] for story in report.stories] == ["disgust"]


def test_the_threshold_does_not_change_which_posts_count(build):
    posts = [f"{JOKE.replace('scared', 'told')} {end}" for end in ("", "lol", "ugh", "wow", "now")]
    reports = [build(posts, Analyzer(fast=True, threshold=score)) for score in (0.01, 0.99)]
    assert reports[0].hits.sum() > reports[1].hits.sum()
    assert reports[0].posts == reports[1].posts < len(posts)


def test_a_planted_jump_is_found_with_its_words(build, chatter):
    planted = chatter(40, (20, 21), "I am terrified of the reactor #meltdown")
    report = build(chatter(2000) + planted, every=HOURLY)
    (story,) = report.stories
    assert (story.jump.start, story.jump.end) == (20, 21)
    assert [topic.name for topic in story.hashtags] == ["#meltdown"]
    assert "reactor" in [topic.name for topic in story.gist]
    assert story.account.cues[0].text == "terrified"
    assert "reactor" in report.quotes[story.typical[0]].html


def test_shuffled_times_give_no_jump(build, chatter):
    posts = chatter(2000) + chatter(80, (20, 21), "I am terrified")
    times = [post["created_at"] for post in posts]
    random.Random(0).shuffle(times)
    shuffled = [post | {"created_at": time} for post, time in zip(posts, times, strict=True)]
    assert build(posts).stories
    assert not build(shuffled).stories


def test_a_copied_joke_gives_no_jump(build, chatter):
    burst = [post | {"text": COPIES[n % 5]} for n, post in enumerate(chatter(42, (20, 21)))]
    posts = chatter(2000) + burst
    assert not build(posts, every=HOURLY).stories
    assert build(posts, every=HOURLY, keep_duplicates=True).stories


def test_cues_count_posts_and_skip_negated_ones(build):
    report = build(["Scared, so scared", "scared of it", "terrified", "not scared", "#scared"])
    cues = report.accounts[report.labels.index("fear")].cues
    assert [(cue.text, cue.sample.total) for cue in cues] == [("scared", 3), ("terrified", 1)]


def test_groups_that_differ_are_named(build, chatter):
    posts = chatter(400, town="Ayr") + chatter(300, town=" AYR. ") + chatter(500, town="Hull")
    report = build(posts + chatter(150, text="so angry", town="Hull") + chatter(5), by="TOWN")
    groups = report.groups
    assert (groups.names, groups.counts.posts.tolist()) == (
        ["Ayr", "Hull", "(none)"],
        [700, 650, 5],
    )
    found = {
        (groups.names[d.group], report.labels[d.label], bool(d.share > d.other_share))
        for d in groups.differences
    }
    assert found == {("Hull", "anger", True), ("Ayr", "anger", False)}


def test_small_groups_past_the_limit_are_pooled(build, chatter):
    posts = [post | {"user": number} for number, post in enumerate(chatter(MAX_GROUPS + 7))]
    groups = build(posts, by="user").groups
    assert (groups.names[-1], groups.counts.posts[-1]) == (OTHER_GROUPS, 7)
    assert not groups.differences


def test_a_model_with_no_language_leaves_no_post_out(build, tmp_path):
    (tmp_path / "terms.csv").write_text("term,emotion,strength\nmiedo,fear,3\n")
    analyzer = Analyzer(ontology="terms.csv", replace_ontology=True)
    report = build([{"text": "tengo miedo", "lang": "es"}], analyzer)
    assert counts(report) == {"fear": 1}
