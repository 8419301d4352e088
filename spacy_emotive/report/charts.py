"""The charts, each with its title and key. An emotion is always named beside its colour."""

from collections.abc import Callable
from math import ceil
from textwrap import fill
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from . import phrases
from .contents import Report
from .drawing import (
    GREY,
    INK,
    NARROW,
    PERCENT,
    WIDE,
    chart_style,
    panels,
    shades,
    standing_alone,
    to_svg,
)
from .groups import MAX_SHOWN
from .phrases import distinct_names, percent
from .stats import ALPHA, THIN_POSTS
from .time_charts import group_timeline_chart, timeline_chart

MAX_BARS = 30


class Chart(NamedTuple):
    """`wide` and `narrow` are for the page, where `key` is their caption. `saved` stands alone."""

    wide: str
    narrow: str
    saved: str
    key: str


def draw_charts(report: Report) -> dict[str, Chart]:
    period = f", {phrases.days(*report.period)}" if report.period else ""

    def chart(draw: Callable[[Report, bool], Figure], what: str, key: str, *more: str) -> Chart:
        wide = to_svg(draw(report, True), what)
        # The page has bars of its own, which lead to their posts.
        narrow = "" if draw is _shares else to_svg(draw(report, False), f"{what} narrow")
        title = f"{report.title}: {what} ({report.posts:,} posts{period})"
        return Chart(wide, narrow, standing_alone(wide, title, [key, *more]), key)

    with chart_style():
        charts = {"shares": chart(_shares, "share of posts", _shares_key(report))}
        if report.timeline:
            charts["timeline"] = chart(
                timeline_chart,
                "share of posts over time",
                _timeline_key(report),
                *_jumps(report),
                *_marks(report),
            )
        if report.groups and report.found:
            by = f"by {report.options.by}"
            charts["groups"] = chart(_groups, f"share of posts {by}", _GROUPS_KEY)
            if any((~timeline.counts.is_thin).any() for timeline in report.group_timelines):
                charts["group_timeline"] = chart(
                    group_timeline_chart,
                    f"share of posts over time, {by}",
                    _GROUP_TIMELINE_KEY,
                    *_marks(report),
                )
    return charts


_GROUPS_KEY = (
    "Bars are 95% intervals, and the dashed line is the share in all posts. ▲ and ▼ mark a group "
    "that differs from the rest beyond chance. "
    f"Hollow points are groups of fewer than {THIN_POSTS} posts."
)
_GROUP_TIMELINE_KEY = (
    "Each emotion's share of a group's posts; each row has its own scale. "
    f"A step in which a group has fewer than {THIN_POSTS} posts is not drawn."
)


def _shares_key(report: Report) -> str:
    if validation := report.validation:
        return (
            f"Corrected by {validation.coded:,} coded posts. Lines are 95% intervals that allow "
            "for the model's errors, and ○ is the model's own share."
        ) + " * No coder used this label, so it is not corrected." * any(
            label not in report.validated for label in report.shown
        )
    return "Lines are 95% intervals for chance alone. A post can have several emotions."


def _timeline_key(report: Report) -> str:
    is_any_frail = not all(story.holds for story in report.stories)
    return (
        "Each row has its own scale. Bands and hairlines are 95% intervals, and numbers mark jumps"
        f"{'; a hollow number is one that depends on the threshold' * is_any_frail}. "
        f"Hollow points are thin steps, of fewer than {THIN_POSTS} posts; a triangle is one above "
        f"the scale.{' Dashed lines are marked events.' * bool(report.marks)}"
    )


def _jumps(report: Report) -> list[str]:
    assert report.timeline
    return [
        f"{number}. {report.labels[jump.label].capitalize()}, "
        f"{phrases.stretch(report.timeline, jump.start, jump.end)}: {percent(jump.share)} "
        f"against a baseline of {percent(jump.baseline_share)}"
        for number, (jump, *_) in enumerate(report.numbered_stories, start=1)
    ]


def _marks(report: Report) -> list[str]:
    zone = report.options.timezone
    return [f"{phrases.moment(time.astimezone(zone))}: {label}" for time, label in report.marks]


def _shares(report: Report, wide: bool) -> Figure:
    labels = report.ranking[:MAX_BARS]
    share, low, high = (values[labels] for values in report.best_shares)
    names = [fill(report.labels[label], 24) for label in labels]
    figure = Figure(figsize=(4.8, 0.35 + len(labels) * _row_height(names, 0.27)))
    axes = figure.subplots()
    rows, raw = np.arange(len(labels)), report.shares.share[labels]
    axes.barh(rows, share, 0.72, color=[shades(report, label)[0] for label in labels])
    axes.hlines(rows, low, high, color=INK, linewidth=1)
    if report.validation:
        axes.plot(raw, rows, "o", ms=4, mfc="white", mec=INK, clip_on=False)
    for row, end in enumerate(np.maximum(high, raw)):
        place = (end, row)
        text = percent(share[row]) + "*" * bool(
            report.validation and labels[row] not in report.validated
        )
        axes.annotate(text, place, (5, 0), textcoords="offset points", va="center")
    axes.set_yticks(rows, names)
    axes.tick_params(axis="y", labelcolor=INK, labelsize=10)
    axes.set(xlim=(0, 1.15 * max(high.max(), raw.max())), ylim=(len(labels) - 0.4, -0.6))
    axes.xaxis.set(major_locator=MaxNLocator(4, steps=[1, 2, 5, 10]), major_formatter=PERCENT)
    return figure


def _row_height(names: list[str], least: float) -> float:
    return least + 0.15 * max(name.count("\n") for name in names)


def _groups(report: Report, wide: bool) -> Figure:
    groups, labels = report.groups, panels(report)
    assert groups
    names = [
        fill(name, 30 if wide else 18) for name in distinct_names(groups.names[:MAX_SHOWN], 60)
    ]
    across = min(len(labels), (5 if len(labels) in (5, 9, 10) else 4) if wide else 2)
    down = ceil(len(labels) / across)
    height = down * (0.65 + len(names) * _row_height(names, 0.22))
    figure = Figure(figsize=(WIDE if wide else NARROW, height))
    grid = figure.subplots(down, across, squeeze=False, sharey=True).ravel()
    rows = np.arange(len(names))
    for axes, label in zip(grid, labels, strict=False):
        light, dark = shades(report, label)
        share, low, high = (values[rows, label] for values in groups.counts.shares)
        axes.axvline(report.shares.share[label], color=GREY, linewidth=0.8, linestyle="--")
        axes.hlines(rows, low, high, color=light, linewidth=6)
        fills = ["white" if is_thin else dark for is_thin in groups.counts.is_thin[rows]]
        axes.scatter(share, rows, 18, fills, edgecolors=dark, zorder=3, clip_on=False)
        for row in rows[groups.to_rest.p_corrected[rows, label] < ALPHA]:
            sign = "▲" if share[row] > report.shares.share[label] else "▼"
            place = (high[row], row)
            axes.annotate(sign, place, (3, 0), textcoords="offset points", va="center", size=7)
        axes.set_title(fill(report.labels[label], 16 if wide else 12))
        axes.set_xlim(0, 1.18 * high.max())
        axes.xaxis.set(major_locator=MaxNLocator(3, steps=[1, 2, 5, 10]), major_formatter=PERCENT)
        axes.tick_params(axis="y", labelcolor=INK)
    grid[0].set_yticks(rows, names)
    grid[0].set_ylim(len(names) - 0.4, -0.6)
    for axes in grid[len(labels) :]:
        axes.remove()
    return figure
