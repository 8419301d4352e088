"""Tables of separated values, such as CSV, from the header down."""

import csv
import itertools
from collections import deque
from collections.abc import Collection, Iterator

from spacy_emotive.errors import EmotiveError

from .decoding import FAULT, fault_in
from .headers import HEADER_SEARCH_LINES, NoHeader, Rows, Table, is_header, make_table, note_title
from .tally import MAX_RECORD_CHARS, TOO_LARGE, BrokenRecord, Tally

_SEPARATORS = ",\t;|"
# A table of one column has no separator: a comma in it is part of the text.
_NO_SEPARATOR = "\x1f"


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
    note_title(sum(bool(line.strip(_SEPARATORS + " \r\n")) for line in above), file, tally)
    spaced = line.count(separator + " ") == line.count(separator) > 0
    rows = _parse(itertools.chain([line], lines), len(above), separator, spaced, file, tally)
    _, header = next(rows, (0, []))
    if not header:
        raise EmotiveError(f"{file}, line {len(above) + 1}: the header cannot be read.")
    return make_table(header, rows, file, tally)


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
        if is_header(cells, names, is_first=is_first):
            return separator if len(cells) > 1 else _NO_SEPARATOR
    return None


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), [])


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
