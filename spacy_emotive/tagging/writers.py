"""Records joined with their results, as JSON Lines, CSV or Parquet.

A writer's `prepare` turns posts into compact records, and gives a function that renders the
analyzer's columns. That function runs in a worker; `write` then only has to join the two.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any, BinaryIO

import msgspec

from spacy_emotive.extras import require
from spacy_emotive.posts import CsvFormatter, Post, PostReader
from spacy_emotive.posts.columns import unused_name
from spacy_emotive.posts.json_output import to_json_lines, to_text
from spacy_emotive.text.surrogates import count_surrogates, without_surrogates
from spacy_emotive.wording import counted

from .arrow import result_batch, result_type
from .layout import Layout
from .outputs import OutputFormat

Table = dict[str, list[Any]]
Render = Callable[[Table], Any]

_ANALYZED_TEXT = "analyzed_text"
_ROW_GROUP_BYTES = 16_000_000


@dataclass
class Job:
    texts: list[str]
    is_repost: list[bool]
    render: Render

    def __call__(self, analyzer: Any) -> Any:
        return self.render(analyzer.table(self.texts, cues=True) | {"is_repost": self.is_repost})


class Writer:
    def __init__(self, stream: BinaryIO, columns: list[str]) -> None:
        self._stream = stream
        self._names = {name: name for name in [*columns, "is_repost"]}
        self._taken: set[str] = set()

    def prepare(self, posts: list[Post]) -> tuple[Any, Render]:
        raise NotImplementedError

    def write(self, records: Any, results: Any) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """Write what is still held, after the last batch."""

    def close(self) -> None:
        """Let go of the stream, whether or not all went well."""

    def notes(self) -> list[str]:
        renamed = [(name, new) for name, new in self._names.items() if new != name]
        if not renamed:
            return []
        name, new = renamed[0]
        others = f", and likewise for {len(renamed) - 1} more" if len(renamed) > 1 else ""
        return [f"The input has its own {name!r}, so the result is in {new!r}{others}."]

    def _give_way_to(self, input_names: Iterable[str]) -> None:
        ours = tuple(self._names)
        self._taken.update(name for name in input_names if name.endswith(ours))
        self._names = {name: unused_name(name, self._taken) for name in ours}


def make_writer(
    form: OutputFormat, stream: BinaryIO, reader: PostReader, columns: list[str], *, escape: bool
) -> Writer:
    if form == OutputFormat.JSONL:
        return _JsonLinesWriter(stream, columns, reader)
    if form == OutputFormat.PARQUET:
        return _ParquetWriter(stream, columns, reader)
    return _CsvWriter(stream, columns, reader, "\t" if form == OutputFormat.TSV else ",", escape)


class _JsonLinesWriter(Writer):
    def __init__(self, stream: BinaryIO, columns: list[str], reader: PostReader) -> None:
        super().__init__(stream, columns)
        self._give_way_to(name for post in reader.preview() for name in post.fields)

    def prepare(self, posts: list[Post]) -> tuple[list[bytes], Render]:
        records = [_with_text(post) if post.platform else post.fields for post in posts]
        self._give_way_to(set().union(*records))
        return to_json_lines(records), partial(_render_json, tuple(self._names.values()))

    def write(self, records: list[bytes], results: list[bytes]) -> None:
        lines = [
            b"%b,%b\n" % (record[:-1], result[1:]) if record != b"{}" else result + b"\n"
            for record, result in zip(records, results, strict=True)
        ]
        self._stream.write(b"".join(lines))
        self._stream.flush()


def _with_text(post: Post) -> dict[str, Any]:
    """Cues point into the text that was analysed, which a platform's record may not spell out."""
    return post.fields | {unused_name(_ANALYZED_TEXT, post.fields): post.text}


def _render_json(names: tuple[str, ...], table: Table) -> list[bytes]:
    return to_json_lines(list(map(_row_class(names), *table.values())))


@lru_cache(maxsize=8)
def _row_class(names: tuple[str, ...]) -> Any:
    """A struct is built and encoded several times as fast as a dict of thirty keys."""
    fields = {f"field_{place}": name for place, name in enumerate(names)}
    return msgspec.defstruct("Row", list(fields), rename=fields, gc=False)


