"""The charts, drawn by Matplotlib as SVG. Each emotion is named beside its colour."""

import io
import re
import warnings
from collections.abc import Callable
from math import ceil
from typing import NamedTuple

import numpy as np
from matplotlib import dates, style
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from spacy_emotive.colors import palette

from .build import Report
from .phrases import percent, shortened
from .stats import ALPHA, Array
from .steps import DAY
from .timeline import Timeline

MAX_BARS, MAX_PANELS, MAX_GROUPS = 30, 12, 12
# In inches. A phone gets its own drawing, since text that shrinks with a wide one cannot be read.
_WIDE, _NARROW = 10.0, 3.7
_INK, _MUTED, _RULE, _GREY = "#1c2430", "#5a6472", "#e3e6ea", "#aab2bd"
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 9,
    "text.color": _INK,
    "axes.edgecolor": _GREY,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": _RULE,
    "xtick.color": _GREY,
    "xtick.labelcolor": _MUTED,
    "xtick.labelsize": 8.5,
    "ytick.labelcolor": _MUTED,
    "ytick.left": False,
    "figure.constrained_layout.use": True,
}
_PERCENT = FuncFormatter(lambda share, _: f"{100 * share:g}%")


class Chart(NamedTuple):
    wide: str
    narrow: str


def draw_charts(report: Report) -> dict[str, Chart]:
    drawings: dict[str, Callable[[Report, bool], Figure]] = {"shares": _shares}
    if report.timeline:
        drawings["timeline"] = _timeline
    if report.groups and report.found:
        drawings["groups"] = _groups
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        # The text stays text, so the reader's fonts supply what Matplotlib's lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        return {
            name: Chart(_svg(draw(report, True), name), _svg(draw(report, False), f"{name} narrow"))
            for name, draw in drawings.items()
        }


def panels(report: Report) -> list[int]:
    """The emotions that get a panel, commonest first. Those that jump are the last to be cut."""
    jumping = {story.jump.label for story in report.stories}
    kept = sorted(report.found, key=lambda label: label not in jumping)[:MAX_PANELS]
    return [label for label in report.found if label in kept]


def _svg(figure: Figure, name: str) -> str:
    """A drawing that is the same each time, and whose IDs are its own when it is put in a page."""
    stream = io.StringIO()
    with style.context({"svg.hashsalt": name}):
        no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(stream, format="svg", metadata=no_metadata)
    svg = stream.getvalue()
    svg = re.sub(r'<g id="\w+"', "<g", svg[svg.index("<svg") :])
    svg = re.sub(r"(?<=font-family: )'DejaVu Sans'[^;\"]*", "Helvetica, Arial, sans-serif", svg)
    # Six decimals of a point make up a third of the file.
    svg = re.sub(r' d="[^"]*"', lambda path: re.sub(r"(\.\d\d)\d+", r"\1", path[0]), svg)
    return re.sub(r"\s*\n\s*", " ", svg)


def _colors(report: Report, label: int) -> tuple[str, str]:
    """An emotion's colour for areas, and a darker one for lines."""
    light = palette(report.labels)[report.labels[label]]
    red, green, blue = (0.6 * part for part in to_rgb(light))
    return light, to_hex((red, green, blue))


def _shares(report: Report, wide: bool) -> Figure:
    labels = report.ranking[:MAX_BARS]
    share, low, high = (values[labels] for values in report.shares)
    figure = Figure(figsize=(4.8 if wide else _NARROW, 0.35 + 0.27 * len(labels)))
    axes = figure.subplots()
    rows = np.arange(len(labels))
    axes.barh(rows, share, 0.72, color=[_colors(report, label)[0] for label in labels])
    axes.hlines(rows, low, high, color=_INK, linewidth=1)
    for row in rows:
        place = (high[row], row)
        axes.annotate(percent(share[row]), place, (5, 0), textcoords="offset points", va="center")
    axes.set_yticks(rows, [shortened(report.labels[label], 20) for label in labels])
    axes.tick_params(axis="y", labelcolor=_INK, labelsize=10)
    axes.set(xlim=(0, 1.15 * high.max()), ylim=(len(labels) - 0.4, -0.6))
    axes.xaxis.set(major_locator=MaxNLocator(4, steps=[1, 2, 5, 10]), major_formatter=_PERCENT)
    return figure


