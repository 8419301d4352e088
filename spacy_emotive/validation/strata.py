"""The design of a sample: its strata, and how many posts are drawn from each."""

import numpy as np

from .scored import Scored

# This part of the sample is divided evenly among the strata as the least that each gets.
_EVEN_PART = 0.5
# A model is wrong more often than its scores say, so each is moved this far towards the mean.
_DISTRUST = 0.4
_LEAST_VARIANCE = 0.005


def stratify(scored: Scored) -> np.ndarray:
    """Each post's stratum: the number of its rarest emotion.

    The posts with none are halved by their highest score, into two strata after those.
    """
    scores, found = scored
    strata = np.full(len(found), found.shape[1])
    if (plain := ~found.any(axis=1)).any():
        highest = scores.max(axis=1)
        strata += highest > np.median(highest[plain])
    for label in np.argsort(-found.sum(axis=0), kind="stable"):
        strata[found[:, label]] = label
    return strata


def sample_parts(scores: np.ndarray, strata: np.ndarray) -> np.ndarray:
    """Each stratum's part of a sample. Neyman's rule gives more where the answers vary more."""
    variances = np.zeros(len(scores))
    for column in scores.T:
        mean = column.mean(dtype=float)
        chance = (1 - _DISTRUST) * column + _DISTRUST * mean
        # A width goes by the root of its variance, so a rare label's counts for more.
        variances += chance * (1 - chance) / np.sqrt(mean * (1 - mean) + _LEAST_VARIANCE)
    parts = np.sqrt(np.bincount(strata) * np.bincount(strata, variances))
    return np.maximum(parts / (parts.sum() or 1), _EVEN_PART / len(parts))


def draw(strata: np.ndarray, parts: np.ndarray, lots: np.ndarray, size: int) -> np.ndarray:
    """The posts with the lowest lots of each stratum. A larger size only adds to them."""
    order = np.lexsort((lots, strata))
    ordered = strata[order]
    ranks = np.arange(len(order)) - ordered.searchsorted(ordered)
    # Adams's way to share out seats: each stratum gets one before any gets two.
    return order[np.lexsort((-parts[ordered], ranks / parts[ordered]))[:size]]
