"""Numbers and times in words."""

from datetime import datetime, timedelta

from .steps import DAY
from .timeline import Timeline

_SMALLEST_P = 0.001


def percent(share: float) -> str:
    if 0 < share < 0.0005:
        return "<0.1%"
    return f"{share:.1%}" if 0 < share < 0.0995 or 0.995 <= share < 1 else f"{share:.0%}"


def p_value(p: float) -> str:
    return f"p < {_SMALLEST_P}" if p < _SMALLEST_P else f"p = {p:.3f}"


def day(moment: datetime) -> str:
    return f"{moment.day} {moment:%b %Y}"


def days(first: datetime, last: datetime) -> str:
    if first.date() == last.date():
        return day(first)
    if first.year != last.year:
        return f"{day(first)} – {day(last)}"
    if first.month != last.month:
        return f"{first.day} {first:%b} – {day(last)}"
    return f"{first.day}–{day(last)}"


def stretch(timeline: Timeline, start: int, end: int) -> str:
    """The time from one edge of the timeline to another."""
    first, after = timeline.time(start), timeline.time(end)
    last = after - timedelta(seconds=1)
    if timeline.step.seconds % DAY == 0:
        return days(first, last)
    clock = "%H:%M:%S" if timeline.step.unit == "second" else "%H:%M"
    opening = f"{first:%a} {first.day} {first:%b}, {first:{clock}}"
    if first.date() == last.date():
        return f"{opening}–{after:{clock}}" if after.day == last.day else f"{opening}–24:00"
    return f"{opening} – {after:%a} {after.day} {after:%b}, {after:{clock}}"


def shortened(text: str, length: int) -> str:
    """A name that fits in a chart, without the characters that XML forbids."""
    text = "".join(letter if letter.isprintable() else " " for letter in text[: length + 1])
    return text if len(text) <= length else text[: length - 1] + "…"
