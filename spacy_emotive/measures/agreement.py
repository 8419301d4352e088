"""Agreement beyond chance on one label, which a post has or lacks."""

import numpy as np


def cohens_kappa(both: float, first: float, second: float) -> float | None:
    """From the shares of posts that both judges, and each, gave the label. None if none varies."""
    by_chance = first + second - 2 * first * second
    return 2 * (both - first * second) / by_chance if by_chance > 0 else None


def krippendorffs_alpha(votes: np.ndarray, coders: np.ndarray, weights: np.ndarray) -> float | None:
    """For each post: how many coders gave it the label, how many coded it, and its weight.

    Only posts with two coders or more count. It is None if all their answers are the same.
    """
    shared = coders > 1
    votes, coders, weights = votes[shared], coders[shared], weights[shared]
    if not 0 < votes.sum() < coders.sum():
        return None
    share = weights @ votes / (weights @ coders)
    observed = weights @ (votes * (coders - votes) / (coders - 1)) / (weights @ coders)
    expected = share * (1 - share) * coders.sum() / (coders.sum() - 1)
    return float(1 - observed / expected)
