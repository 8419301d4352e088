import numpy as np
import pytest
from scipy.special import expit

from spacy_emotive.training.cuts import least_shifts, matching_shift


def noisy_posts(seed, count, centre):
    """Honest log-odds of a label that is hard to tell, for which the best F gives too many."""
    chance = np.random.default_rng(seed)
    logits = chance.normal(centre, 1.2, count)
    return logits, chance.random(count) < expit(logits)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("centre", [-3.5, -2, 0.5])
def test_a_label_is_given_as_often_as_it_is_true(seed, centre):
    logits, gold = noisy_posts(seed, 3000, centre)
    shift = matching_shift(-logits, expit(logits), gold, np.ones(len(gold)), usual=0)
    assert (logits + shift >= 0).mean() == pytest.approx(gold.mean(), abs=0.012)


@pytest.mark.parametrize("seed", range(5))
def test_weights_undo_a_sample_that_favours_high_scores(seed):
    logits, gold = noisy_posts(seed, 40_000, -2.5)
    chances = np.where(logits > -1, 0.5, 0.05)
    drawn = np.random.default_rng(seed + 100).random(len(gold)) < chances

    def error(weights):
        shift = matching_shift(-logits[drawn], expit(logits[drawn]), gold[drawn], weights, usual=0)
        return abs((logits + shift >= 0).mean() - gold.mean())

    assert error(1 / chances[drawn]) < 0.015 < error(np.ones(drawn.sum()))


def test_posts_that_say_nothing_leave_the_threshold_where_it_was():
    logits = np.linspace(-7, -4, 30)
    shift = matching_shift(-logits, expit(logits), np.zeros(30, bool), np.ones(30), usual=0.7)
    assert shift == pytest.approx(0.7, abs=0.05)


def test_the_least_shift_is_found_by_halving():
    logits = np.random.default_rng(0).uniform(-8, 8, (50, 3))
    least = least_shifts(lambda shifts: logits + shifts >= 0, logits.shape)
    assert least == pytest.approx(-logits, abs=0.01)
