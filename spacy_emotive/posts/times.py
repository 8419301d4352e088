"""Times, as platforms, spreadsheets and people spell them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import Any

from spacy_emotive.errors import EmotiveError
from spacy_emotive.util.wording import counted

from . import columns
from .post import Post
from .read_options import ReadOptions
from .tally import Tally

_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)([./-]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)(?!\d)")
_NUMBER = re.compile(r"\d+(\.\d+)?([eE]\+?\d+)?")
_COMPACT_DATE = re.compile(r"(19|20)\d\d[01]\d[0-3]\d(\d{6})?")
_TWITTER_TIME = "%a %b %d %H:%M:%S %z %Y"
_NO_TIME = columns.NO_VALUE | {"nat", "none"}
_EXCEL_DAY_ZERO = datetime(1899, 12, 30)
_EXCEL_DAYS = (20_000, 80_000)
_UNIX_SECONDS = (1e8, 1e10)
# CST, IST and BST each name several zones, but the first is North American in nearly any export.
_ZONE_HOURS = {"UTC": 0, "GMT": 0, "Z": 0, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7}
_ZONE_HOURS |= {"MDT": -6, "PST": -8, "PDT": -7, "CET": 1, "CEST": 2, "BST": 1, "JST": 9}
# How many posts may wait for a date, such as 13/02/2024, that shows which number is the day.
_MAX_WAITING = 100_000


def with_times(posts: Iterable[Post], options: ReadOptions, tally: Tally) -> Iterator[Post]:
    """Fill in the times of one file's posts. A post whose time cannot be read stays, with none."""
    unreadable, first_unreadable = 0, None
    first, has_times = None, False
    for post, day_first in _with_day_order(_from_named_column(posts, options), options.day_first):
        first = first or post
        try:
            post.time = parse_time(post.raw_time, day_first=day_first, zone=options.timezone)
        except (ValueError, OverflowError):
            unreadable += 1
            first_unreadable = first_unreadable or post
        has_times = has_times or post.raw_time is not None
        yield post
    if options.time_column and first and not has_times:
        raise columns.missing(first.fields, options.time_column, role="time", file=first.file)
    if example := first_unreadable:
        tally.notes.append(
            f"{example.file}: could not read the time of {counted(unreadable, 'post')}, "
            f"such as {str(example.raw_time)[:60]!r} on line {example.line}."
        )


def _from_named_column(posts: Iterable[Post], options: ReadOptions) -> Iterator[Post]:
    for post in posts:
        if options.time_column and (post.platform or post.raw_time is None):
            post.raw_time = post.get(options.time_column)
        yield post


def _with_day_order(posts: Iterable[Post], given: bool | None) -> Iterator[tuple[Post, bool]]:
    day_first = given
    waiting: list[Post] = []
    for post in posts:
        match = _DAY_AND_MONTH.search(post.raw_time) if isinstance(post.raw_time, str) else None
        first, second = (int(match[1]), int(match[3])) if match else (0, 0)
        if min(first, second) <= 12 < max(first, second) <= 31:
            if day_first is None:
                day_first = first > 12
            elif day_first != (first > 12):
                source = "earlier dates have" if given is None else "the option puts"
                raise EmotiveError(
                    f"{post.file}, line {post.line}: {post.raw_time!r} does not have the "
                    f"{'day' if day_first else 'month'} first, where {source} it."
                )
        if day_first is None and (waiting or (first != second and max(first, second) <= 12)):
            waiting.append(post)
            if len(waiting) > _MAX_WAITING:
                break
            continue
        yield from ((earlier, bool(day_first)) for earlier in waiting)
        waiting.clear()
        yield post, bool(day_first)
    if waiting:
        post = waiting[0]
        raise EmotiveError(
            f"{post.file}, line {post.line}: {post.raw_time!r} could have the day or the month "
            "first. Say which with --day-first or --month-first."
        )


def parse_time(value: Any, *, day_first: bool = False, zone: tzinfo = UTC) -> datetime | None:
    """An aware time, or None for an empty value. Raises ValueError for what is not a time."""
    if isinstance(value, datetime):
        moment = value
    elif isinstance(value, date):
        moment = datetime(value.year, value.month, value.day)
    elif (text := str(value).strip()).lower() in _NO_TIME:
        return None
    else:
        moment = _from_text(text[:100], day_first)
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def _from_text(text: str, day_first: bool) -> datetime:
    if _NUMBER.fullmatch(text) and not _COMPACT_DATE.fullmatch(text):
        return _from_number(float(text))
    # The two commonest spellings first: dateutil takes longer over a time than we do over a post.
    if not text.isdigit():
        with suppress(ValueError):
            return datetime.fromisoformat(text)
        with suppress(ValueError):
            return datetime.strptime(text, _TWITTER_TIME)
    from dateutil import parser

    # dateutil reads GMT+1 in the POSIX way, as an hour behind.
    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", text)
    day_first = day_first and bool(_DAY_AND_MONTH.search(text))
    moment = parser.parse(text, default=datetime.min, dayfirst=day_first, tzinfos=_offset)
    if moment.year == datetime.min.year:
        raise ValueError("no year")
    return moment


def _offset(name: str | None, seconds: int | None) -> Any:
    if seconds is not None or name is None:
        return seconds
    if name not in _ZONE_HOURS:
        raise ValueError("unknown zone")
    return _ZONE_HOURS[name] * 3600


def _from_number(number: float) -> datetime:
    if _EXCEL_DAYS[0] < number < _EXCEL_DAYS[1]:
        return _EXCEL_DAY_ZERO + timedelta(seconds=round(number * 86_400))
    for per_second in (1, 1e3, 1e6, 1e9):
        if _UNIX_SECONDS[0] <= number / per_second < _UNIX_SECONDS[1]:
            return datetime.fromtimestamp(number / per_second, UTC)
    raise ValueError("not a time")
