"""Excel and OpenDocument workbooks, read as the same table in CSV would be."""

from collections.abc import Collection
from datetime import date, time
from typing import Any

from spacy_emotive.errors import EmotiveError
from spacy_emotive.util.extras import require

from .columns import listed
from .headers import HEADER_SEARCH_LINES, NoHeader, Table, is_header, make_table, note_title
from .sources import Source
from .tally import Tally

_LARGEST_EXACT_IN_EXCEL = 10**15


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
    note_title(sum(any(_cells(row)) for row in rows[:start]), file, tally)
    if any(type(cell) is float and cell >= _LARGEST_EXACT_IN_EXCEL for row in rows for cell in row):
        tally.notes.append(
            f"{file}: Excel keeps 15 digits of a number, so long IDs that were not stored as "
            "text had lost their last digits before this."
        )
    numbered = enumerate(map(_cells, rows[start + 1 :]), start + 2)
    return make_table(_cells(rows[start]), (row for row in numbered if any(row[1])), file, tally)


def _header_row(rows: list[list[Any]], names: Collection[str]) -> int | None:
    is_first = True
    for index, cells in enumerate(map(_cells, rows[:HEADER_SEARCH_LINES])):
        if is_header(cells, names, is_first=is_first):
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
