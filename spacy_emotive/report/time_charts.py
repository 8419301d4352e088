"""The charts over time: of all the posts, and of each of the largest groups."""

from datetime import datetime, time
from textwrap import fill

import numpy as np
from matplotlib import dates
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from .contents import Report
from .drawing import GREY, INK, MUTED, NARROW, PERCENT, RULE, WIDE, panels, shades
from .phrases import day, days, distinct_names, shortened
from .stats import Array
from .steps import DAY
from .timeline import Timeline

# Paul Tol's "bright" colours, each with a shape for those who cannot tell them apart.
_GROUP_LOOKS = list(
    zip(["#4477AA", "#EE6677", "#228833", "#AA3377", "#999933"], "os^Dv", strict=True)
)


def timeline_chart(report: Report, wide: bool) -> Figure:
    timeline, labels = report.timeline, panels(report)
    assert timeline
    figure, rows, edges = _frame(report, timeline, ["posts", *_names(report, labels)], wide)
    _volume(rows[0], timeline, edges)
    for axes, label in zip(rows[1:], labels, strict=True):
        _emotion_over_time(axes, report, timeline, label, edges, wide)
    return figure


def group_timeline_chart(report: Report, wide: bool) -> Figure:
    assert report.groups
    timelines, labels = report.group_timelines, panels(report)
    figure, rows, edges = _frame(report, timelines[0], _names(report, labels), wide)
    middles = (edges[:-1] + edges[1:]) / 2
    for axes, label in zip(rows, labels, strict=True):
        for timeline, (color, marker) in zip(timelines, _GROUP_LOOKS, strict=False):
            counts = timeline.counts
            share = np.where(counts.is_thin, np.nan, counts.shares.share[:, label])
            size = 3 if len(timeline) <= 120 else 0
            axes.plot(middles, share, color=color, linewidth=1.1, marker=marker, markersize=size)
        axes.set_ylim(0, max(axes.get_ylim()[1], 0.01))
        axes.yaxis.set(major_locator=MaxNLocator(3, steps=[1, 2, 5, 10]), major_formatter=PERCENT)
    names = distinct_names(report.groups.names[: len(timelines)], 60)
    figure.legend(
        rows[0].lines[-len(names) :],
        [fill(name, 20 if wide else 22) for name in names],
        loc="outside upper left",
        ncols=len(names) if wide else 2,
        frameon=False,
    )
    return figure


def _names(report: Report, labels: list[int]) -> list[str]:
    return [report.labels[label] for label in labels]


def _frame(
    report: Report, timeline: Timeline, names: list[str], wide: bool
) -> tuple[Figure, Array, Array]:
    """A figure, its row for each name, and the edges of the steps as Matplotlib counts time."""
    height = (0.85 + 0.3 * bool(report.marks)) + (0.72 if wide else 1.0) * len(names)
    figure = Figure(figsize=(WIDE if wide else NARROW, max(height, 2.8)))
    rows = figure.subplots(len(names), squeeze=False, sharex=True)[:, 0]
    edges = dates.date2num([timeline.time(edge) for edge in range(len(timeline) + 1)])
    for axes, name in zip(rows, names, strict=True):
        if wide:
            axes.set_ylabel(fill(name, 18), rotation=0, ha="right", va="center", size=10)
            axes.yaxis.label.set(color=INK, weight="bold")
        else:
            axes.set_title(fill(name, 36), pad=8)
        axes.grid(axis="x")
        axes.tick_params(axis="y", labelsize=8)
        axes.tick_params(axis="x", length=0, pad=6)
        for mark in report.marks:
            axes.axvline(dates.date2num(mark.time), color=INK, linewidth=0.8, linestyle=(0, (3, 2)))
    figure.align_ylabels()
    rows[0].set_xlim(edges[0], edges[-1])
    rows[0].set_xticks(*_ticks(timeline, wide))
    rows[0].tick_params(labeltop=True)
    _name_marks(rows[0], report, edges, wide)
    first, last = timeline.time(0), datetime.fromtimestamp(timeline.edges[-1] - 1, timeline.zone)
    caption = f"{days(first, last)}, {timeline.zone}, in steps of {timeline.step}"
    rows[-1].set_xlabel(caption if wide else fill(caption, 48), color=MUTED, size=8.5)
    return figure, rows, edges


