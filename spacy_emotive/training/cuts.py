"""Chooses each label's threshold, as a shift of its log-odds, so that shares come out right."""

from collections.abc import Callable

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.special import expit

FURTHEST_SHIFT, STEP = 8.0, 0.01
SHIFTS = np.arange(-FURTHEST_SHIFT, FURTHEST_SHIFT + STEP, STEP)
HALVINGS = 12
# Counts are blurred over this part of the texts' spread, so that no single text sets a threshold.
BLUR = 0.08
# A threshold usually moves about this far. A longer way costs little more, so many posts can win.
USUAL_MOVE, COST_OF_MOVING = 1.0, 2.0
# In squared standard errors of a share, so F decides only where the posts leave that in doubt.
WORTH_OF_F = 60.0


def least_shifts(decide: Callable[[np.ndarray], np.ndarray], shape: tuple[int, ...]) -> np.ndarray:
    """By text and label, the shift from which the label is given.

    decide: the decisions, given a shift for each. Rules and long texts leave no formula for this.
    """
    shifts, step = np.zeros(shape), FURTHEST_SHIFT + 1
    for _ in range(HALVINGS):
        step /= 2
        shifts += np.where(decide(shifts), -step, step)
    return shifts


def restoring_shifts(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """For each label, the shift that undoes the change in the log-odds of borderline texts."""
    nearness = expit(before) * expit(-before) + 1e-9
    return np.average(before - after, axis=0, weights=nearness)


def matching_shift(
    least: np.ndarray, chances: np.ndarray, gold: np.ndarray, weights: np.ndarray, usual: float
) -> float:
    """The shift at which one label is wrongly given about as often as it is missed.

    The gap between the two is measured against its own sampling error, as in McNemar's test.
    least, chances, gold, weights: by text. usual: the shift to stay near, where texts are few.
    """
    starts, weights = SHIFTS.searchsorted(least), weights / weights.mean()
    movable = least[np.abs(least) < FURTHEST_SHIFT]
    blur = 1 + (BLUR * movable.std() / STEP if len(movable) else 0)

    def of_found(values: np.ndarray) -> np.ndarray:
        """For each of SHIFTS, the sum over the texts that are given the label."""
        sums = np.bincount(starts, values, len(SHIFTS) + 1).cumsum()[:-1]
        return gaussian_filter1d(sums, blur, mode="nearest")

    found = of_found(weights)
    variance = of_found(np.where(gold, -1, 1) * weights**2) + weights**2 @ gold
    mismatch = (found - weights @ gold) ** 2 / (variance + 1)
    expected_f = 2 * of_found(weights * chances) / (found + weights @ chances + 1e-9)
    moving = COST_OF_MOVING * np.log1p(((SHIFTS - usual) / USUAL_MOVE) ** 2)
    return SHIFTS[np.argmin(mismatch + moving - WORTH_OF_F * expected_f)]
