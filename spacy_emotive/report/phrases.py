"""Numbers and times in words."""

from datetime import datetime, timedelta

from .steps import DAY
from .timeline import Timeline

_SMALLEST_P = 1e-300
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def percent(share: float) -> str:
    if 0 < share < 0.0005:
        return "<0.1%"
    return f"{share:.1%}" if 0 < share < 0.0995 or 0.995 <= share < 1 else f"{share:.0%}"


def points(difference: float) -> str:
    """A difference between two shares, in percentage points."""
    return f"{100 * difference:+z.1f}".replace("-", "−")


def p_value(p: float) -> str:
    if p < _SMALLEST_P:
        return "< 10⁻³⁰⁰"
    if p >= 0.001:
        return f"= {p:.2g}"
    digits, exponent = f"{p:.0e}".split("e")
    return f"= {digits} × 10{str(int(exponent)).translate(_RAISED)}"


def moment(time: datetime) -> str:
    return f"{day(time)}, {time:%H:%M}"


def day(time: datetime) -> str:
    return f"{time.day} {time:%b %Y}"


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
    """A name that fits, without the characters that XML forbids. Names often differ at the end."""
    if len(text) > length:
        text = f"{text[: length - length // 3 - 1]}…{text[-(length // 3) :]}"
    return "".join(letter if letter.isprintable() else " " for letter in text)


def distinct_names(names: list[str], length: int) -> list[str]:
    """Shortened names. Those that would be alike get their place in the list."""
    short = [shortened(name, length) for name in names]
    return [name if short.count(name) == 1 else f"{name} ({n})" for n, name in enumerate(short, 1)]
