"""The moments that one spelling of a time may mean."""

import re
import time
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import Any


class Order(StrEnum):
    DAY = "day"
    MONTH = "month"
    YEAR = "year"


# By what stands first in the date. A spelling that leaves no doubt has the one key None.
Readings = dict[Order | None, datetime]

_NUMBER = re.compile(r"\d+([.,]\d+)?([eE]\+?\d+)?")
_ROUNDED = re.compile(r"\d([.,]\d{1,6})?[eE]\+?\d+")
_COMPACT_DATE = re.compile(r"(\d{8})(?:[T_ ]?(\d\d(?:\d\d){0,2}))?")
_NUMERIC_DATE = re.compile(
    r"(?<![\d:./-])(\d{4}|\d\d?)(?:([./-]) ?| )(\d\d?)(?(2)\2 ?| )(\d{4}|\d\d?)(?![\d:])\.?"
)
_MONTH_NAME = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|^\d{4}-\d\d$", re.I)
# 10:30 as 10.30, 10h30, 1030, or the 10.3 that is left when a spreadsheet takes it for a number.
_CLOCK_WITHOUT_COLON = re.compile(
    r"(?<![\d:.+-])(\d\d?)(?:[.h](\d\d?)|(\d\d))(?:\.?(\d\d))?(?![\d:.])"
)
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?", re.I)
_TWITTER_TIME = "%a %b %d %H:%M:%S %z %Y"
_EXCEL_DAY_ZERO = datetime(1899, 12, 30)
# Stands for the parts that a spelling leaves out.
_SOME_DAY = datetime(1600, 1, 1)
_EXCEL_DAYS = (20_000, 80_000)
# Finer units start later, so that 260603103000 is not taken for milliseconds of 1978.
_EARLIEST_UNIX_SECONDS = {1: 1e8, 1e3: 6e8, 1e6: 6e8, 1e9: 6e8}
_YEAR_SECONDS = 366 * 86_400
# CST, IST and BST each name several zones, but the first is North American in nearly any export.
_ZONE_HOURS = {"UTC": 0, "GMT": 0, "Z": 0, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7}
_ZONE_HOURS |= {"MDT": -6, "PST": -8, "PDT": -7, "CET": 1, "CEST": 2, "BST": 1, "JST": 9}


def readings(value: Any) -> Readings:
    """None at all for what is not a time. A moment has a zone only if its spelling states one."""
    if isinstance(value, datetime):
        return {None: value}
    if isinstance(value, date):
        return {None: datetime(value.year, value.month, value.day)}
    try:
        return _from_text(str(value).strip()[:100])
    except (ValueError, OverflowError):
        return {}


def at_clock(day: datetime, clock: str) -> datetime:
    """A day at a time such as "22:30", "10.30" or "3 PM EST". Raises ValueError for others."""
    moment = _clock(clock.strip(" ,-_@").removeprefix("T")[:100])
    return datetime.combine(day, moment.time(), moment.tzinfo or day.tzinfo)


def _from_text(text: str) -> Readings:
    if _NUMBER.fullmatch(text):
        return _from_digits(text)
    # The two commonest spellings first: dateutil takes longer over a time than we do over a post.
    # Python would read the 10.30 of "2026-06-13 10.30" as ten o'clock and a fraction of a second.
    if text[13:14] != "." and (text[4:5] == "-" or text[8:9] == "T"):
        with suppress(ValueError):
            return {None: datetime.fromisoformat(text)}
    with suppress(ValueError):
        return {None: datetime.strptime(text, _TWITTER_TIME)}
    if _MONTH_NAME.search(text):
        moment = _parse(re.sub(r"(?<![\d:.])(\d\d?)\.(\d\d)(?![\d.])", r"\1:\2", text))
        return {None: moment} if moment.year != _SOME_DAY.year else {}
    if compact := _COMPACT_DATE.fullmatch(text):
        return _from_compact(*compact.groups(""))
    if match := _NUMERIC_DATE.search(text):
        first, _, second, third = match.groups()
        return _from_parts(first, second, third, f"{text[: match.start()]} {text[match.end() :]}")
    return {}


