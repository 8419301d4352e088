"""Shares of all the posts, estimated from a weighted sample of them, with 95% intervals."""

from collections.abc import Callable
from math import hypot, sqrt
from typing import NamedTuple

import numpy as np

from .intervals import Z_95

# Added to the scores' sum of squares, so that scores that hardly vary get no steep slope.
_SLOPE_PENALTY = 0.25


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def times(self, factor: float) -> "Estimate":
        return Estimate(*(factor * number for number in self))


def weighted_share(truth: np.ndarray, weights: np.ndarray) -> Estimate:
    """`truth` is from 0 to 1 for each sampled post, and `weights` how many posts it stands for."""
    return powered_share(truth, weights, np.zeros(len(truth)), 0)


def powered_share(
    truth: np.ndarray, weights: np.ndarray, scores: np.ndarray, mean_score: float
) -> Estimate:
    """As `weighted_share`, helped by a model's scores, whose mean over all posts is known.

    This is prediction-powered inference: the mean prediction, plus the sample's mean error.
    The prediction is the line that best fits `truth` to `scores`, so a poor model does no harm.
    """
    mass = weights / weights.sum()
    centred = scores - mass @ scores
    spread = mass @ centred**2 + _SLOPE_PENALTY / len(truth)
    slope = mass @ (centred * truth) / spread
    share = float(np.clip(mass @ truth + slope * (mean_score - mass @ scores), 0, 1))
    predicted = mass @ truth + slope * centred
    # A post pulls the line towards itself, so its error is taken as if it had been left out.
    leverage = np.minimum(mass * (1 + centred**2 / spread), 0.5)
    errors = (truth - predicted) / (1 - leverage)
    # Less one, since a post that was coded leaves no doubt about itself.
    doubt = (weights - 1) / weights.sum()
    variance = mass @ (doubt * errors**2)

    # The variance that was seen is too small for a rare label: a large stratum may have shown no
    # positive, and one more there would move the share a long way. So, as in Wilson's interval,
    # each end is judged by the variance that would hold there, had enough answers been otherwise.
    gain_if_positive = doubt * (1 - 2 * np.clip(predicted, 0, 1))
    down = _reach(variance, -_mean(gain_if_positive, mass * truth), mass @ doubt)
    up = _reach(variance, _mean(gain_if_positive, mass * (1 - truth)), mass @ doubt)
    return Estimate(share, max(share - down, 0.0), min(share + up, 1.0))


def _mean(values: np.ndarray, mass: np.ndarray) -> float:
    return mass @ values / (mass.sum() or 1)


def _reach(variance: float, gain: float, curve: float) -> float:
    """The distance d at which d² = z² (variance + gain d - curve d²)."""
    a, b, c = 1 / Z_95**2 + curve, gain, variance
    return float((b + sqrt(b**2 + 4 * a * c)) / (2 * a))


def combined(
    measure: Callable[[float, float], float], rising: Estimate, falling: Estimate
) -> Estimate:
    """A measure, from 0 to 1, that rises with one estimate and falls with an independent other.

    The distances that each would move it are added in squares, as in Newcombe's method.
    """
    value = measure(rising.value, falling.value)

    def reach(first: float, second: float) -> float:
        return hypot(measure(first, falling.value) - value, measure(rising.value, second) - value)

    low, high = value - reach(rising.low, falling.high), value + reach(rising.high, falling.low)
    return Estimate(value, max(low, 0.0), min(high, 1.0))
