"""Tagged records as JSON Lines."""

from functools import lru_cache, partial
from typing import Any, BinaryIO

import msgspec

from spacy_emotive.posts import Post, PostReader
from spacy_emotive.posts.columns import unused_name
from spacy_emotive.posts.writing import to_json

from .layout import ANALYZED_TEXT, analyzed_text
from .writers import Render, Table, Writer, json_lines


class JsonLinesWriter(Writer):
    def __init__(self, stream: BinaryIO, columns: list[str], reader: PostReader) -> None:
        super().__init__(stream, columns)
        self._give_way_to(name for post in reader.preview() for name in post.fields)

    def prepare(self, posts: list[Post]) -> tuple[list[bytes], Render]:
        records = [_with_text(post) if post.platform else post.fields for post in posts]
        self._give_way_to(set().union(*records))
        return list(map(to_json, records)), partial(_render_json, tuple(self._names.values()))

    def write(self, records: list[bytes], results: list[bytes]) -> None:
        lines = [
            b"%b,%b\n" % (record[:-1], result[1:]) if record != b"{}" else result + b"\n"
            for record, result in zip(records, results, strict=True)
        ]
        self._stream.write(b"".join(lines))
        self._stream.flush()


def _with_text(post: Post) -> dict[str, Any]:
    return post.fields | {unused_name(ANALYZED_TEXT, post.fields): analyzed_text(post)}


def _render_json(names: tuple[str, ...], table: Table) -> list[bytes]:
    return json_lines(list(map(_row_class(names), *table.values())))


@lru_cache(maxsize=8)
def _row_class(names: tuple[str, ...]) -> Any:
    """A struct is built and encoded several times as fast as a dict of thirty keys."""
    fields = {f"field_{place}": name for place, name in enumerate(names)}
    return msgspec.defstruct("Row", list(fields), rename=fields, gc=False)
