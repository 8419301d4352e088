"""A report's numbers as tables. Shares run from 0 to 1."""

from collections.abc import Callable, Iterator
from math import isnan
from typing import Any

from .contents import Report
from .jumps import peak
from .stats import Comparison, Counts
from .stories import Account
from .timeline import Timeline

Rows = Iterator[list[Any]]

_SHARE = ["emotion", "count", "posts", "share", "low", "high"]
_COMPARISON = ["p_corrected", "p", "other_share", "difference", "difference_low", "difference_high"]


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
    yield [*_SHARE, "own_count", "corrected", "corrected_low", "corrected_high"]
    for label in report.ranking:
        shares = (_rounded(values[label]) for values in report.shares)
        findings = report.validated.get(label)
        corrected = map(_rounded, findings.corrected) if findings else [None] * 3
        own = report.accounts[label].own
        yield [report.labels[label], report.hits[label], report.posts, *shares, own, *corrected]


def _timeline(report: Report) -> Rows:
    yield ["start", "end", *_SHARE, "thin"]
    if report.timeline:
        yield from _steps(report, report.timeline)


def _group_timeline(report: Report) -> Rows:
    yield ["group", "start", "end", *_SHARE, "thin"]
    for name, timeline in zip(_group_names(report), report.group_timelines, strict=False):
        yield from ([name, *cells] for cells in _steps(report, timeline))


def _steps(report: Report, timeline: Timeline) -> Rows:
    times = [timeline.time(edge).isoformat() for edge in range(len(timeline) + 1)]
    for step, _, cells in _parts(report, timeline.counts):
        yield [*times[step : step + 2], *cells]


def _jumps(report: Report) -> Rows:
    figures = ["count", "posts", "share", "baseline_count", "baseline_posts", "baseline_share"]
    more = ["targets", "own_count", "peak_share", "holds", "number"]
    yield ["emotion", "start", "end", *figures, "p_corrected", "words", "hashtags", "cues", *more]
    if timeline := report.timeline:
        numbers = {story.jump: n for n, story in enumerate(report.numbered_stories, start=1)}
        for jump, holds, account, talk, hashtags, _ in report.stories:
            yield [
                report.labels[jump.label],
                *(timeline.time(edge).isoformat() for edge in (jump.start, jump.end)),
                *(jump.hits, jump.posts, _rounded(jump.share)),
                *(jump.baseline_hits, jump.baseline_posts, _rounded(jump.baseline_share)),
                f"{jump.p:.3g}",
                *(", ".join(topic.name for topic in topics) for topics in (talk, hashtags)),
                ", ".join(cue.text for cue in account.cues),
                ", ".join(topic.name for topic in account.about if report.has_targets),
                *(account.own, _rounded(peak(jump, timeline.counts) or jump.share)),
                *(holds, numbers[jump]),
            ]


def _cues(report: Report) -> Rows:
    yield ["emotion", "cue", "term", "count"]
    for label in report.ranking:
        for cue in report.accounts[label].cues:
            yield [report.labels[label], cue.text, cue.term, cue.sample.total]


def _topics(report: Report) -> Rows:
    yield ["emotion", "jump", "group", "topic", "kind", "count", "posts"]
    kind = "target" if report.has_targets else "word"

    def rows(label: int, account: Account, jump: int | None, group: str | None) -> Rows:
        for name, _, sample in account.about:
            yield [
                report.labels[label],
                jump,
                group,
                name,
                kind,
                sample.total,
                account.sample.total,
            ]

    for label in report.ranking:
        yield from rows(label, report.accounts[label], None, None)
    for number, story in enumerate(report.numbered_stories, start=1):
        yield from rows(story.jump.label, story.account, number, None)
    for name, accounts in zip(_group_names(report), report.group_accounts, strict=False):
        for label, account in accounts.items():
            yield from rows(label, account, None, name)


def _groups(report: Report) -> Rows:
    yield ["group", *_SHARE, "thin", *_COMPARISON]
    if groups := report.groups:
        to_rest = _comparison_cells(groups.to_rest)
        for group, label, cells in _parts(report, groups.counts):
            yield [groups.names[group], *cells, *to_rest(group, label)]


def _pairs(report: Report) -> Rows:
    yield ["group", "other_group", "emotion", "share", *_COMPARISON]
    if groups := report.groups:
        between = _comparison_cells(groups.between)
        for row, pair in enumerate(groups.pairs):
            for label in report.shown:
                names = [*(groups.names[group] for group in pair), report.labels[label]]
                yield [*names, _rounded(groups.between.share[row, label]), *between(row, label)]


def _comparison_cells(found: Comparison) -> Callable[[int, int], list[Any]]:
    p, corrected = found.p, found.p_corrected
    sizes = (found.other_share, found.difference, found.low, found.high)
    return lambda *at: [f"{corrected[at]:.3g}", f"{p[at]:.3g}", *(_rounded(x[at]) for x in sizes)]


def _validation(report: Report) -> Rows:
    measures = [
        name + end for name in ("precision", "recall", "f") for end in ("", "_low", "_high")
    ]
    yield ["emotion", "found", "labelled", *measures, "kappa", "alpha"]
    for label in report.ranking:
        if item := report.validated.get(label):
            estimates = (item.precision, item.recall, item.f)
            figures = [*(x for one in estimates for x in one or [None] * 3), item.kappa, item.alpha]
            yield [report.labels[label], item.found, item.labelled, *map(_rounded, figures)]


def _group_names(report: Report) -> list[str]:
    return report.groups.names if report.groups else []


def _parts(report: Report, counts: Counts) -> Iterator[tuple[int, int, list[Any]]]:
    shares, is_thin = counts.shares, counts.is_thin
    for part, posts in enumerate(counts.posts):
        for label in report.shown:
            figures = (_rounded(values[part, label]) for values in shares)
            cells = [report.labels[label], counts.hits[part, label], posts, *figures, is_thin[part]]
            yield part, label, cells


def _rounded(share: float | None) -> float | None:
    return None if share is None or isnan(share) else round(share, 6)


# Each gives its header first. All are always written, so that none is left from an earlier run.
TABLES = {
    "summary": _summary,
    "shares": _shares,
    "timeline": _timeline,
    "jumps": _jumps,
    "cues": _cues,
    "topics": _topics,
    "groups": _groups,
    "pairs": _pairs,
    "group_timeline": _group_timeline,
    "validation": _validation,
}
