"""What separated values and workbooks share: a header, and rows that fit under it."""

import itertools
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from spacy_emotive.util.wording import counted

from . import columns
from .columns import plain_name
from .tally import Tally

HEADER_SEARCH_LINES = 50

Rows = Iterator[tuple[int, list[str]]]

_USUAL_NAMES = set().union(*columns.TEXT, *columns.TIME, *columns.LABELS, *columns.ID)
_USUAL_NAMES |= {"lang", "language", "user", "username", "author", "name", "url", "likes", "score"}
_LINK_OR_DATE = re.compile(r"://|\d[-/:]\d\d?[-/:]\d")
_ROWS_COMPARED = 10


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
    last_line: int | None = None


def find_header(rows: Sequence[list[str]], names: Collection[str]) -> int | None:
    """Which of a table's first rows is its header, with one of these plain names.

    Such a name alone is not enough: a title may be "Tweets", and a cell of data "comment".
    """
    best, best_merit = None, (False, 0)
    for index, cells in enumerate(rows):
        if not any(plain_name(cell) in names for cell in cells if len(cell) < 200):
            continue
        below = [row for row in rows[index + 1 :] if _width(row) and row != cells][:_ROWS_COMPARED]
        if _is_title(cells, below) or _is_data(cells, rows[:index], below, names):
            continue
        merit = (heads(cells, below), _width(cells))
        if best is None or (merit[0] and merit > best_merit):
            best, best_merit = index, merit
    return best


def heads(cells: list[str], below: list[list[str]]) -> bool:
    """Whether a row is plainly a header, and no sentence with commas in it."""
    fitting = sum(len(row) == len(cells) or len(cells) == 1 for row in below)
    return 2 * fitting >= len(below) and (_usual_names(cells) > 1 or not _is_prose(cells))


def _is_title(cells: list[str], below: list[list[str]]) -> bool:
    """One cell above a wider table. The commas of a single column of posts are less regular."""
    if _width(cells) > 1 or len(below) < 2 or len({len(row) for row in below}) > 1:
        return False
    return all(_width(row) > 1 and not _is_prose(row) for row in below)


def _is_data(
    cells: list[str], above: Sequence[list[str]], below: list[list[str]], names: Collection[str]
) -> bool:
    """As in "17,message,hello", under a header that we do not know or under none."""
    has_rows_above = any(map(_width, above))
    if any(cell.strip().isdigit() for cell in (cells if has_rows_above else cells[:1])):
        return True
    if _width(cells) == 1:
        return any(_width(row) > 1 and not _is_prose(row) for row in above[-1:])
    if _usual_names(cells, names) > 1:
        return False
    named = {(place, cell) for place, cell in enumerate(cells) if plain_name(cell) in names}
    recurs = any(pair in named for row in below for pair in enumerate(row))
    has_header = any(_width(row) >= _width(cells) and not _is_prose(row) for row in above[-1:])
    return recurs or has_header or any(_LINK_OR_DATE.search(cell) for cell in cells)


def _usual_names(cells: list[str], others: Collection[str] = ()) -> int:
    names = {plain_name(cell) for cell in cells if len(cell) < 200}
    return sum(name in _USUAL_NAMES or name in others for name in names)


def _is_prose(cells: list[str]) -> bool:
    return len(cells) > 1 and cells[1].startswith(" ")


def _width(cells: list[str]) -> int:
    """Up to the last cell that is filled: a spreadsheet pads a title with empty ones."""
    return max((place for place, cell in enumerate(cells, 1) if cell.strip()), default=0)


def note_title(above: Iterable[list[str]], file: str, tally: Tally) -> None:
    if lines := sum(1 for row in above if _width(row)):
        tally.notes.append(f"{file}: passed over {counted(lines, 'line')} above the header.")


def make_table(header: list[str], rows: Rows, file: str, tally: Tally, *, pad: bool) -> Table:
    """With `pad`, a row may leave out its last cells, as people do in a table that they type."""
    names: dict[str, None] = {}
    for place, cell in enumerate(header, 1):
        # R and pandas leave the first column, of row names, unnamed.
        name = cell.strip() or ("" if place == 1 else f"column_{place}")
        while name in names:
            name = f"{name}_{place}"
        names[name] = None
    return Table(list(names), _fitted(rows, header, 0 if pad else _width(header), file, tally))


def _fitted(rows: Rows, header: list[str], least: int, file: str, tally: Tally) -> Rows:
    width = len(header)
    for line, cells in rows:
        # In a table of one column, a line of just "" is a row with no text, not an empty row.
        is_empty = not "".join(cells).strip() and (width > 1 or cells != [""])
        # Exports that were joined end to end repeat their header.
        if is_empty or (cells == header and width > 1):
            continue
        if len(cells) != width:
            if len(cells) < least or "".join(cells[width:]).strip():
                cause = "line break" if len(cells) < least else "separator"
                problem = f"{counted(len(cells), 'cell')} under a header of {width}"
                tally.add_broken(file, line, f"{problem}; a text with a {cause} may lack quotes")
                continue
            cells = cells[:width] + [""] * (width - len(cells))
        yield line, cells
