"""Paths into records, such as "user.name". A path that meets a list enters each of its items."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from .columns import plain_name

Record = dict[str, Any]


def look_up(record: Any, path: str) -> Any:
    """The field that a user means by a name in any case, or by a path; None if there is none.

    A path through a list of several items gives a list.
    """
    if isinstance(record, list):
        step, *rest = _steps(path)
        if step.isdecimal():
            item = record[int(step)] if int(step) < len(record) else None
            return look_up(item, ".".join(rest)) if rest else item
        found = [value for item in record if (value := look_up(item, path)) is not None]
        return found[0] if len(found) == len(record) == 1 else found or None
    if not isinstance(record, dict):
        return None
    if path in record:
        return record[path]
    key, below = first_step(record, path)
    if key is None:
        return None
    return look_up(record[key], below) if below else record[key]


def parent_of(path: str) -> str:
    return ".".join(_steps(path)[:-1])


def unnest(value: Any, path: str, *, slim: bool) -> Iterator[Any]:
    """A copy of a record for each item of the lists along a path, with that item alone in its list.

    Every path thus means in a copy what it meant in the record. `slim` leaves out the lists and
    objects that lie beside those lists, which may be far larger than an item.
    """
    if isinstance(value, list) and not _steps(path)[0].isdecimal():
        yield from ([copy] for item in value for copy in unnest(item, path, slim=slim))
        return
    key, below = first_step(value, path) if isinstance(value, dict) and path else (None, "")
    if key is None:
        yield value
        return
    kept = {k: v for k, v in value.items() if not (slim and isinstance(v, dict | list))}
    for copy in unnest(value[key], below, slim=slim):
        yield value if copy is value[key] else kept | {key: copy}


def leads_to(start: str, path: str) -> bool:
    """Whether a user's path begins with these steps."""
    steps = list(map(plain_name, start.split(".")))
    return steps == list(map(plain_name, _steps(path)[: len(steps)]))


def first_step(record: Record, path: str) -> tuple[str | None, str]:
    """The key that starts the path, and the rest. A key may itself hold dots."""
    steps = _steps(path)
    for size in range(len(steps), 0, -1):
        name, rest = ".".join(steps[:size]), ".".join(steps[size:])
        if name in record:
            return name, rest
        wanted = plain_name(name)
        for key in record:
            if plain_name(str(key)[:200]) == wanted:
                return key, rest
    return None, ""


@lru_cache(maxsize=256)
def _steps(path: str) -> list[str]:
    """People also write a.b as a[].b or a[*].b, and a.0.b as a[0].b."""
    return [step for step in re.split(r"[.\[\]]", path) if step not in ("", "*", "$")] or [path]


def value_at(record: Record, paths: str) -> Any:
    """The first value, other than an empty one, at one of our own paths, whose names are exact.

    "a.b|c" tries a.b, then c. "a.type=x" gives the a whose type is x.
    """
    for path in _alternatives(paths):
        for value in _walk(record, path):
            if value is not None and value != "" and value == value:
                return value
    return None


def values_at(record: Record, paths: str) -> list[Any]:
    return [value for path in _alternatives(paths) for value in _walk(record, path)]


def first_present(record: Record, paths: str) -> str | None:
    """The first of the paths that the record has, even with an empty value."""
    return next((path.whole for path in _alternatives(paths) if _walk(record, path)), None)


def has_marks(record: Record, marks: str) -> bool:
    """Whether a record has each of some paths with spaces between, but none that starts with !."""
    return all(
        (first_present(record, mark.lstrip("!")) is None) == mark.startswith("!")
        for mark in marks.split()
    )


def may_have_marks(keys: Collection[str], marks: str) -> bool:
    """What the keys alone can tell of `has_marks`."""
    return all(
        mark.startswith("!")
        or any(p.whole in keys or p.steps[0] in keys for p in _alternatives(mark))
        for mark in marks.split()
    )


class _Path(NamedTuple):
    whole: str
    steps: list[str]
    wanted: str


@lru_cache(maxsize=256)
def _alternatives(paths: str) -> list[_Path]:
    split = (path.partition("=") for path in paths.split("|") if path)
    return [_Path(path, path.split("."), wanted) for path, _, wanted in split]


def _walk(record: Record, path: _Path) -> list[Any]:
    # A flat table spells out a path as the name of a column.
    *steps, last = [path.whole] if path.whole in record else path.steps
    owners = [record]
    for step in steps:
        found = [owner[step] for owner in owners if step in owner]
        items = (item for value in found for item in (value if type(value) is list else [value]))
        owners = [item for item in items if type(item) is dict]
    if path.wanted:
        return [owner for owner in owners if owner.get(last) == path.wanted]
    return [owner[last] for owner in owners if last in owner]
