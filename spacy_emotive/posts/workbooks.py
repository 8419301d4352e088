"""Excel and OpenDocument workbooks, read as the same table in CSV would be."""

import re
import zipfile
from collections.abc import Collection
from datetime import date, time
from decimal import Decimal
from typing import Any

from spacy_emotive.errors import EmotiveError
from spacy_emotive.util.extras import require
from spacy_emotive.util.wording import counted

from .columns import listed
from .headers import HEADER_SEARCH_LINES, NoHeader, Table, find_header, make_table, note_title
from .sources import Source
from .tally import Tally

_LARGEST_EXACT_IN_EXCEL = 10**15
# An empty cell takes about 50 bytes.
_MAX_EMPTY_CELLS = 5_000_000
_CELLS_FOR_EACH_FILLED = 20
_SHEET_PART = re.compile(r"worksheets/[^/]+\.xml$")
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)><(?!/)')
_LONGEST_CELL_TAG = 200


def read_workbook(source: Source, names: Collection[str], sheet: str | None, tally: Tally) -> Table:
    """Read the sheet of that name, or else the first whose header has one of these plain names."""
    calamine = require("python_calamine", extra="excel", package="python-calamine")
    file = source.name
    try:
        _refuse_stray_cells(source)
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
    except (calamine.CalamineError, *source.errors) as error:
        raise EmotiveError(f"Cannot read {file} as a workbook: {error}.") from error
    firsts = {
        title: list(map(_cells, rows[:HEADER_SEARCH_LINES])) for title, rows in sheets.items()
    }
    starts = {title: find_header(rows, names) for title, rows in firsts.items()}
    found = {title: start for title, start in starts.items() if start is not None}
    if not found:
        raise NoHeader(row for rows in firsts.values() for row in rows)
    title, *others = found
    if others:
        tally.notes.append(f"{file}: read the sheet {title!r}, not {listed(others)} (see --sheet).")
    start, rows = found[title], sheets[title]
    note_title(firsts[title][:start], file, tally)
    if any(type(cell) is float and cell >= _LARGEST_EXACT_IN_EXCEL for row in rows for cell in row):
        tally.notes.append(
            f"{file}: Excel keeps 15 digits of a number, so long IDs that were not stored as "
            "text had lost their last digits before this."
        )
    numbered = enumerate(map(_cells, rows[start + 1 :]), start + 2)
    filled = (row for row in numbered if any(row[1]))
    table = make_table(firsts[title][start], filled, file, tally, pad=True)
    table.last_line = len(rows)
    return table


def _refuse_stray_cells(source: Source) -> None:
    """calamine holds every cell up to the last that is filled, so one far off costs gigabytes."""
    if not zipfile.is_zipfile(source.stream):
        return
    archive = zipfile.ZipFile(source.stream)
    for name in filter(_SHEET_PART.search, archive.namelist()):
        filled, last_row, last_column = 0, 0, b""
        with archive.open(name) as part:
            rest = b""
            while block := part.read(1 << 20):
                # A block may end inside a cell. To count a few twice does no harm.
                text, rest = rest + block, block[-_LONGEST_CELL_TAG:]
                if cells := _FILLED_CELL.findall(text):
                    filled += len(cells)
                    last_row = max(last_row, int(cells[-1][1]))
                    letters = {last_column, *(column for column, _ in cells)}
                    last_column = max(letters, key=_column_number)
        if (
            last_row * _column_number(last_column)
            > _MAX_EMPTY_CELLS + _CELLS_FOR_EACH_FILLED * filled
        ):
            raise EmotiveError(
                f"{source.name}: a sheet reaches to cell {last_column.decode()}{last_row}, but has "
                f"only {counted(filled, 'filled cell')}. Delete the stray ones, or save it as CSV."
            )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


def _cells(row: list[Any]) -> list[str]:
    return list(map(_cell_text, row))


def _cell_text(value: Any) -> str:
    """A cell as it would be in a CSV file, so that both give one result."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer():
        return str(int(Decimal(str(value))))
    return value.isoformat() if isinstance(value, date | time) else str(value)
