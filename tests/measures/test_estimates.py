import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from spacy_emotive.measures.agreement import cohens_kappa, krippendorffs_alpha
from spacy_emotive.measures.estimates import Estimate, combined, powered_share, weighted_share
from spacy_emotive.measures.intervals import wilson


@pytest.mark.parametrize("hits", [0, 1, 30, 150, 300])
def test_equal_weights_give_wilsons_interval(hits):
    estimate = weighted_share((np.arange(300) < hits) * 1.0, np.full(300, 1e6))
    assert estimate == pytest.approx([float(x) for x in wilson(hits, 300)], abs=3e-4)


def test_coding_every_post_leaves_no_doubt():
    truth, scores = np.array([1.0, 0, 0, 1, 0]), np.array([0.9, 0.8, 0.1, 0.2, 0.3])
    assert powered_share(truth, np.ones(5), scores, scores.mean()) == pytest.approx([0.4] * 3)


def test_a_large_stratum_with_no_positive_is_not_taken_to_have_none():
    truth, weights = np.r_[np.ones(50), np.zeros(100)], np.r_[np.full(50, 2), np.full(100, 999)]
    estimate = powered_share(truth, weights, truth, 0.001)
    assert estimate.value == pytest.approx(0.001)
    # A share of 3% there shows no positive in one sample of twenty.
    assert 0.03 < estimate.high < 0.045


def test_good_scores_narrow_the_interval_and_useless_ones_do_no_harm():
    random = np.random.default_rng(0)
    good, useless = random.beta(0.3, 0.7, (2, 400))
    truth, weights = (random.random(400) < good) * 1.0, np.full(400, 100.0)
    plain = np.ptp(weighted_share(truth, weights))
    assert np.ptp(powered_share(truth, weights, good, 0.3)) < 0.8 * plain
    assert np.ptp(powered_share(truth, weights, useless, 0.3)) < 1.01 * plain


def test_distances_add_in_squares():
    result = combined(lambda a, b: a - b, Estimate(0.6, 0.57, 0.65), Estimate(0.2, 0.08, 0.24))
    assert result == pytest.approx((0.4, 0.35, 0.53))


def test_kappa_is_scikit_learns():
    random = np.random.default_rng(0)
    first = random.random(200) < 0.3
    second, weights = first ^ (random.random(200) < 0.2), random.random(200)
    shares = (np.average(x, weights=weights) for x in (first & second, first, second))
    expected = cohen_kappa_score(first, second, sample_weight=weights)
    assert cohens_kappa(*shares) == pytest.approx(expected)
    assert cohens_kappa(0, 0, 0) is None


def test_alpha_by_hand():
    # 20 answers, 6 of them yes, and 4 posts in dispute: 1 - 19 * 4 / (6 * 14).
    votes, coders = np.array([1, 2, 1, 0, 0, 1, 0, 0, 1, 0, 1]), np.array([2] * 10 + [1])
    assert krippendorffs_alpha(votes, coders, np.ones(11)) == pytest.approx(2 / 21)
    assert krippendorffs_alpha(votes, coders, np.where(votes == 1, 1, 9)) > 0.7
    assert krippendorffs_alpha(0 * votes, coders, np.ones(11)) is None
