"""The counts and tests that the report names."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import hypergeom

from spacy_emotive.measures.intervals import Shares, wilson

Array = NDArray[Any]

ALPHA = 0.05
# A share of fewer posts than this is drawn as uncertain.
THIN_POSTS = 30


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


def log_p_of_excess(hits: Array, posts: Array, all_hits: ArrayLike, all_posts: ArrayLike) -> Array:
    """The log of the p-value of Fisher's exact test that each part has more hits than the rest."""
    shape = (all_posts, all_hits, posts)
    # Where the tail is too small for a float, its first term still ranks the parts.
    with np.errstate(divide="ignore"):
        return np.maximum(np.log(hypergeom.sf(hits - 1, *shape)), hypergeom.logpmf(hits, *shape))


def bonferroni(log_p: ArrayLike, tests: int) -> Array:
    return np.minimum(np.exp(np.asarray(log_p) + np.log(max(tests, 1))), 1)


class Comparison(NamedTuple):
    """Shares against other shares: how large each difference is, and how sure, apart.

    low, high: Newcombe's 95% interval of the difference.
    log_p: of Fisher's exact test, two-sided by doubling.
    """

    share: Array
    other_share: Array
    difference: Array
    low: Array
    high: Array
    log_p: Array

    @property
    def p(self) -> Array:
        return np.exp(self.log_p)

    @property
    def p_corrected(self) -> Array:
        return bonferroni(self.log_p, self.log_p.size)


def compare(ours: Counts, theirs: Counts) -> Comparison:
    """Each part of the first against the same part of the second."""
    (share, low, high), (other, other_low, other_high) = ours.shares, theirs.shares
    difference = share - other
    posts, all_posts = ours.posts[:, None], (ours.posts + theirs.posts)[:, None]
    # Where the share is lower, it is the posts without the emotion that are in excess.
    hits, all_hits = ours.hits, ours.hits + theirs.hits
    hits = np.where(difference < 0, posts - hits, hits)
    all_hits = np.where(difference < 0, all_posts - all_hits, all_hits)
    return Comparison(
        share,
        other,
        difference,
        difference - np.hypot(share - low, other_high - other),
        difference + np.hypot(high - share, other - other_low),
        np.minimum(log_p_of_excess(hits, posts, all_hits, all_posts) + np.log(2), 0),
    )