def _timeline(report: Report, wide: bool) -> Figure:
    timeline, labels = report.timeline, panels(report)
    assert timeline
    figure = Figure(
        figsize=(_WIDE if wide else _NARROW, 1.3 + (0.72 if wide else 1.0) * len(labels))
    )
    rows = figure.subplots(1 + len(labels), squeeze=False, sharex=True)[:, 0]
    edges = dates.date2num([timeline.time(edge) for edge in range(len(timeline) + 1)])
    _volume(rows[0], timeline, edges)
    for axes, label in zip(rows[1:], labels, strict=True):
        _emotion_over_time(axes, report, timeline, label, edges, wide)
    for axes, name in zip(rows, ["posts", *(report.labels[at] for at in labels)], strict=True):
        if wide:
            text = shortened(name, 18)
            axes.set_ylabel(text, rotation=0, ha="right", va="center", size=10, weight="bold")
            axes.yaxis.label.set_color(_INK)
        else:
            axes.set_title(shortened(name, 36), pad=8)
        axes.grid(axis="x")
        axes.tick_params(axis="y", labelsize=8)
        axes.tick_params(axis="x", length=0)
    figure.align_ylabels()
    locator = dates.AutoDateLocator(timeline.zone, *((5, 13) if wide else (2, 6)))
    if timeline.step.seconds >= DAY and len(timeline) * timeline.step.seconds < 6 * DAY:
        locator = dates.DayLocator(tz=timeline.zone)  # type: ignore[assignment]
    formatter = dates.ConciseDateFormatter(locator, timeline.zone, show_offset=False)
    formatter.formats[2] = formatter.zero_formats[2] = formatter.zero_formats[3] = "%d %b"
    rows[0].xaxis.set(major_locator=locator, major_formatter=formatter)
    rows[0].set_xlim(edges[0], edges[-1])
    rows[0].tick_params(labeltop=True)
    rows[-1].set_xlabel(f"{timeline.zone}, in steps of {timeline.step}", color=_MUTED, size=8.5)
    return figure


def _volume(axes: Axes, timeline: Timeline, edges: Array) -> None:
    posts, is_thin = timeline.counts.posts, timeline.counts.is_thin
    axes.stairs(posts * ~is_thin, edges, fill=True, color=_GREY)
    axes.stairs(posts * is_thin, edges, fill=True, color=_RULE)
    axes.yaxis.set_major_locator(MaxNLocator(2, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda posts, _: f"{posts:,.0f}"))


def _emotion_over_time(
    axes: Axes, report: Report, timeline: Timeline, label: int, edges: Array, wide: bool
) -> None:
    light, dark = _colors(report, label)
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
    for number, story in enumerate(report.stories, start=1):
        if story.jump.label == label:
            start, end = edges[story.jump.start], edges[story.jump.end]
            axes.axvspan(start, end, color=_INK, alpha=0.07, linewidth=0, zorder=0)
            axes.plot([start, end], [top, top], "|-", color=_INK, lw=1.2, ms=6, clip_on=False)
            badge = {"boxstyle": "circle,pad=0.22", "color": _INK}
            text = {"color": "white", "size": 7.5, "weight": "bold", "ha": "center", "va": "center"}
            axes.text((start + end) / 2, top, str(number), text, bbox=badge)
    axes.set_ylim(0, top)
    axes.yaxis.set(major_locator=MaxNLocator(3, steps=[1, 2, 5, 10]), major_formatter=_PERCENT)


def _groups(report: Report, wide: bool) -> Figure:
    groups, labels = report.groups, panels(report)
    assert groups
    names = [shortened(name, 22 if wide else 14) for name in groups.names[:MAX_GROUPS]]
    across = min(len(labels), (5 if len(labels) in (5, 9, 10) else 4) if wide else 2)
    down = ceil(len(labels) / across)
    figure = Figure(figsize=(_WIDE if wide else _NARROW, down * (0.65 + 0.22 * len(names))))
    grid = figure.subplots(down, across, squeeze=False, sharey=True).ravel()
    rows = np.arange(len(names))
    for axes, label in zip(grid, labels, strict=False):
        light, dark = _colors(report, label)
        share, low, high = (values[rows, label] for values in groups.counts.shares)
        axes.axvline(report.shares.share[label], color=_GREY, linewidth=0.8, linestyle="--")
        axes.hlines(rows, low, high, color=light, linewidth=6)
        fills = ["white" if is_thin else dark for is_thin in groups.counts.is_thin[rows]]
        axes.scatter(share, rows, 18, fills, edgecolors=dark, zorder=3, clip_on=False)
        for row in rows[groups.p[rows, label] < ALPHA]:
            sign = "▲" if share[row] > report.shares.share[label] else "▼"
            place = (high[row], row)
            axes.annotate(sign, place, (3, 0), textcoords="offset points", va="center", size=7)
        axes.set_title(shortened(report.labels[label], 16 if wide else 12))
        axes.set_xlim(0, 1.18 * high.max())
        axes.xaxis.set(major_locator=MaxNLocator(3, steps=[1, 2, 5, 10]), major_formatter=_PERCENT)
        axes.tick_params(axis="y", labelcolor=_INK)
    grid[0].set_yticks(rows, names)
    grid[0].set_ylim(len(names) - 0.4, -0.6)
    for axes in grid[len(labels) :]:
        axes.remove()
    return figure
