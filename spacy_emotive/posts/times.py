"""The times of a file's posts, read by one rule for the whole column."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from datetime import datetime, time
from typing import Any

from spacy_emotive.errors import EmotiveError
from spacy_emotive.util.wording import counted

from . import columns
from .post import Post
from .read_options import ReadOptions
from .tally import Tally
from .time_spellings import Order, Readings, at_clock, readings

_NO_TIME = columns.NO_VALUE | {"nat", "none"}
# How many posts may wait for a date, such as 13/02/2024, that shows which number is the day.
_MAX_WAITING = 100_000


def time_columns(
    names: Collection[str], given: str | None, file: str
) -> tuple[str | None, str | None]:
    """The column of times, and its partner where the date and the time of day stand apart."""
    column = columns.choose(names, columns.TIME, given, role="time", file=file)
    name = columns.plain_name(column or "")
    partners = []
    if "time" in name:
        partners = [{name.replace("time", "date")}]
    elif "date" in name:
        partners = [{name.replace("date", "time")}, {"time"}, {"timeofday", "hour"}]
    return column, next(iter(columns.candidates(names, partners)), None)


def with_times(posts: Iterable[Post], options: ReadOptions, tally: Tally) -> Iterator[Post]:
    """Fill in the times of one file's posts. A post whose time cannot be read stays, with none."""
    unreadable: dict[str, tuple[int, Post, Any]] = {}

    def note(what: str, post: Post, value: Any) -> None:
        if str(value).strip().lower() not in _NO_TIME:
            count, *example = unreadable.get(what, (0, post, value))
            unreadable[what] = (count + 1, example[0], example[1])

    for post, moment in _in_one_order(_with_readings(posts, options, tally), options):
        if moment is None:
            note("time", post, post.raw_time)
        else:
            if post.raw_clock is not None and moment.time() == time.min:
                try:
                    moment = _with_clock(moment, post.raw_clock)
                except (ValueError, OverflowError):
                    note("time of day", post, post.raw_clock)
            post.time = moment if moment.tzinfo else moment.replace(tzinfo=options.timezone)
        yield post
    for what, (count, post, value) in unreadable.items():
        tally.notes.append(
            f"{post.file}: could not read the {what} of {counted(count, 'post')}, "
            f"such as {str(value)[:60]!r} on line {post.line}."
        )


def _with_clock(day: datetime, clock: Any) -> datetime:
    with suppress(ValueError, OverflowError):
        return at_clock(day, str(clock))
    # A "created_time" beside a "created_date" may be a whole time.
    for moment in readings(clock).values():
        if abs(moment.date() - day.date()).days <= 1:
            return moment
    raise ValueError("not a time of day")


def _with_readings(
    posts: Iterable[Post], options: ReadOptions, tally: Tally
) -> Iterator[tuple[Post, Readings]]:
    given = options.time_column
    first, has_times = None, False
    for post in posts:
        if given and post.raw_time is None:
            post.raw_time = post.get(given)
            if post.raw_time is not None:
                tally.add_columns(post.file, "times", given)
        first, has_times = first or post, has_times or post.raw_time is not None
        found = {} if post.raw_time is None else readings(post.raw_time)
        if not found and post.raw_clock is not None and (found := readings(post.raw_clock)):
            post.raw_time, post.raw_clock = post.raw_clock, post.raw_time
        yield post, found
    if given and first and not has_times:
        raise columns.missing(first.fields, given, role="time", file=first.file)


def _in_one_order(
    posts: Iterable[tuple[Post, Readings]], options: ReadOptions
) -> Iterator[tuple[Post, datetime | None]]:
    """Posts wait, from the first date that is in doubt, until the column has shown its order."""
    given = options.day_first
    orders = set(Order) if given is None else {Order.DAY if given else Order.MONTH}
    waiting: list[tuple[Post, Readings]] = []
    for post, found in posts:
        if not waiting and (None in found or not found):
            yield post, found.get(None)
            continue
        if None not in found and found:
            if orders.isdisjoint(found):
                source = "earlier dates have" if given is None else "the option puts"
                raise EmotiveError(
                    f"{post.file}, line {post.line}: {post.raw_time!r} does not have the "
                    f"{' or '.join(sorted(orders))} first, where {source} it."
                )
            orders.intersection_update(found)
        waiting.append((post, found))
        if len(waiting) > _MAX_WAITING:
            orders = _settled(waiting, orders)
        if len(orders) == 1 or not _in_doubt(waiting[0][1], orders):
            yield from _released(waiting, orders)
    yield from _released(waiting, _settled(waiting, orders))


def _in_doubt(found: Readings, orders: set[Order]) -> bool:
    return len({moment for order, moment in found.items() if order in orders}) > 1


def _released(
    waiting: list[tuple[Post, Readings]], orders: set[Order]
) -> Iterator[tuple[Post, datetime | None]]:
    """The posts up to the first that is still in doubt."""
    ready = next((n for n, (_, f) in enumerate(waiting) if _in_doubt(f, orders)), len(waiting))
    order = min(orders)
    yield from ((post, found.get(None) or found.get(order)) for post, found in waiting[:ready])
    del waiting[:ready]


def _settled(waiting: list[tuple[Post, Readings]], orders: set[Order]) -> set[Order]:
    """The year of 24/06/13 is the end that varies less; far less, for the rarer year first."""
    if not waiting:
        return orders
    if Order.YEAR in orders:
        dates = [found[Order.YEAR] for _, found in waiting if Order.YEAR in found]
        firsts, lasts = len({day.year for day in dates}), len({day.day for day in dates})
        if firsts > lasts:
            orders = orders - {Order.YEAR}
        elif lasts > 2 * firsts:
            orders = {Order.YEAR}
    for post, found in waiting:
        if _in_doubt(found, orders):
            days = " or ".join(sorted({f"{found[order]:%Y-%m-%d}" for order in orders}))
            in_full = ", or write the years in full" if Order.YEAR in orders else ""
            raise EmotiveError(
                f"{post.file}, line {post.line}: {post.raw_time!r} could be {days}. "
                f"Say which with --day-first or --month-first{in_full}."
            )
    return orders
