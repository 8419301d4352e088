"""Confidence intervals."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

Z_95 = 1.959964


class Shares(NamedTuple):
    """Shares with their 95% Wilson intervals. They are NaN where there is no post."""

    share: np.ndarray
    low: np.ndarray
    high: np.ndarray


def wilson(hits: ArrayLike, posts: ArrayLike) -> Shares:
    size = np.where(np.asarray(posts) > 0, posts, np.nan)
    share = np.asarray(hits) / size
    weight = Z_95**2 / size
    centre = (share + weight / 2) / (1 + weight)
    reach = np.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return Shares(share, np.clip(centre - reach, 0, share), np.clip(centre + reach, share, 1))
