"""The records of posts inside pages, threads and exports, each with the platform that shaped it."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from . import columns, platforms
from .paths import Record, has_marks, leads_to, look_up, may_have_marks, values_at
from .platforms import Platform
from .tally import Tally
from .twitter import add_includes


class _Suspects(NamedTuple):
    """What a record with one set of keys may be, other than a plain post."""

    wrappers: list[str]
    platforms: list[Platform]
    events: list[str]
    lists: list[str]
    is_notice: bool


def holds_posts(text_column: str | None, path: str) -> bool:
    return path in platforms.LISTS or bool(text_column and leads_to(path, text_column))


class Unpacker:
    """A table's rows are never unpacked, but may be a platform's, as those of twarc-csv are."""

    def __init__(self, text_column: str | None, is_json: bool, tally: Tally) -> None:
        self._given = text_column
        self._is_json = is_json
        self._tally = tally
        self._suspects_of = lru_cache(maxsize=256)(self._find_suspects)
        self._text_keys = lru_cache(maxsize=256)(self._find_text_keys)

    def records(self, record: Any) -> Iterable[tuple[Any, Platform | None]]:
        if type(record) is dict and any(suspects := self._suspects_of(tuple(record))):
            return self._look_closer(record, suspects)
        return ((record, None),)

    def _look_closer(
        self, record: Record, suspects: _Suspects
    ) -> Iterator[tuple[Any, Platform | None]]:
        has_text = self._has_text(record)
        wrapper = None if has_text else _first_match(record, suspects.wrappers)
        if wrapper:
            inside = _items(record, platforms.WRAPPERS[wrapper].split())
        elif platform := next((p for p in suspects.platforms if has_marks(record, p.marks)), None):
            yield record, platform
            return
        elif not has_text and (suspects.is_notice or _first_match(record, suspects.events)):
            inside = []
        elif not has_text and (lists := _lists_of_page(record, suspects.lists)):
            inside = [item for items in lists for item in items]
            add_includes(inside, record)
        else:
            yield record, None
            return
        self._tally.events += not inside
        for item in inside:
            yield from self.records(item)

    def _has_text(self, record: Record) -> bool:
        if self._given:
            return look_up(record, self._given) not in (None, "")
        keys = self._text_keys(tuple(record))
        # An API's {"message": "OK", "data": [...]} is a page.
        if keys == ["message"] and isinstance(record.get("data"), list) and "id" not in record:
            return False
        return any(isinstance(record[key], str) and record[key] for key in keys)

    def _find_text_keys(self, keys: tuple[str, ...]) -> list[str]:
        names = [{columns.plain_name(self._given)}] if self._given else columns.TEXT
        return columns.candidates(keys, names)

    def _find_suspects(self, keys: tuple[str, ...]) -> _Suspects:
        def may_fit(platform: Platform) -> bool:
            if not platform.is_flat:
                return self._is_json
            # A user's own column of text, beside the platform's, is read as it is.
            return {*self._text_keys(keys)} <= {*re.split("[ |]", platform.text)}

        def possible(marks: Iterable[str]) -> list[str]:
            return [mark for mark in marks if self._is_json and may_have_marks(keys, mark)]

        return _Suspects(
            wrappers=possible(platforms.WRAPPERS),
            platforms=[
                p for p in platforms.PLATFORMS if may_have_marks(keys, p.marks) and may_fit(p)
            ],
            events=possible(platforms.EVENTS),
            lists=possible(platforms.LISTS),
            is_notice=self._is_json and bool(keys) and {*keys} <= platforms.NOTICES,
        )


def _first_match(record: Record, marks: list[str]) -> str | None:
    return next((mark for mark in marks if has_marks(record, mark)), None)


def _items(wrapper: Record, paths: list[str]) -> list[Any]:
    values = (value for path in paths for value in values_at(wrapper, path) if value)
    items = [item for value in values for item in (value if type(value) is list else [value])]
    add_includes(items, wrapper)
    return items


def _lists_of_page(record: Record, paths: list[str]) -> list[list[Any]]:
    lists = [value for path in paths for value in values_at(record, path) if type(value) is list]
    # A record with an ID is a post without a text, unless it holds others, as a video does.
    holds_records = any(type(items[0]) is dict for items in lists if items)
    return lists if holds_records or not columns.candidates(record, columns.ID) else []