def _from_digits(text: str) -> Readings:
    if _ROUNDED.fullmatch(text):
        return {}
    compact = _COMPACT_DATE.fullmatch(text.removesuffix(".0"))
    # Ten digits are also Unix time, which is far commoner; but a date in them means 2030 or later.
    if compact and len(compact[2] or "") != 2:
        with suppress(ValueError):
            if found := _from_compact(*compact.groups("")):
                return found
    number = float(text.replace(",", "."))
    if _EXCEL_DAYS[0] < number < _EXCEL_DAYS[1]:
        return {None: _EXCEL_DAY_ZERO + timedelta(seconds=round(number * 86_400))}
    for per_second, earliest in _EARLIEST_UNIX_SECONDS.items():
        if earliest <= number / per_second < time.time() + _YEAR_SECONDS:
            return {None: datetime.fromtimestamp(number / per_second, UTC)}
    return _from_compact(*compact.groups("")) if compact else {}


def _from_compact(day: str, clock: str) -> Readings:
    clock = ":".join(re.findall("..", clock.ljust(4, "0")))
    if day[4:6] in ("19", "20"):
        return _from_parts(day[:2], day[2:4], day[4:], clock)
    return _from_parts(day[:4], day[4:6], day[6:], clock) if day[:2] in ("19", "20") else {}


def _from_parts(first: str, second: str, third: str, clock: str) -> Readings:
    orders: dict[Order | None, tuple[str, str, str]] = {None: (first, second, third)}
    if len(first) < 4:
        orders = {
            Order.DAY: (third, second, first),
            Order.MONTH: (third, first, second),
            Order.YEAR: (first, second, third),
        }
    found: Readings = {}
    for order, (year, month, day) in orders.items():
        with suppress(ValueError):
            if len(year) > 1 and len(day) < 3:
                found[order] = datetime(_full_year(year), int(month), int(day))
    return {order: at_clock(day, clock) for order, day in found.items()}


def _full_year(year: str) -> int:
    if len(year) == 4:
        return int(year)
    if 2000 + int(year) <= date.today().year + 1:
        return 2000 + int(year)
    if int(year) < 70:
        raise ValueError("no post is that old")
    return 1900 + int(year)


@lru_cache(maxsize=4096)
def _clock(text: str) -> datetime:
    if not text:
        return _SOME_DAY
    if re.fullmatch(r"0[.,]\d{3,}", text):  # a spreadsheet's share of a day
        return _SOME_DAY + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    if ":" not in text and (match := _CLOCK_WITHOUT_COLON.search(text)):
        hour, minute, second = match[1], match[2] or match[3], match[4] or "00"
        text = text.replace(match[0], f"{hour}:{minute.ljust(2, '0')}:{second}", 1)
    moment = _parse(_WEEKDAY.sub("", text).strip(" ,") or "0:00")
    # dateutil takes a bare number for a day, a month or a year.
    if moment.date() != _SOME_DAY.date() or text.isdigit():
        raise ValueError("not a time of day")
    return moment


def _parse(text: str) -> datetime:
    from dateutil import parser

    # dateutil reads GMT+1 in the POSIX way, as an hour behind.
    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", text)
    # Go and JavaScript put the zone's name after its offset, and X puts a dot before the time.
    text = re.sub(r"(?<=[+-]\d{4}) ([A-Z]+|\(.*\))$|·", " ", text)
    return parser.parse(text, default=_SOME_DAY, dayfirst=True, tzinfos=_offset)


def _offset(name: str | None, seconds: int | None) -> Any:
    if seconds is not None or name is None:
        return seconds
    if name not in _ZONE_HOURS:
        raise ValueError("unknown zone")
    return _ZONE_HOURS[name] * 3600
