"""Posts and emotions counted in steps of time."""

from dataclasses import dataclass, replace
from datetime import datetime, tzinfo

import numpy as np

from spacy_emotive.errors import EmotiveError

from .report_options import ReportOptions
from .stats import Array, Counts, count_by
from .steps import ROUND_STEPS, Step

MAX_STEPS = 1000
_MAX_FITTED_STEPS = 120
_MIN_FITTED_STEPS = 8
_POSTS_IN_A_TYPICAL_STEP = 60
_MIN_POSTS_TO_JUDGE_STRAYS = 20


@dataclass
class Timeline:
    """Counts for each step of time.

    edges: where each step starts, and where the last ends, in Unix seconds.
    step_of: each post's step, or -1 for one with no time or a stray one.
    strays: how many posts are so far from the rest that they would squeeze the chart.
    """

    step: Step
    zone: tzinfo
    edges: Array
    step_of: Array
    counts: Counts
    strays: int

    def __len__(self) -> int:
        return len(self.edges) - 1

    def time(self, edge: int) -> datetime:
        return datetime.fromtimestamp(self.edges[edge], self.zone)

    def holds(self, moment: datetime) -> bool:
        return bool(self.edges[0] <= moment.timestamp() <= self.edges[-1])

    def of_some(self, is_kept: Array, emotions: Array) -> "Timeline":
        """The same steps, with only some of the posts."""
        step_of = np.where(is_kept, self.step_of, -1)
        return replace(self, step_of=step_of, counts=count_by(step_of, len(self), emotions))


def choose_step(times: Array, options: ReportOptions, parts: int = 1) -> Step | None:
    """None if the posts have no times. `parts` is the number of groups that share the posts."""
    shown = _shown(times, options)
    if not len(shown):
        if options.every or options.marks:
            option = "--every" if options.every else "--mark"
            raise EmotiveError(f"{option} needs times, and no post has one. Try --time-column.")
        return None
    step = options.every or _fitting_step(shown, parts * _POSTS_IN_A_TYPICAL_STEP)
    needed = round((shown[-1] - shown[0]) / step.seconds)
    if needed > MAX_STEPS:
        raise EmotiveError(
            f"Steps of {step} would number {needed:,}, and the limit is {MAX_STEPS:,}. "
            "Give a longer --every, or a shorter period with --since and --until."
        )
    return step


def make_timeline(
    step: Step | None, times: Array, emotions: Array, options: ReportOptions
) -> Timeline | None:
    """None if the posts have no times, or all fall in one step."""
    if not step:
        return None
    shown = _shown(times, options)
    edges = np.array(step.edges(shown[0], shown[-1], options.timezone))
    steps = len(edges) - 1
    if steps < 2:
        return None
    step_of = np.searchsorted(edges, times, side="right") - 1
    step_of[step_of == steps] = -1  # later times, and NaN
    counts = count_by(step_of, steps, emotions)
    strays = int((~np.isnan(times)).sum() - counts.posts.sum())
    return Timeline(step, options.timezone, edges, step_of, counts, strays)


def _shown(times: Array, options: ReportOptions) -> Array:
    known = np.sort(times[~np.isnan(times)])
    return _without_strays(known, options) if len(known) else known


def _without_strays(times: Array, options: ReportOptions) -> Array:
    """Drop times that are further from the middle 98% than twice its length, unless asked for."""
    tail = max(1, len(times) // 100)
    first, last = times[min(tail, len(times) - 1)], times[max(-1 - tail, -len(times))]
    if len(times) < _MIN_POSTS_TO_JUDGE_STRAYS or first == last:
        return times
    reach = 2 * (last - first)
    earliest = -np.inf if options.since else first - reach
    latest = np.inf if options.until else last + reach
    return times[(earliest <= times) & (times <= latest)]


def _fitting_step(times: Array, posts_in_step: int) -> Step:
    """The shortest round step that gives steady shares and a chart that can be read."""
    span = times[-1] - times[0]
    gaps = np.diff(np.unique(times))
    # Dates without a time of day need steps of a day, though one day of the year has 23 hours.
    shortest = max(span / _MAX_FITTED_STEPS, gaps.min() * 0.9 if len(gaps) else 0)
    steps = [step for step in ROUND_STEPS if step.seconds >= shortest] or ROUND_STEPS[-1:]
    for step, longer in zip(steps, steps[1:], strict=False):
        step_of = ((times - times[0]) // step.seconds).astype(int)
        typical = np.median(np.bincount(step_of)[step_of])
        if typical >= posts_in_step or span / longer.seconds < _MIN_FITTED_STEPS:
            return step
    return steps[-1]
