"""Stretches of time in which an emotion is more common than chance allows."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .stats import ALPHA, Array, Counts, bonferroni, log_p_of_excess

# Among a million posts every ripple is significant, so a jump must also be this large.
MIN_ODDS_RATIO = 1.5
# A jump is looked for again at thresholds of this many times the odds, and of this fraction.
_ODDS_OF_OTHER_THRESHOLDS = 2
MIN_POSTS = 5
MAX_JUMPS_PER_EMOTION = 8
_MIN_END_STEP = 1 / 4
_LENGTHS = (*range(1, 13), 16, 20, 24, 32, 48)


class Jump(NamedTuple):
    """A run of steps in which one emotion stands out.

    label: the number of the emotion.
    start, end: the first step, and the one after the last.
    baseline_hits, baseline_posts: the rest of the timeline, less this emotion's clearer jumps.
    p: corrected for the number of tests.
    """

    label: int
    start: int
    end: int
    hits: int
    posts: int
    baseline_hits: int
    baseline_posts: int
    p: float
    log_p: float

    @property
    def share(self) -> float:
        return self.hits / self.posts

    @property
    def baseline_share(self) -> float:
        return self.baseline_hits / self.baseline_posts

    def overlaps(self, other: "Jump") -> bool:
        return self.label == other.label and self.start < other.end and other.start < self.end


def other_thresholds(threshold: float) -> tuple[float, float]:
    """A looser and a stricter one."""
    looser, stricter = (
        factor * threshold / (factor * threshold + 1 - threshold)
        for factor in (1 / _ODDS_OF_OTHER_THRESHOLDS, _ODDS_OF_OTHER_THRESHOLDS)
    )
    return looser, stricter


def peak(jump: Jump, counts: Counts) -> float | None:
    """The highest share in one step of a jump that has several, thin steps aside."""
    steps = jump.start + np.flatnonzero(~counts.is_thin[jump.start : jump.end])
    highest = max(counts.hits[steps, jump.label] / counts.posts[steps], default=0)
    return highest if highest > jump.share else None


def count_tests(counts: Counts) -> int:
    return len(_stretches(counts.posts)[0]) * counts.hits.shape[1]


def find_jumps(counts: Counts) -> list[Jump]:
    """The jumps of every emotion, in order of time."""
    tests = count_tests(counts)
    jumps = (jump for label in range(counts.hits.shape[1]) for jump in _scan(counts, label, tests))
    return sorted(jumps, key=lambda jump: (jump.start, jump.log_p))


def _stretches(posts: Array) -> tuple[Array, Array]:
    """Runs of steps, up to a quarter of the timeline, whose first and last are not nearly empty.

    Otherwise one post in the quiet hours before an event could date its jump to those hours.
    """
    steps = len(posts)
    lengths = [length for length in _LENGTHS if length <= max(1, steps // 4)]
    starts = np.concatenate([np.arange(steps - length + 1) for length in lengths])
    ends = np.concatenate([np.arange(length, steps + 1) for length in lengths])
    mean = _sums(posts, starts, ends) / (ends - starts)
    is_tight = np.minimum(posts[starts], posts[ends - 1]) > _MIN_END_STEP * mean
    return starts[is_tight], ends[is_tight]


def _scan(counts: Counts, label: int, tests: int) -> Iterator[Jump]:
    """Take the clearest stretch out and look again, so that a large jump hides no smaller one."""
    posts, hits = counts.posts.copy(), counts.hits[:, label].copy()
    starts, ends = _stretches(posts)
    usual = np.median(hits[posts > 0] / posts[posts > 0])
    for earlier_jumps in range(MAX_JUMPS_PER_EMOTION):
        inside_hits, inside_posts = _sums(hits, starts, ends), _sums(posts, starts, ends)
        all_hits, all_posts = int(hits.sum()), int(posts.sum())
        misses, other_hits = inside_posts - inside_hits, all_hits - inside_hits
        other_misses = all_posts - all_hits - misses
        is_large = inside_hits * other_misses >= MIN_ODDS_RATIO * other_hits * misses
        is_large &= (inside_hits >= MIN_POSTS) & (other_misses > 0)
        if earlier_jumps:
            # With the peaks taken out, an ordinary time would stand out against the troughs.
            is_large &= inside_hits * (1 - usual) >= MIN_ODDS_RATIO * usual * misses
        log_p = np.zeros(len(starts))
        large = inside_hits[is_large], inside_posts[is_large]
        log_p[is_large] = log_p_of_excess(*large, all_hits, all_posts)
        if not len(log_p) or (p := float(bonferroni(log_p.min(), tests))) >= ALPHA:
            return
        best = log_p.argmin()
        start, end = int(starts[best]), int(ends[best])
        found, among = int(inside_hits[best]), int(inside_posts[best])
        rest = (all_hits - found, all_posts - among)
        yield Jump(label, start, end, found, among, *rest, p, float(log_p[best]))
        posts[start:end] = hits[start:end] = 0
        is_apart = (ends <= start) | (starts >= end)
        starts, ends = starts[is_apart], ends[is_apart]


def _sums(values: Array, starts: Array, ends: Array) -> Array:
    running = np.r_[0, values.cumsum()]
    return running[ends] - running[starts]
