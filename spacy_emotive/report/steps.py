"""Steps of time, which follow the clock and calendar of a time zone."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta, tzinfo
from itertools import count
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from spacy_emotive.errors import EmotiveError

HOUR, DAY = 3600, 86_400
_SECONDS = {"second": 1, "minute": 60, "hour": HOUR, "day": DAY, "week": 7 * DAY}
_SECONDS |= {"month": 30 * DAY, "year": 365 * DAY}
_SHORT_UNITS = {"s": "second", "sec": "second", "m": "minute", "min": "minute", "h": "hour"}
_SHORT_UNITS |= {"hr": "hour", "d": "day", "w": "week", "mo": "month", "y": "year"}


class Step(NamedTuple):
    size: int
    unit: str

    @classmethod
    def parse(cls, text: str) -> "Step":
        """Read "30min", "6h", "day", "2 weeks" and the like."""
        if match := re.fullmatch(r"([1-9]\d{0,2})? ?([a-z]+?)s?", text.strip().lower()):
            unit = _SHORT_UNITS.get(match[2], match[2])
            # "1M" is a month to pandas and a minute to others, and "5ms" is no plural.
            if unit in _SECONDS and not text.strip().endswith(("M", "ms", "MS")):
                return cls(int(match[1] or 1), unit)
        raise EmotiveError(f"--every {text!r} is not a step such as 15min, 6h, 1d, 1w or 1mo.")

    def __str__(self) -> str:
        return f"{self.size} {self.unit}{'s' * (self.size > 1)}"

    @property
    def seconds(self) -> int:
        """The usual length. Months, and days on which the clocks change, differ from it."""
        return self.size * _SECONDS[self.unit]

    def edges(self, first: float, last: float, zone: tzinfo) -> list[float]:
        """The bounds, in Unix seconds, of the steps that hold these two times and all between."""
        edges: list[float] = []
        for edge in self._edges_from(self._origin(datetime.fromtimestamp(first, zone))):
            if edge <= first:
                edges = [edge]
            elif edge > edges[-1]:  # an hour that the clocks skip is no step
                edges.append(edge)
            if edge > last:
                break
        return edges

    def _origin(self, moment: datetime) -> datetime:
        midnight = moment.replace(hour=0, minute=0, second=0, microsecond=0, fold=0)
        if self.unit == "week":
            return midnight - timedelta(days=midnight.weekday())
        if self.unit == "month":
            return midnight.replace(month=moment.month - (moment.month - 1) % self.size, day=1)
        return midnight.replace(month=1, day=1) if self.unit == "year" else midnight

    def _edges_from(self, origin: datetime) -> Iterator[float]:
        # Short steps are in elapsed time, so that an hour that the clocks repeat is seen twice.
        if self.seconds <= HOUR:
            return count(origin.timestamp(), self.seconds)
        length = relativedelta(**{f"{self.unit}s": self.size})  # type: ignore[arg-type]
        return ((origin + length * number).timestamp() for number in count())


_ROUND_SIZES = {
    "second": (10, 30),
    "minute": (1, 2, 5, 10, 15, 30),
    "hour": (1, 2, 3, 6, 12),
    "day": (1, 2),
    "week": (1, 2),
    "month": (1, 3),
    "year": (1, 10),
}
ROUND_STEPS = [Step(size, unit) for unit, sizes in _ROUND_SIZES.items() for size in sizes]
