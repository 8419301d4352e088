"""The design and the estimator together, on made-up scores of a biased model."""

import numpy as np
import pytest

from spacy_emotive.measures.intervals import wilson
from spacy_emotive.validation.correction import Votes, label_findings, more_to_halve
from spacy_emotive.validation.scored import Scored
from spacy_emotive.validation.strata import draw, sample_parts, stratify

POSTS = 20_000
_random = np.random.default_rng(0)
GOLD = _random.random((POSTS, 4)) < [0.3, 0.1, 0.025, 0.025]
# The third is rare and mostly missed, and of the fourth the model knows nothing.
_logits = GOLD * [4, 5, 2.5, 0] + _random.normal([-2, -3, -4, -4], 1.5, GOLD.shape)
SCORED = Scored((1 / (1 + np.exp(-_logits))).astype(np.float32), _logits >= 0)
STRATA = stratify(SCORED)
PARTS = sample_parts(SCORED.scores, STRATA)


def drawn(size, seed):
    return draw(STRATA, PARTS, np.random.default_rng(seed).random(POSTS), size)


def findings(posts, label):
    strata = STRATA[posts]
    votes = Votes(posts, strata, np.bincount(STRATA)[strata], np.ones(len(posts), int), GOLD[posts])
    return label_findings(votes, SCORED, label)


@pytest.fixture(scope="module")
def samples():
    return [drawn(300, seed) for seed in range(300)]


@pytest.mark.parametrize("label", range(4))
@pytest.mark.parametrize("coded", [300, 100])
def test_intervals_cover(samples, label, coded):
    gold, found = GOLD[:, label], SCORED.found[:, label]
    right = (gold & found).sum()
    truths = {
        "corrected": gold.mean(),
        "precision": right / found.sum(),
        "recall": right / gold.sum(),
        "f": 2 * right / (gold.sum() + found.sum()),
    }
    random = np.random.default_rng(1)
    results = [findings(random.permutation(posts)[:coded], label) for posts in samples]
    for name, truth in truths.items():
        estimates = np.array([x for result in results if (x := getattr(result, name))])
        assert ((estimates[:, 1] <= truth) & (truth <= estimates[:, 2])).mean() > 0.91, name
    mean = np.mean([result.corrected.value for result in results])
    assert mean == pytest.approx(gold.mean(), abs=0.005)


@pytest.mark.parametrize("label", [0, 1])
def test_intervals_are_narrower_than_a_simple_samples(samples, label):
    simple = wilson(300 * GOLD[:, label].mean(), 300)
    width = np.mean([np.ptp(findings(posts, label).corrected) for posts in samples[:30]])
    assert width < 0.85 * (simple.high - simple.low)


def test_the_stated_number_of_posts_halves_the_intervals():
    def width(size):
        return np.mean([np.ptp(findings(drawn(size, seed), 0).corrected) for seed in range(20)])

    assert width(300 + more_to_halve(300, POSTS)) / width(300) == pytest.approx(0.5, abs=0.04)
    assert more_to_halve(50, 50) == 0


def test_a_rare_emotion_gets_far_more_than_its_part(samples):
    assert SCORED.found[:, 3].mean() < 0.005
    assert SCORED.found[samples[0], 3].sum() >= 15


@pytest.mark.parametrize("size", [1, 6, 40, 301, POSTS + 1])
def test_a_draw_has_its_size_and_reaches_every_stratum(size):
    posts = drawn(size, 0)
    assert len(set(posts)) == len(posts) == min(size, POSTS)
    assert len(set(STRATA[posts])) == min(size, 6)
    assert set(posts) <= set(drawn(size + 50, 0))


def test_a_stratum_that_nobody_coded_may_hold_anything(samples):
    posts = samples[0][STRATA[samples[0]] != 0]
    share = findings(posts, 0).corrected
    assert share.high - share.low > (STRATA == 0).mean()
    assert share.low < GOLD[:, 0].mean() < share.high
