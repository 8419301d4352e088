"""From records to posts: which field holds what."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from spacy_emotive.text.language import language_codes

from . import columns, platforms
from .formats import Records
from .post import Post
from .read_options import ReadOptions
from .tally import MAX_RECORD_CHARS, TOO_LARGE, BrokenRecord, Tally

# JSON states no columns, so a file is given up only when this many records have shown no text.
_MAX_RECORDS_BEFORE_TEXT = 1000
_YES = {"true", "t", "yes", "y", "1", "1.0"}
_CLOCK = re.compile(r"\s*\d\d?:\d\d")


@dataclass(frozen=True, slots=True)
class _Shape:
    """The keys of the fields that we read, in records that have one set of keys."""

    text: str | None
    id: str | None
    lang: str | None
    repost: str | None
    time: str | None
    clock: str | None
    may_be_platform: bool


class PostMaker:
    """Makes the posts of one file."""

    def __init__(self, file: str, options: ReadOptions, tally: Tally) -> None:
        self._file = file
        self._options = options
        self._tally = tally
        self._shape_of = lru_cache(maxsize=256)(self._find_shape)
        self._is_json = True
        self._found_text = False
        self._textless = 0
        self._textless_keys: dict[str, None] = {}

    def posts(self, records: Records) -> Iterator[Post]:
        if records.schema:
            self._is_json = False
            self._check_text_column(records.schema)
        shape_of, plain_post = self._shape_of, self._plain_post
        for line, record in records.items:
            try:
                if type(record) is dict and not (shape := shape_of(tuple(record))).may_be_platform:
                    yield plain_post(record, shape, line)
                else:
                    yield from self._nested_posts(record, line)
            except BrokenRecord as error:
                self._tally.add_broken(self._file, line, error)
        if self._textless:
            self._refuse_if_no_text()

    def _check_text_column(self, names: dict[str, Any]) -> None:
        given = self._options.text_column
        if not self._shape_of(tuple(names)).text and "." not in (given or ""):
            raise columns.missing(names, given, role="text", file=self._file)

    def _find_shape(self, keys: tuple[str, ...]) -> _Shape:
        options, file = self._options, self._file
        time = clock = None
        if options.times:
            time = columns.choose(keys, columns.TIME, options.time_column, role="time", file=file)
            if time and columns.plain_name(time) == "date":
                clock = _first(keys, [{"time"}])
        return _Shape(
            text=columns.choose(keys, columns.TEXT, options.text_column, role="text", file=file),
            id=_first(keys, columns.ID),
            lang=_first(keys, columns.LANGUAGE),
            repost=_first(keys, columns.REPOST),
            time=time,
            clock=clock,
            may_be_platform=platforms.may_be_platform(keys),
        )

    def _nested_posts(self, record: Any, line: int) -> Iterator[Post]:
        if isinstance(record, str):
            record = {"text": record}
        if not isinstance(record, dict):
            raise BrokenRecord("the record is neither a JSON object nor a string")
        shape = self._shape_of(tuple(record))
        has_text = shape.text and not isinstance(record[shape.text], dict | list)
        inside = None
        is_post = shape.id or has_text or self._text_at_path(record) is not None
        if self._is_json and record and not is_post:
            inside = [] if platforms.is_event(record) else platforms.unpack(record)
        if inside is not None:
            self._tally.events += not inside
            for item in inside:
                try:
                    yield from self._nested_posts(item, line)
                except BrokenRecord as error:
                    self._tally.add_broken(self._file, line, error)
        elif self._is_json and (post := platforms.platform_post(record, self._file, line)):
            if self._options.text_column:
                post.text = self._text(record, shape)
            self._found_text = self._found_text or not self._options.text_column
            yield post
        else:
            yield self._plain_post(record, shape, line)

    def _plain_post(self, record: dict[str, Any], shape: _Shape, line: int) -> Post:
        text = self._text(record, shape)
        post = Post(text, record, self._file, line, self._is_json, text.startswith("RT @"))
        if shape.id and (identifier := record[shape.id]) not in (None, ""):
            post.id = str(identifier)
        if shape.lang:
            post.langs = language_codes(record[shape.lang])
        if shape.repost and str(record[shape.repost]).strip().lower() in _YES:
            post.is_repost = True
        if shape.time:
            post.raw_time = record[shape.time]
            if shape.clock and _CLOCK.match(clock := str(record[shape.clock])):
                day = str(post.raw_time or "").removesuffix("T00:00:00")
                post.raw_time = f"{day} {clock}" if day and ":" not in day else post.raw_time
        return post

    def _text(self, record: dict[str, Any], shape: _Shape) -> str:
        if shape.text:
            text = record[shape.text]
        elif (text := self._text_at_path(record)) is None:
            self._textless += 1
            if not self._found_text:
                self._textless_keys |= dict.fromkeys(record)
            if self._textless == _MAX_RECORDS_BEFORE_TEXT:
                self._refuse_if_no_text()
            return ""
        self._found_text = True
        if type(text) is not str:
            text = self._as_text(text, shape)
        if len(text) > MAX_RECORD_CHARS:
            raise BrokenRecord(TOO_LARGE)
        return text

    def _as_text(self, value: Any, shape: _Shape) -> str:
        if isinstance(value, dict | list):
            raise BrokenRecord(
                f"{shape.text or self._options.text_column!r} holds a list or an object, not "
                "text; --text-column takes a path such as post.text"
            )
        if isinstance(value, bytes):
            return value.decode("utf-8", "replace")
        is_missing = value is None or value != value
        return "" if is_missing else str(value)

    def _text_at_path(self, record: dict[str, Any]) -> Any:
        given = self._options.text_column
        return columns.look_up(record, given) if given else None

    def _refuse_if_no_text(self) -> None:
        if not self._found_text:
            given = self._options.text_column
            raise columns.missing(self._textless_keys, given, role="text", file=self._file)


def _first(keys: tuple[str, ...], ranks: columns.Ranks) -> str | None:
    return next(iter(columns.candidates(keys, ranks)), None)
