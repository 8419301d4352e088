import random

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from spacy_emotive.bootstrap import softmax
from spacy_emotive.bootstrap.corpus import read_corpus
from spacy_emotive.bootstrap.paper import UnigramEncoder
from spacy_emotive.bootstrap.presets import Settings
from spacy_emotive.posts import PostReader

GERMAN = "Ich bin heute wirklich sehr müde und habe überhaupt keine Lust auf die Arbeit #montag"


def read(file, **settings):
    return read_corpus(PostReader(file), UnigramEncoder(), Settings(**settings))


def words_of(corpus, row):
    words = list(corpus.vocabulary)
    return {words[column] for column in corpus.matrix[[row]].indices}


@pytest.mark.parametrize(
    ("post", "reason"),
    [
        ("RT @ann: what a day #happy", "reposted"),
        ("rt what a day #happy", "reposted"),
        ("what a day #happy #RT", "reposted"),
        ("what a day #happy https://example.com/a", "with a link"),
        ("what a day #happy bit.ly/abc", "with a link"),
        ("what a day", "without a hashtag"),
        ("it&#39;s such a day &#x1F602;", "without a hashtag"),
        ("tired &#happy", None),
        ({"text": "what a day #happy", "lang": "de"}, "in another language"),
        (GERMAN, "in another language"),
        ({"text": GERMAN, "lang": "en"}, None),
        ("art class.so good #rtw", None),
        ("odd \x01 bytes #happy", None),
    ],
)
def test_filters(write_posts, post, reason):
    corpus = read(write_posts([post]))
    assert list(corpus.left_out) == ([reason] if reason else [])
    assert corpus.pool_size == (0 if reason else 1)


def test_paper_features_are_lower_case_tokens_without_mentions(write_posts):
    corpus = read(write_posts(["@Ann Sooo GOOD, good! #BestDay"]))
    assert words_of(corpus, 0) == {"sooo", "good", ",", "!", "#bestday"}
    assert set(corpus.matrix.data) == {1}


def test_random_posts_come_from_the_whole_input_and_follow_the_seed(write_posts):
    file = write_posts([str(number) for number in range(2000)])

    def drawn(seed):
        corpus = read(file, random_posts=100, random_seed=seed)
        return {int(word) for word in corpus.vocabulary}

    assert len(drawn(0)) == 100
    assert 800 < np.mean(list(drawn(0))) < 1200
    assert drawn(0) == drawn(0) != drawn(1)


def test_rows_match_their_posts_across_batches(write_posts, monkeypatch):
    monkeypatch.setattr("spacy_emotive.bootstrap.corpus.BATCH_POSTS", 7)
    rng = random.Random(0)
    posts = [{f"#t{rng.randrange(40)}", *map(str, rng.sample(range(90), 4))} for _ in range(50)]
    corpus = read(write_posts([" ".join(words) for words in posts]))
    assert [words_of(corpus, row) for row in range(corpus.pool_size)] == posts


def test_softmax_reaches_the_optimum_of_scikit_learn():
    rng = np.random.default_rng(0)
    features = sparse.csr_array(rng.random((400, 30)) < 0.2, dtype=np.float32)
    classes = (features @ rng.normal(size=(30, 3)) + rng.gumbel(size=(400, 3))).argmax(axis=1)
    targets = np.eye(3, dtype=np.float32)[classes]
    weights = softmax.fit(features, targets, np.zeros((31, 3), np.float32), cost=1, steps=200)
    expected = LogisticRegression(tol=1e-8).fit(features, classes).predict_proba(features)
    assert softmax.probabilities(features, weights) == pytest.approx(expected, abs=0.01)