def _ticks(timeline: Timeline, wide: bool) -> tuple[list[float], list[str]]:
    """The start, with its date, and then round times."""
    start, end = timeline.time(0), timeline.time(len(timeline))
    locator: dates.DateLocator = dates.AutoDateLocator(
        timeline.zone, *((5, 13) if wide else (2, 6))
    )
    if timeline.step.seconds >= DAY and len(timeline) * timeline.step.seconds < 6 * DAY:
        locator = dates.DayLocator(tz=timeline.zone)
    formatter = dates.ConciseDateFormatter(locator, timeline.zone, show_offset=False)
    formatter.formats[2] = formatter.zero_formats[2] = formatter.zero_formats[3] = "%d %b"
    ticks = list(locator.tick_values(start, end))  # type: ignore[arg-type]
    first, last = dates.date2num([start, end])
    clear_from = first + (0.08 if wide else 0.26) * (last - first)
    labelled = zip(ticks, formatter.format_ticks(ticks), strict=True)
    kept = {tick: label.lstrip("0") if " " in label else label for tick, label in labelled}
    kept = {tick: label for tick, label in kept.items() if clear_from <= tick <= last}
    opening = day(start) if start.time() == time() else f"{start.day} {start:%b}, {start:%H:%M}"
    return [first, *kept], [opening, *kept.values()]


def _name_marks(axes: Axes, report: Report, edges: Array, wide: bool) -> None:
    """Above the top row. A name that would run into an earlier one goes a line higher."""
    span, letters = edges[-1] - edges[0], 120 if wide else 42
    taken_to: list[float] = []
    for mark in report.marks:
        place, label = dates.date2num(mark.time), shortened(mark.label, 36)
        length = span * (len(label) + 2) / letters
        start = max(edges[0], min(place - length / 2, edges[-1] - length))
        line = next((n for n, end in enumerate(taken_to) if end <= start), len(taken_to))
        taken_to[line : line + 1] = [start + length]
        axes.annotate(
            label,
            (start + length / 2, 1),
            (0, (18 if wide else 36) + 11 * line),
            xycoords=("data", "axes fraction"),
            textcoords="offset points",
            ha="center",
            size=8.5,
            style="italic",
        )


def _volume(axes: Axes, timeline: Timeline, edges: Array) -> None:
    posts, is_thin = timeline.counts.posts, timeline.counts.is_thin
    axes.stairs(posts * ~is_thin, edges, fill=True, color=GREY)
    axes.stairs(posts * is_thin, edges, fill=True, color=RULE)
    axes.yaxis.set_major_locator(MaxNLocator(2, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda posts, _: f"{posts:,.0f}"))


def _emotion_over_time(
    axes: Axes, report: Report, timeline: Timeline, label: int, edges: Array, wide: bool
) -> None:
    light, dark = shades(report, label)
    share, low, high = (values[:, label] for values in timeline.counts.shares)
    is_thin, middles = timeline.counts.is_thin, (edges[:-1] + edges[1:]) / 2
    # One post in a thin step can be 100%. Such steps set the scale only if they are the rule.
    sets_scale = timeline.counts.posts > 0 if timeline.counts.is_mostly_thin else ~is_thin
    top = 1.15 * high[sets_scale].max()
    upper, lower = (np.where(is_thin, 0, bound) for bound in (high, low))
    axes.stairs(upper, edges, baseline=lower, fill=True, color=light, alpha=0.6, linewidth=0)
    sparse = is_thin & (timeline.counts.posts > 0)
    hairlines = (np.array([low, high, np.full_like(low, np.nan)]).T)[sparse].ravel()
    axes.plot(middles[sparse].repeat(3), hairlines, color=light, linewidth=0.7, alpha=0.7)
    size = 3.2 if wide else 2.4
    steady = np.where(is_thin, np.nan, share)
    marker = "o" if len(timeline) <= 120 else ""
    axes.plot(middles, steady, color=dark, linewidth=1.3, marker=marker, markersize=0.6 * size)
    for marker, is_drawn in (("o", is_thin & (share <= top)), ("^", is_thin & (share > top))):
        if is_drawn.any():
            points = (middles[is_drawn], np.minimum(share[is_drawn], top))
            axes.plot(*points, marker, ms=size, mfc="white", mec=dark, mew=0.6, clip_on=False)
    for number, story in enumerate(report.numbered_stories, start=1):
        if story.jump.label == label:
            start, end = edges[story.jump.start], edges[story.jump.end]
            axes.axvspan(start, end, color=INK, alpha=0.07, linewidth=0, zorder=0)
            axes.plot([start, end], [top, top], "|-", color=INK, lw=1.2, ms=6, clip_on=False)
            face, ink = (INK, "white") if story.holds else ("white", INK)
            badge = {"boxstyle": "circle,pad=0.22", "facecolor": face, "edgecolor": INK}
            text = {"color": ink, "size": 7.5, "weight": "bold", "ha": "center", "va": "center"}
            axes.text((start + end) / 2, top, str(number), text, bbox=badge)
    axes.set_ylim(0, top)
    axes.yaxis.set(major_locator=MaxNLocator(3, steps=[1, 2, 5, 10]), major_formatter=PERCENT)
