"""From records to posts: which field holds what."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from spacy_emotive.text.language import language_codes

from . import columns, paths
from .formats import Records
from .paths import Record, look_up, value_at
from .platforms import Platform
from .post import Post
from .read_options import ReadOptions
from .tally import MAX_RECORD_CHARS, TOO_LARGE, BrokenRecord, Tally
from .times import time_columns
from .unpacking import Unpacker

# JSON states no columns, so a file is given up only when this many records have shown no text.
_MAX_RECORDS_BEFORE_TEXT = 1000
_YES = {"true", "t", "yes", "y", "1", "1.0"}
_RETWEET_PREFIX = re.compile(r"RT @\w+: ")
# A spreadsheet saves a long number as 1.23457E+18, which another may spell out with zeros.
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?[eE]\+\d+|\d{5,}0{7}([.,]0+)?")


class _Details(NamedTuple):
    """The keys of the fields that we read beside the text, in records with one set of keys."""

    id: str | None
    lang: str | None
    repost: str | None
    time: str | None
    clock: str | None


class PostMaker:
    """Makes the posts of one file."""

    def __init__(self, file: str, options: ReadOptions, tally: Tally) -> None:
        self._file = file
        self._options = options
        self._given = options.text_column
        self._tally = tally
        self._text_key = lru_cache(maxsize=256)(self._find_text_key)
        self._details = lru_cache(maxsize=256)(self._find_details)
        self._is_json = True
        self._platforms_seen: set[int] = set()
        self._columns_seen: set[str] = set()
        self._textless = 0
        self._textless_keys: dict[str, None] = {}

    def posts(self, records: Records) -> Iterator[Post]:
        if records.schema:
            self._is_json = False
            self._check_text_column(tuple(records.schema))
        unpack = Unpacker(self._given, self._is_json, self._tally).records
        for line, item in records.items:
            for record, platform in unpack(item):
                try:
                    if type(record) is str:
                        record = {"text": record}
                    elif type(record) is not dict:
                        raise BrokenRecord("the record is neither a JSON object nor a string")
                    if self._given and self._is_at_path(record, platform):
                        yield from self._posts_at_path(record, self._given, line)
                    elif platform:
                        yield self._platform_post(record, platform, line)
                    else:
                        yield self._plain_post(record, line)
                except BrokenRecord as error:
                    self._tally.add_broken(self._file, line, error)
        if self._textless:
            self._refuse_if_no_text()

    def _check_text_column(self, names: tuple[str, ...]) -> None:
        given = self._given
        if not self._text_key(names) and not (given and paths.parent_of(given)):
            raise columns.missing(names, given, role="text", file=self._file)

    def _find_text_key(self, keys: tuple[str, ...]) -> str | None:
        return columns.choose(keys, columns.TEXT, self._given, role="text", file=self._file)

    def _find_details(self, keys: tuple[str, ...], prefix: str = "") -> _Details:
        time = clock = None
        if self._options.times:
            time, clock = time_columns(keys, self._options.time_column, self._file)
            self._tally.add_columns(self._file, "times", time and prefix + time, clock)
        ranks = (columns.ID, columns.LANGUAGE, columns.REPOST)
        id, lang, repost = (next(iter(columns.candidates(keys, rank)), None) for rank in ranks)
        return _Details(id, lang, repost, time, clock)

    def _is_at_path(self, record: Record, platform: Platform | None) -> bool:
        """Whether the column that the user named lies deeper in the record, or is a list."""
        is_list = isinstance(look_up(record, self._given or ""), list)
        if platform:
            return is_list and not platform.in_fragments
        return is_list or not self._text_key(tuple(record))

    def _plain_post(self, record: Record, line: int) -> Post:
        keys = tuple(record)
        key = self._text_key(keys)
        post = self._post(record, key, record[key] if key else None, line)
        _fill_in(post, record, self._details(keys))
        return post

    def _posts_at_path(self, record: Record, path: str, line: int) -> Iterator[Post]:
        parent = paths.parent_of(path)
        for copy in paths.unnest(record, path, slim=self._is_json):
            text = _only(look_up(copy, path))
            post = self._post(copy, None if text is None else path, text, line)
            _fill_in(post, copy, self._details(tuple(copy)))
            if copy is not record:
                post.id = None
            # What stands beside the text says more about it than what the whole record states.
            if parent and isinstance(owner := _only(look_up(copy, parent)), dict):
                _fill_in(post, owner, self._details(tuple(owner), f"{parent}."))
            yield post

    def _platform_post(self, record: Record, platform: Platform, line: int) -> Post:
        inner = _part(record, platform.within) or record
        original = _part(inner, platform.original)
        if self._given:
            value = look_up(record, self._given)
            column = None if value is None else self._given
            post = self._post(record, column, _cleaned(value, platform), line)
        else:
            post = self._post(record, "", _whole_text(inner, original, platform), line)
        post.platform = platform.name
        post.is_repost |= bool(original or value_at(record, platform.repost))
        if platform.is_flat:
            _fill_in(post, record, self._details(tuple(record)))
        else:
            ids = [value_at(inner, path) or value_at(record, path) for path in platform.id.split()]
            post.id = _identifier(platform.id_format.format(*ids)) if all(ids) else None
            stated = value_at(inner, platform.lang) or value_at(original, platform.lang)
            post.langs = language_codes(stated)
            post.raw_time = None if self._options.time_column else value_at(inner, platform.time)
        if id(platform) not in self._platforms_seen:
            self._platforms_seen.add(id(platform))
            self._note_paths(inner, platform)
        return post

    def _note_paths(self, record: Record, platform: Platform) -> None:
        if not self._given:
            found = (paths.first_present(record, part) for part in platform.text.split())
            self._tally.add_columns(self._file, "the text", *found)
        if self._options.times and not self._options.time_column:
            self._tally.add_columns(self._file, "times", paths.first_present(record, platform.time))

    def _post(self, record: Record, column: str | None, text: Any, line: int) -> Post:
        """`column` is None if the record has none for its text."""
        if column is None:
            self._textless += 1
            if not self._columns_seen:
                self._textless_keys |= dict.fromkeys(record)
            if self._textless == _MAX_RECORDS_BEFORE_TEXT:
                self._refuse_if_no_text()
        elif column not in self._columns_seen:
            self._columns_seen.add(column)
            self._tally.add_columns(self._file, "the text", column)
        if type(text) is not str:
            text = _as_text(text, column)
        if len(text) > MAX_RECORD_CHARS:
            raise BrokenRecord(TOO_LARGE)
        return Post(text, record, self._file, line, self._is_json, text.startswith("RT @"))

    def _refuse_if_no_text(self) -> None:
        if not self._columns_seen:
            raise columns.missing(self._textless_keys, self._given, role="text", file=self._file)


def _fill_in(post: Post, record: Record, keys: _Details) -> None:
    if keys.id:
        post.id = _identifier(record[keys.id])
    if keys.lang:
        post.langs = language_codes(record[keys.lang])
    if keys.repost and str(record[keys.repost]).strip().lower() in _YES:
        post.is_repost = True
    if keys.time:
        post.raw_time = record[keys.time]
        post.raw_clock = record[keys.clock] if keys.clock else None


def _identifier(value: Any) -> str | None:
    text = "" if value is None else str(value)
    return None if text.lower() in columns.NO_VALUE or _ROUNDED_ID.fullmatch(text) else text


def _whole_text(post: Record, original: Record, platform: Platform) -> str:
    parts = (_cleaned(value_at(post, path), platform) for path in platform.text.split())
    text = "\n\n".join(filter(None, parts))
    if original and (whole := _whole_text(original, {}, platform)):
        prefix = _RETWEET_PREFIX.match(text)
        return (prefix[0] if prefix else "") + whole
    return text


def _cleaned(value: Any, platform: Platform) -> str:
    if platform.in_fragments and isinstance(value, list):
        parts = (part.get("text") if isinstance(part, dict) else part for part in value)
        value = "".join(_as_text(part, platform.text) for part in parts)
    return platform.clean(_as_text(value, platform.text))


def _as_text(value: Any, column: str | None) -> str:
    if isinstance(value, dict | list):
        raise BrokenRecord(
            f"{column!r} holds a list or an object, not text; "
            "--text-column takes a path such as post.text"
        )
    if isinstance(value, bytes):
        return value.decode("utf-8", "replace")
    is_missing = value is None or value != value
    return "" if is_missing else str(value)


def _part(record: Record, path: str) -> Record:
    part = value_at(record, path)
    return part if isinstance(part, dict) else {}


def _only(value: Any) -> Any:
    return value[0] if isinstance(value, list) and len(value) == 1 else value