class _TableWriter(Writer):
    def __init__(self, stream: BinaryIO, columns: list[str], reader: PostReader) -> None:
        super().__init__(stream, columns)
        self._layout = Layout(reader)
        self._started = False
        self._halves = 0

    def finish(self) -> None:
        self._rows([])

    def notes(self) -> list[str]:
        if not self._halves:
            return super().notes()
        halves = counted(self._halves, "lone surrogate")
        return [*super().notes(), f"Wrote {halves} (half an emoji) as U+FFFD; JSON keeps them."]

    def _start(self, names: list[str]) -> None:
        raise NotImplementedError

    def _rows(self, posts: list[Post]) -> list[list[Any]]:
        if not self._started:
            self._started = True
            self._layout.fix(posts)
            self._give_way_to(self._layout.schema)
            self._start([*map(self._valid, self._layout.schema), *self._names.values()])
        return list(map(self._layout.row, posts))

    def _valid(self, text: str) -> str:
        """The text as UTF-8 can hold it. Trying to encode is quicker than searching."""
        try:
            text.encode()
        except UnicodeEncodeError:
            self._halves += count_surrogates(text)
            return without_surrogates(text)
        return text


class _CsvWriter(_TableWriter):
    def __init__(
        self, stream: BinaryIO, columns: list[str], reader: PostReader, separator: str, escape: bool
    ) -> None:
        super().__init__(stream, columns, reader)
        self._separator = separator
        self._formatter = CsvFormatter(escape=escape, separator=separator)

    def prepare(self, posts: list[Post]) -> tuple[list[bytes], Render]:
        # The empty last cell leaves a separator for the results to follow.
        lines = (self._formatter.line([*row, ""])[:-2] for row in self._rows(posts))
        records = [self._valid(line).encode() for line in lines]
        return records, partial(_render_csv, self._separator, self._formatter.escape)

    def write(self, records: list[bytes], results: list[bytes]) -> None:
        self._stream.write(b"".join(map(bytes.__add__, records, results)))
        self._stream.flush()

    def notes(self) -> list[str]:
        if not self._formatter.escaped:
            return super().notes()
        cells = counted(self._formatter.escaped, "cell")
        note = f"Escaped {cells} with a leading ' against spreadsheet formulas (see --no-escape)."
        return [*super().notes(), note]

    def _start(self, names: list[str]) -> None:
        self._stream.write(self._formatter.line(names).encode())


def _render_csv(separator: str, escape: bool, table: Table) -> list[bytes]:
    formatter = CsvFormatter(escape=escape, separator=separator)
    gap = separator.encode()
    _, emotions, *numbers, cues, is_repost = table.values()

    @cache
    def names(*found: str) -> bytes:
        return formatter.line([found[0] if found else "", ",".join(found), ""])[:-2].encode()

    # JSON spells numbers and booleans as CSV does, and msgspec is far quicker than `csv` at it.
    middles = to_json_lines(list(zip(*numbers, strict=True)))
    endings = {False: b'"%bfalse\r\n' % gap, True: b'"%btrue\r\n' % gap}
    rows = zip(emotions, middles, to_json_lines(cues), is_repost, strict=True)
    return [
        b'%b%b%b"%b%b'
        % (
            names(*found),
            middle[1:-1].replace(b",", gap),
            gap,
            evidence.replace(b'"', b'""'),
            endings[repost],
        )
        for found, middle, evidence, repost in rows
    ]


class _ParquetWriter(_TableWriter):
    def __init__(self, stream: BinaryIO, columns: list[str], reader: PostReader) -> None:
        self._arrow = require("pyarrow", extra="parquet")
        super().__init__(stream, columns, reader)
        self._file: Any = None
        self._held: list[Any] = []
        self._held_bytes = 0

    def prepare(self, posts: list[Post]) -> tuple[list[Any], Render]:
        columns = zip(*self._rows(posts), strict=True)
        return list(map(self._array, columns, self._layout.schema.values())), result_batch

    def write(self, records: list[Any], results: Any) -> None:
        batch = self._arrow.record_batch(records + results.columns, schema=self._file.schema)
        self._held.append(batch)
        self._held_bytes += batch.nbytes
        if self._held_bytes > _ROW_GROUP_BYTES:
            self._write_row_group()

    def finish(self) -> None:
        super().finish()
        self._write_row_group()
        self._file.close()

    def close(self) -> None:
        # After a failure, the first error is the one to report.
        with suppress(OSError, self._arrow.ArrowException):
            if self._file:
                self._file.close()

    def _start(self, names: list[str]) -> None:
        types = ["string" if stated is None else stated for stated in self._layout.schema.values()]
        types += map(result_type, self._names)
        schema = self._arrow.schema(zip(names, types, strict=True))
        parquet = require("pyarrow.parquet", extra="parquet")
        self._file = parquet.ParquetWriter(self._stream, schema)

    def _array(self, values: Iterable[Any], stated: Any) -> Any:
        if stated is None:
            values = [None if value is None else self._valid(to_text(value)) for value in values]
        return self._arrow.array(values, "string" if stated is None else stated)

    def _write_row_group(self) -> None:
        if self._held:
            self._file.write_table(self._arrow.Table.from_batches(self._held))
            self._held, self._held_bytes = [], 0
