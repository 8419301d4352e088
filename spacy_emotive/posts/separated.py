"""Tables of separated values, such as CSV, from the header down."""

import csv
import itertools
from collections import deque
from collections.abc import Collection, Iterator
from typing import NamedTuple

from spacy_emotive.errors import EmotiveError

from .columns import TEXT, plain_name
from .decoding import fault_in
from .headers import (
    HEADER_SEARCH_LINES,
    NoHeader,
    Rows,
    Table,
    find_header,
    heads,
    make_table,
    note_title,
)
from .tally import MAX_RECORD_CHARS, TOO_LARGE, BrokenRecord, Tally

_STRAY_QUOTE = "a quote is not closed, or one inside a quoted cell is not doubled"
_TOO_LARGE_OR_OPEN = f"{TOO_LARGE}, or a quote is never closed"
_SEPARATORS = ",\t;|"
# A table of one column has no separator: a comma in it is part of the text.
_NO_SEPARATOR = "\x1f"


def read_separated(
    lines: Iterator[str], ready: int, names: Collection[str], file: str, tally: Tally, *, pad: bool
) -> Table:
    """Read from the header, which has one of these plain names.

    `ready` lines have arrived. If the header is among them, a pipe is not kept waiting for more.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARS))
    first = list(itertools.islice(lines, min(ready, HEADER_SEARCH_LINES)))
    if not (start := _find_start(first, names)):
        first += itertools.islice(lines, HEADER_SEARCH_LINES - len(first))
        start = _find_start(first, names)
    if not start:
        tables = ([cells for _, cells in _first_rows(first, s)] for s in _SEPARATORS)
        raise NoHeader(max(tables, key=lambda rows: len(NoHeader(rows).columns)))
    note_title(start.above, file, tally)
    line = first[start.line]
    separator = start.separator if len(start.header) > 1 else _NO_SEPARATOR
    spaced = line.count(separator + " ") == line.count(separator) > 0
    lines = itertools.chain(first[start.line :], lines)
    rows = _parse(lines, start.line, separator, spaced, file, tally)
    _, header = next(rows, (0, []))
    if not header:
        raise EmotiveError(f"{file}, line {start.line + 1}: the header cannot be read.")
    return make_table(header, rows, file, tally, pad=pad)


def starts_a_table(lines: list[str], names: Collection[str]) -> bool:
    """Whether lines that could be plain posts have a header, and rows that fit under it."""
    start = _find_start(lines[:HEADER_SEARCH_LINES], names)
    if not start:
        return False
    is_first = not any(start.above)
    if len(start.header) == 1:
        # "Review" may as well be a post.
        return is_first and plain_name(start.header[0]) not in TEXT[-1]
    return heads(start.header, start.below) and (is_first or bool(start.below))


class _Start(NamedTuple):
    separator: str
    line: int
    above: list[list[str]]
    header: list[str]
    below: list[list[str]]


def _find_start(lines: list[str], names: Collection[str]) -> _Start | None:
    starts = []
    for separator in _SEPARATORS:
        numbered = _first_rows(lines, separator)
        rows = [cells for _, cells in numbered]
        if (index := find_header(rows, names)) is not None:
            below = [row for row in rows[index + 1 :] if row]
            starts.append(_Start(separator, numbered[index][0], rows[:index], rows[index], below))
    widest = max(starts, key=lambda start: len(start.header), default=None)
    # One name is a header only if no separator shows it to be the title of a wider table.
    is_title = widest and len(widest.header) == 1 and len(starts) < len(_SEPARATORS)
    return None if is_title else widest


def _first_rows(lines: list[str], separator: str) -> list[tuple[int, list[str]]]:
    """Rows, each with the number of lines before it."""
    reader = csv.reader((line[:100_000] for line in lines), delimiter=separator)
    rows, before = [], 0
    for cells in reader:
        rows.append((before, cells))
        before = reader.line_num
    return rows


def _parse(
    lines: Iterator[str], number: int, separator: str, spaced: bool, file: str, tally: Tally
) -> Rows:
    """Rows, header first. A stray quote costs its own line only: those it swallowed are reread."""
    record: list[str] = []
    reread: deque[str] = deque()

    def feed() -> Iterator[str]:
        while line := reread.popleft() if reread else next(lines, ""):
            record.append(line)
            yield line

    def restart() -> Iterator[list[str]]:
        quote = '"' if quoting else None
        return csv.reader(
            feed(), delimiter=separator, skipinitialspace=spaced, strict=True, quotechar=quote
        )

    quoting = True
    reader = restart()
    width = 0
    while True:
        number += len(record)
        record.clear()
        try:
            cells = next(reader)
            if len(record) > 1 and _has_no_quoting(record, separator, width):
                raise csv.Error
            problem = fault_in("".join(record))
        except StopIteration:
            return
        except BrokenRecord as error:
            tally.add_broken(file, number + 1, error)
            return
        except csv.Error as error:
            # The first quote that does not fit shows that the file was written with none.
            if quoting and _has_no_quoting(record[:1], separator, width) and '"' in record[0]:
                reread.extendleft(reversed(record))
                record.clear()
                quoting = False
                reader = restart()
                continue
            reread.extendleft(reversed(record[1:]))
            del record[1:]
            reader = restart()
            problem = _TOO_LARGE_OR_OPEN if "field limit" in str(error) else _STRAY_QUOTE
        if problem:
            tally.add_broken(file, number + 1, problem)
            if not width:
                return
        else:
            width = width or len(cells)
            yield number + 1, cells


def _has_no_quoting(lines: list[str], separator: str, width: int) -> bool:
    """Whether each line is a whole row, in a kind of table that is often written without quotes."""
    return separator in "\t|" and all(line.count(separator) == width - 1 for line in lines)
