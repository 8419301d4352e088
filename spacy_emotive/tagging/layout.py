"""The fixed columns that a table needs, for records that may vary in shape."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from spacy_emotive.posts import Post, PostReader
from spacy_emotive.posts.columns import unused_name
from spacy_emotive.posts.formats import Schema
from spacy_emotive.posts.platforms import is_nested
from spacy_emotive.posts.reader import can_reread
from spacy_emotive.posts.writing import to_json

MAX_JSON_COLUMNS = 200
# Cues point into the text that was analysed, which a platform's record may not spell out.
ANALYZED_TEXT = "analyzed_text"

_PLATFORM_COLUMNS = ("id", "created_at", "lang", "text")
_JSON_TYPES = {
    frozenset({"bool"}): "bool",
    frozenset({"int"}): "int64",
    frozenset({"long"}): "int64",
    frozenset({"int", "long"}): "int64",
    frozenset({"float"}): "float64",
    frozenset({"int", "float"}): "float64",
}


class Layout:
    """The input's columns, and a last one for the whole record if they might not hold it all.

    Files are surveyed in full. Of a pipe, only the first posts can be known.
    """

    def __init__(self, reader: PostReader) -> None:
        self.schema: Schema = {}
        self._reader = reader
        self._kinds: dict[str, set[str]] = defaultdict(set)
        self._keeps_record = False
        self._keeps_text = False
        self._may_surprise = False
        self._fields: list[str] = []
        self._survey(reader.preview(all_json=True))

    def fix(self, first_posts: list[Post]) -> None:
        """Settle `schema`, in which a type is an Arrow type, its name, or None for text."""
        reader = self._reader
        self._survey(first_posts)
        types: dict[str, set[Any]] = defaultdict(set)
        for file in reader.files:
            stated = reader.schemas.get(file)
            self._may_surprise |= stated is None and not can_reread(file)
            for name, arrow_type in (stated or {}).items():
                types[name].add(arrow_type)
        for name, kinds in self._kinds.items():
            if "dict" in kinds:
                self._keeps_record = True
            else:
                types[name].add(_JSON_TYPES.get(frozenset(kinds - {"NoneType"})))
        for name, found in types.items():
            self.schema[name] = found.pop() if len(found) == 1 and not self._may_surprise else None
        self._fields = list(self.schema)
        self._keeps_record |= self._may_surprise
        if self._keeps_text:
            self.schema[unused_name(ANALYZED_TEXT, self.schema)] = None
        if self._keeps_record:
            self.schema[unused_name("record", self.schema)] = None

    def row(self, post: Post) -> list[Any]:
        cells = post.fields
        if is_nested(post):
            values = (post.id, post.raw_time, ",".join(post.langs) or None, analyzed_text(post))
            cells = dict(zip(_PLATFORM_COLUMNS, values, strict=True))
        row = list(map(cells.get, self._fields))
        if self._keeps_text:
            row.append(analyzed_text(post))
        if self._keeps_record:
            row.append(to_json(post.fields).decode())
        return row

    def _survey(self, posts: Iterable[Post]) -> None:
        kinds = self._kinds
        for post in posts:
            self._keeps_text |= bool(post.platform) and not is_nested(post)
            if is_nested(post):
                self._may_surprise = True
                for name in _PLATFORM_COLUMNS:
                    kinds[name].add("str")
            elif post.is_json:
                for name, value in post.fields.items():
                    if name in kinds or len(kinds) < MAX_JSON_COLUMNS:
                        kinds[name].add(_kind(value))
                    else:
                        self._keeps_record = True


def analyzed_text(post: Post) -> str:
    """The engine mends garbled text itself, and then keeps to the offsets of the record."""
    return post.garbled_text or post.text


def _kind(value: Any) -> str:
    """Integers are told apart by what holds their every digit: a float, an int64, or only text."""
    if type(value) is int and value.bit_length() > 53:
        return "long" if value.bit_length() < 64 else "str"
    return type(value).__name__
