"""The counts and tests that the report names."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import xlogy
from scipy.stats import hypergeom

from spacy_emotive.measures.intervals import Shares, wilson

Array = NDArray[Any]

ALPHA = 0.05
# A share of fewer posts than this is drawn as uncertain.
THIN_POSTS = 30
# Among a million posts every ripple is significant, so a finding must also be this large.
MIN_ODDS_RATIO = 1.5


class Counts(NamedTuple):
    """For each part of a corpus, its posts, and a row of how many of them have each emotion."""

    posts: Array
    hits: Array

    @property
    def shares(self) -> Shares:
        return wilson(self.hits, self.posts[:, None])

    @property
    def is_thin(self) -> Array:
        return self.posts < THIN_POSTS

    @property
    def is_mostly_thin(self) -> bool:
        """Whether most of the posts are in thin parts."""
        return self.posts[self.is_thin].sum() > self.posts.sum() / 2


def count_by(part_of: Array, parts: int, emotions: Array) -> Counts:
    """Posts whose part is -1 are not counted."""
    placed = part_of >= 0
    hits = [np.bincount(part_of[placed & column], minlength=parts) for column in emotions.T]
    return Counts(np.bincount(part_of[placed], minlength=parts), np.column_stack(hits))


def log_p_of_excess(hits: Array, posts: Array, all_hits: ArrayLike, all_posts: int) -> Array:
    """The log of the p-value of Fisher's exact test that each part has more hits than the rest.

    It is 0 for a part whose odds are under MIN_ODDS_RATIO times those of the rest.
    """
    hits, posts, total = np.broadcast_arrays(hits, posts, np.asarray(all_hits))
    other_hits, other_posts = total - hits, all_posts - posts
    ours, theirs = hits * (other_posts - other_hits), other_hits * (posts - hits)
    large = (ours > 0) & (ours >= MIN_ODDS_RATIO * theirs)
    hits, shape = hits[large], (all_posts, total[large], posts[large])
    log_p = np.zeros(large.shape)
    tail = hypergeom.sf(hits - 1, *shape)
    # Where the tail is too small for a float, its first term still ranks the parts.
    with np.errstate(divide="ignore"):
        log_p[large] = np.maximum(np.log(tail), hypergeom.logpmf(hits, *shape))
    return log_p


def bonferroni(log_p: ArrayLike, tests: int) -> Array:
    return np.minimum(np.exp(log_p) * tests, 1)


def keyness(hits: Array, posts: int, other_hits: Array, other_posts: int) -> Array:
    """Dunning's log-likelihood ratio G², or 0 where the share is no higher than in the others."""

    def log_likelihood(found: Array, size: int) -> Array:
        return xlogy(found, found / size) + xlogy(size - found, 1 - found / size)

    apart = log_likelihood(hits, posts) + log_likelihood(other_hits, other_posts)
    together = log_likelihood(hits + other_hits, posts + other_posts)
    return np.where(hits / posts > other_hits / other_posts, 2 * (apart - together), 0)
