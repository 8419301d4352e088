"""Dicts that fill themselves on look-up."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sized
from itertools import count
from typing import TypeVar

Value = TypeVar("Value", bound=Sized)

DEFAULT_BYTES = 32_000_000
# A dict slot and the headers of its key and value, in CPython.
ENTRY_BYTES = 130


class BoundedCache(dict[str, Value]):
    """Works out a missing value on look-up, and starts afresh when it is full.

    Values depend on their key alone, so threads may share the cache without a lock.
    """

    __slots__ = ("_compute", "_item_bytes", "_max_bytes", "_used_bytes")

    def __init__(
        self, compute: Callable[[str], Value], item_bytes: int = 1, max_bytes: int = DEFAULT_BYTES
    ) -> None:
        self._compute = compute
        self._item_bytes = item_bytes
        self._max_bytes = max_bytes
        self._used_bytes = 0

    def __missing__(self, key: str) -> Value:
        self[key] = value = self._compute(key)
        self._used_bytes += ENTRY_BYTES + len(key) + self._item_bytes * len(value)
        if self._used_bytes > self._max_bytes:
            self.clear()
            self._used_bytes = 0
        return value


def numbering(known: Iterable[str] = (), first: int = 0) -> dict[str, int]:
    """A dict in which looking up a new word gives it the next number. `known` come first."""
    numbers = count(first)
    return defaultdict(numbers.__next__, zip(known, numbers, strict=False))
