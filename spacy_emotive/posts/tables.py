"""Tables of separated values and workbooks, from the header down."""

import csv
import itertools
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, time
from typing import Any

from spacy_emotive.errors import EmotiveError
from spacy_emotive.extras import require
from spacy_emotive.wording import counted

from .columns import listed, plain_name
from .decoding import FAULT, fault_in
from .limits import MAX_RECORD_CHARS, TOO_LARGE
from .sources import Source
from .tally import BrokenRecord, Tally

HEADER_SEARCH_LINES = 50

_SEPARATORS = ",\t;|"
# A table of one column has no separator: a comma in it is part of the text.
_NO_SEPARATOR = "\x1f"
_LARGEST_EXACT_IN_EXCEL = 10**15

Rows = Iterator[tuple[int, list[str]]]


class NoHeader(Exception):
    """No row names a wanted column. `columns` is the row that looks most like a header."""

    def __init__(self, rows: Iterable[list[str]]) -> None:
        filled = ([cell.strip() for cell in row if cell.strip()] for row in rows)
        self.columns: list[str] = max(itertools.islice(filled, 20), key=len, default=[])


@dataclass
class Table:
    """Distinct column names, and rows of that many cells with their line numbers."""

    columns: list[str]
    rows: Rows


def read_separated(lines: Iterator[str], names: Collection[str], file: str, tally: Tally) -> Table:
    """Read from the first line that, split at a usual separator, has one of these plain names."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARS))
    above: list[str] = []
    for line in itertools.islice(lines, HEADER_SEARCH_LINES):
        if separator := _header_separator(line, names, is_first=not "".join(above).strip()):
            break
        above.append(line)
    else:
        raise NoHeader(max((_split(line, s) for s in _SEPARATORS), key=len) for line in above)
    _note_title(sum(bool(line.strip(_SEPARATORS + " \r\n")) for line in above), file, tally)
    spaced = line.count(separator + " ") == line.count(separator) > 0
    rows = _parse(itertools.chain([line], lines), len(above), separator, spaced, file, tally)
    _, header = next(rows, (0, []))
    if not header:
        raise EmotiveError(f"{file}, line {len(above) + 1}: the header cannot be read.")
    return _table(header, rows, file, tally)


def starts_a_table(lines: list[str], names: Collection[str]) -> bool:
    """Whether lines that could be plain posts have a header, and a row that fits under it."""
    lines = [line for line in lines[:HEADER_SEARCH_LINES] if line.strip()]
    for index, line in enumerate(lines):
        if separator := _header_separator(line, names, is_first=index == 0):
            rows = csv.reader(
                (line[:1000] for line in lines[index:]), delimiter=separator, skipinitialspace=True
            )
            width, *below = map(len, itertools.islice(rows, 5))
            if index == 0:
                return width in below or separator + " " not in line
            return width > 1 and bool(below) and set(below) == {width}
    return False


def _header_separator(line: str, names: Collection[str], *, is_first: bool) -> str | None:
    splits = {separator: _split(line, separator) for separator in _SEPARATORS}
    for separator, cells in sorted(splits.items(), key=lambda split: -len(split[1])):
        if _is_header(cells, names, is_first=is_first):
            return separator if len(cells) > 1 else _NO_SEPARATOR
    return None


def _is_header(cells: list[str], names: Collection[str], *, is_first: bool) -> bool:
    # Further down, "17,message,hello" is data under a header that we do not know.
    if not is_first and any(cell.strip().isdigit() for cell in cells):
        return False
    return any(plain_name(cell) in names for cell in cells if len(cell) < 200)


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), [])


def _note_title(lines: int, file: str, tally: Tally) -> None:
    if lines:
        tally.notes.append(f"{file}: passed over {counted(lines, 'line')} above the header.")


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
        return csv.reader(feed(), delimiter=separator, skipinitialspace=spaced, strict=True)

    reader = restart()
    width = 0
    while True:
        number += len(record)
        record.clear()
        problem = None
        try:
            cells = next(reader)
            if len(record) > 1 and separator == "\t" and _all_whole_rows(record, width):
                raise csv.Error
        except StopIteration:
            return
        except BrokenRecord as error:
            tally.add_broken(file, number + 1, error)
            return
        except csv.Error as error:
            reread.extendleft(reversed(record[1:]))
            del record[1:]
            reader = restart()
            # Many tables, tab-separated ones above all, are written with no quoting at all.
            cells = record[0].rstrip("\r\n").split(separator)
            if "field limit" in str(error):
                problem = f"{TOO_LARGE}, or a quote is never closed"
            elif len(cells) != width or (separator != "\t" and record[0].count('"') % 2):
                problem = "a quote is not closed, or one inside a quoted cell is not doubled"
        text = "".join(record)
        if FAULT in text:
            problem = fault_in(text)
        elif len(text) > MAX_RECORD_CHARS + 2:
            problem = TOO_LARGE
        if problem:
            tally.add_broken(file, number + 1, problem)
            if not width:
                return
        else:
            width = width or len(cells)
            yield number + 1, cells


def _all_whole_rows(lines: list[str], width: int) -> bool:
    return all(line.count("\t") == width - 1 for line in lines)


def _table(header: list[str], rows: Rows, file: str, tally: Tally) -> Table:
    columns: dict[str, None] = {}
    for place, cell in enumerate(header, 1):
        # R and pandas leave the first column, of row names, unnamed.
        name = cell.strip() or ("" if place == 1 else f"column_{place}")
        while name in columns:
            name = f"{name}_{place}"
        columns[name] = None
    return Table(list(columns), _fitted(rows, header, file, tally))


def _fitted(rows: Rows, header: list[str], file: str, tally: Tally) -> Rows:
    width = len(header)
    for line, cells in rows:
        # In a table of one column, a line of just "" is a row with no text, not an empty row.
        is_empty = not "".join(cells).strip() and (width > 1 or cells != [""])
        # Exports that were joined end to end repeat their header.
        if is_empty or (cells == header and width > 1):
            continue
        if len(cells) != width:
            if "".join(cells[width:]).strip():
                problem = f"{len(cells)} cells under a header of {width}; a text may lack quotes"
                tally.add_broken(file, line, problem)
                continue
            cells = cells[:width] + [""] * (width - len(cells))
        yield line, cells


def read_workbook(source: Source, names: Collection[str], sheet: str | None, tally: Tally) -> Table:
    """Read the sheet of that name, or else the first whose header has one of these plain names."""
    calamine = require("python_calamine", extra="excel", package="python-calamine")
    file = source.name
    try:
        source.stream.seek(0)
        book = calamine.CalamineWorkbook.from_filelike(source.stream)
        if sheet is not None and sheet not in book.sheet_names:
            raise EmotiveError(f"{file} has no sheet {sheet!r}, only {listed(book.sheet_names)}.")
        sheets = {
            title: book.get_sheet_by_name(title, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for title in (book.sheet_names if sheet is None else [sheet])
        }
    except calamine.CalamineError as error:
        raise EmotiveError(f"Cannot read {file} as a workbook: {error}.") from error
    starts = {title: _header_row(rows, names) for title, rows in sheets.items()}
    found = {title: start for title, start in starts.items() if start is not None}
    if not found:
        raise NoHeader(_cells(row) for rows in sheets.values() for row in rows)
    title, *others = found
    if others:
        tally.notes.append(f"{file}: read the sheet {title!r}, not {listed(others)} (see --sheet).")
    start, rows = found[title], sheets[title]
    _note_title(sum(any(_cells(row)) for row in rows[:start]), file, tally)
    if any(type(cell) is float and cell >= _LARGEST_EXACT_IN_EXCEL for row in rows for cell in row):
        tally.notes.append(
            f"{file}: Excel keeps 15 digits of a number, so long IDs that were not stored as "
            "text had lost their last digits before this."
        )
    numbered = enumerate(map(_cells, rows[start + 1 :]), start + 2)
    return _table(_cells(rows[start]), (row for row in numbered if any(row[1])), file, tally)


def _header_row(rows: list[list[Any]], names: Collection[str]) -> int | None:
    is_first = True
    for index, cells in enumerate(map(_cells, rows[:HEADER_SEARCH_LINES])):
        if _is_header(cells, names, is_first=is_first):
            return index
        is_first = is_first and not any(cells)
    return None


def _cells(row: list[Any]) -> list[str]:
    return list(map(_cell_text, row))


def _cell_text(value: Any) -> str:
    """A cell as it would be in a CSV file, so that both give one result."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, date | time) else str(value)
