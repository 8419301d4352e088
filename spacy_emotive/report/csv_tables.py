"""A report's numbers as tables. Shares run from 0 to 1."""

from collections.abc import Iterator
from math import isnan
from typing import Any

from .build import Report
from .stats import Counts

Rows = Iterator[list[Any]]

_SHARE = ["emotion", "count", "posts", "share", "low", "high"]


def denominators(report: Report) -> dict[str, int]:
    """How the posts that were read became the posts that count."""
    return {
        "Posts read": report.read,
        **{f"Left out: posts {reason}": posts for reason, posts in report.left_out.items()},
        "Posts counted": report.posts,
    }


def _summary(report: Report) -> Rows:
    yield ["name", "value"]
    yield from map(list, denominators(report).items())
    yield ["Posts with an emotion", report.posts_with_emotion]
    yield ["Posts on the timeline", report.timeline.counts.posts.sum() if report.timeline else 0]
    yield ["Broken lines", report.broken_lines]
    yield from map(list, report.settings.items())


def _shares(report: Report) -> Rows:
    yield _SHARE
    for label in report.ranking:
        shares = (_rounded(values[label]) for values in report.shares)
        yield [report.labels[label], report.hits[label], report.posts, *shares]


def _timeline(report: Report) -> Rows:
    yield ["start", "end", *_SHARE, "thin"]
    if timeline := report.timeline:
        for step, _, cells in _parts(report, timeline.counts):
            yield [timeline.time(step).isoformat(), timeline.time(step + 1).isoformat(), *cells]


def _jumps(report: Report) -> Rows:
    figures = ["count", "posts", "share", "baseline_count", "baseline_posts", "baseline_share"]
    yield ["emotion", "start", "end", *figures, "p_corrected", "words", "hashtags", "cues"]
    if timeline := report.timeline:
        for jump, words, hashtags, cues, _ in report.stories:
            yield [
                report.labels[jump.label],
                *(timeline.time(edge).isoformat() for edge in (jump.start, jump.end)),
                *(jump.hits, jump.posts, _rounded(jump.share)),
                *(jump.baseline_hits, jump.baseline_posts, _rounded(jump.baseline_share)),
                f"{jump.p:.3g}",
                *map(", ".join, (words, hashtags, cues)),
            ]


def _cues(report: Report) -> Rows:
    yield ["emotion", "cue", "term", "count"]
    for label in report.ranking:
        yield from ([report.labels[label], *cue] for cue in report.cues[label])


def _groups(report: Report) -> Rows:
    yield ["group", *_SHARE, "thin", "p_corrected"]
    if groups := report.groups:
        for group, label, cells in _parts(report, groups.counts):
            yield [groups.names[group], *cells, f"{groups.p[group, label]:.3g}"]


def _parts(report: Report, counts: Counts) -> Iterator[tuple[int, int, list[Any]]]:
    shares, is_thin = counts.shares, counts.is_thin
    for part, posts in enumerate(counts.posts):
        for label, name in enumerate(report.labels):
            figures = (_rounded(values[part, label]) for values in shares)
            yield part, label, [name, counts.hits[part, label], posts, *figures, is_thin[part]]


def _rounded(share: float) -> float | None:
    return None if isnan(share) else round(share, 6)


# Each gives its header first. All are always written, so that none is left from an earlier run.
TABLES = {
    "summary": _summary,
    "shares": _shares,
    "timeline": _timeline,
    "jumps": _jumps,
    "cues": _cues,
    "groups": _groups,
}
