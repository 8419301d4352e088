"""The records of one file, whatever its format."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from spacy_emotive.errors import EmotiveError
from spacy_emotive.util.extras import require

from . import columns, qualtrics, twitter
from .decoding import decode, fault_in, read_head, split_lines
from .headers import NoHeader, Table
from .json_input import looks_like_json, read_json
from .read_options import InputFormat, ReadOptions
from .separated import read_separated, starts_a_table
from .sources import Source
from .tally import BrokenRecord, Tally
from .unpacking import holds_posts
from .workbooks import read_workbook
from .writing import unescape

_FORMATS = dict.fromkeys((".csv", ".tsv", ".tab"), InputFormat.CSV)
_FORMATS |= dict.fromkeys((".json", ".jsonl", ".ndjson", ".js"), InputFormat.JSON)
_NEVER_TEXT = (".parquet", ".xlsx")
_PARQUET_BATCH_BYTES = 1 << 20

# Column names with their Arrow types, which are None for text.
Schema = dict[str, Any]


@dataclass
class Records:
    """Records with their line numbers. JSON has no `schema`; an empty file has an empty one.

    settings: the `ReadOptions` that the file itself states.
    last_line: known in advance for workbooks and Parquet, which are not read from start to end.
    """

    items: Iterable[tuple[int, Any]]
    schema: Schema | None
    settings: dict[str, Any] = field(default_factory=dict)
    last_line: int | None = None


def read_records(source: Source, options: ReadOptions, tally: Tally) -> Records:
    given = options.text_column
    names = {columns.plain_name(given)} if given else qualtrics.NAMES.union(*columns.TEXT)
    try:
        if source.kind == "parquet":
            return _read_parquet(source, tally)
        if source.kind == "workbook":
            return _from_table(read_workbook(source, names, options.sheet, tally), options)
        return _read_text(source, names, options, tally)
    except NoHeader as error:
        raise columns.missing(error.columns, given, role="text", file=source.name) from None
    except BrokenRecord as error:
        raise EmotiveError(f"Cannot read {source.name}: {error}.") from error


def _read_text(source: Source, names: set[str], options: ReadOptions, tally: Tally) -> Records:
    file = source.name
    if source.suffix in _NEVER_TEXT and not options.input_format:
        raise EmotiveError(f"{file} is damaged, or is not really a {source.suffix} file.")
    head, blocks = read_head(decode(source, options.encoding, tally), file)
    if not head:
        tally.notes.append(f"{file} is empty.")
        return Records([], {})
    ready = list(io.StringIO(head, newline=""))
    form = options.input_format or _FORMATS.get(source.suffix)
    if form is None:
        if looks_like_json(head):
            form = InputFormat.JSON
        elif options.text_column or starts_a_table(ready, names):
            form = InputFormat.CSV
        elif source.suffix != ".txt":
            tally.notes.append(f"{file}: read as plain text, one post a line (see --input-format).")
    if form == InputFormat.JSON:
        is_list_of_posts = partial(holds_posts, options.text_column)
        items = read_json(head, blocks, is_list_of_posts, partial(tally.add_broken, file))
        is_archive = twitter.ARCHIVE_START.match(head)
        return Records(twitter.with_long_posts(items, source) if is_archive else items, None)
    if form == InputFormat.CSV:
        table = read_separated(split_lines(blocks), len(ready), names, file, tally, pad=False)
        return _from_table(table, options)
    return Records(_plain_lines(split_lines(blocks), file, tally), {"text": None})


def _plain_lines(lines: Iterable[str], file: str, tally: Tally) -> Iterator[tuple[int, Any]]:
    """A blank line stays, as a post with no text, unless only blank lines follow."""
    number = last_filled = 0
    try:
        for number, line in enumerate(lines, 1):
            if line.isspace():
                continue
            for blank in range(last_filled + 1, number):
                yield blank, {"text": ""}
            last_filled = number
            if problem := fault_in(line):
                tally.add_broken(file, number, problem)
            else:
                yield number, {"text": line.rstrip("\r\n")}
    except BrokenRecord as error:
        tally.add_broken(file, number + 1, error)


def _from_table(table: Table, options: ReadOptions) -> Records:
    stated = qualtrics.take_extra_headers(table)
    if options.text_column or columns.candidates(table.columns, columns.TEXT):
        stated.pop("text_column", None)
    names, rows = table.columns, table.rows
    is_our_output = "cues" in names and "is_repost" in names
    if is_our_output:
        rows = ((line, list(map(unescape, cells))) for line, cells in rows)
    items = ((line, dict(zip(names, cells, strict=True))) for line, cells in rows)
    return Records(items, dict.fromkeys(names), stated, table.last_line)


class ArrowValue(str):
    """The text of a value that Python has no form for, such as a date in the year 11476."""

    scalar: Any


def _rows_of(batch: Any) -> list[dict[str, Any]]:
    try:
        return batch.to_pylist()
    except (OverflowError, ValueError):
        values = zip(*(map(_python_value, column) for column in batch.columns), strict=True)
        return [dict(zip(batch.schema.names, row, strict=True)) for row in values]


def _python_value(scalar: Any) -> Any:
    try:
        return scalar.as_py()
    except (OverflowError, ValueError):
        from pyarrow import array

        value = ArrowValue(array([scalar]).to_string(skip_new_lines=True)[1:-1])
        value.scalar = scalar
        return value


def _read_parquet(source: Source, tally: Tally) -> Records:
    arrow = require("pyarrow", extra="parquet")
    parquet = require("pyarrow.parquet", extra="parquet")
    errors = (arrow.ArrowException, OSError, ValueError)

    def rows() -> Iterator[Any]:
        try:
            # A group at a time, since Arrow otherwise reads far ahead.
            for group in range(file.num_row_groups):
                stated = file.metadata.row_group(group)
                row_bytes = 1000 + stated.total_byte_size // max(1, stated.num_rows)
                size = 1 + _PARQUET_BATCH_BYTES // row_bytes
                for batch in file.iter_batches(size, [group], use_threads=False):
                    tally.bytes_read += batch.nbytes
                    yield from _rows_of(batch)
        except errors as error:
            raise EmotiveError(f"Cannot read {source.name} as Parquet: {error}") from error

    try:
        file = parquet.ParquetFile(source.stream, buffer_size=1 << 20, pre_buffer=False)
    except errors as error:
        raise EmotiveError(f"Cannot read {source.name} as Parquet: {error}") from error
    schema = {column.name: column.type for column in file.schema_arrow}
    if len(schema) < len(file.schema_arrow):
        raise EmotiveError(f"{source.name} has two columns of one name. Rename one of them.")
    return Records(enumerate(rows(), 1), schema, last_line=file.metadata.num_rows)
