"""Numbers for words, in the order in which they are met."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count


def numbering(known: Iterable[str] = (), first: int = 0) -> dict[str, int]:
    """A dict in which looking up a new word gives it the next number. `known` come first."""
    numbers = count(first)
    return defaultdict(numbers.__next__, zip(known, numbers, strict=False))
