"""What separated values and workbooks share: a header, and rows that fit under it."""

import itertools
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from spacy_emotive.util.wording import counted

from .columns import plain_name
from .tally import Tally

HEADER_SEARCH_LINES = 50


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


def is_header(cells: list[str], names: Collection[str], *, is_first: bool) -> bool:
    # Further down, "17,message,hello" is data under a header that we do not know.
    if not is_first and any(cell.strip().isdigit() for cell in cells):
        return False
    return any(plain_name(cell) in names for cell in cells if len(cell) < 200)


def note_title(lines: int, file: str, tally: Tally) -> None:
    if lines:
        tally.notes.append(f"{file}: passed over {counted(lines, 'line')} above the header.")


def make_table(header: list[str], rows: Rows, file: str, tally: Tally) -> Table:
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
