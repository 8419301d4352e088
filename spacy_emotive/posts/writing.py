"""Values as JSON, with every digit kept, and as CSV that is safe to open in a spreadsheet."""

import csv
import json
import re
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import msgspec

from spacy_emotive.text.surrogates import without_surrogates
from spacy_emotive.util.atomic import PathLike, replacing_file

# Text that already has apostrophes before a formula gets one more, so that reading is exact.
_FORMULA = re.compile(r"'*+(?:[\t\r]|\s*+[=+\-@＝＋－＠])")
_NUMBER = re.compile(r"-[0-9]++(?:[.,][0-9]++)?(?:[eE][+-]?[0-9]++)?")
_encode = json.JSONEncoder(
    ensure_ascii=False,
    check_circular=False,
    separators=(",", ":"),
    default=partial(msgspec.to_builtins, enc_hook=str),
).encode


def to_json(value: Any) -> bytes:
    """One line of valid JSON in UTF-8. NaN becomes null, and half an emoji an escape."""
    text = _encode(value)
    if "NaN" in text or "Infinity" in text:
        text = _encode(json.loads(text, parse_constant=lambda _: None))
    return text.encode("utf-8", "backslashreplace")


def to_text(value: Any) -> str:
    """A value for a column of text: a string as it is, and anything else as JSON spells it."""
    if isinstance(value, str):
        return value
    text = to_json(value).decode()
    return "" if text == "null" else text.strip('"')


class CsvFormatter:
    """Turns rows into lines of CSV, and counts the cells that it escapes against formulas."""

    def __init__(self, *, escape: bool = True, separator: str = ",") -> None:
        self.escape = escape
        self.escaped = 0
        self._write_row = csv.writer(_Echo(), delimiter=separator).writerow

    def line(self, row: Iterable[Any]) -> str:
        """One row, with its line end. None is an empty cell, and a list or dict is JSON."""
        return self._write_row(map(self._cell, row))

    def _cell(self, value: Any) -> str:
        text = value if type(value) is str else to_text(_plain(value))
        if self.escape and _FORMULA.match(text) and not _NUMBER.fullmatch(text):
            self.escaped += 1
            return "'" + text
        return text


class _Echo:
    """Makes csv.writer return each line instead of storing it."""

    write = staticmethod(str)


def _plain(value: Any) -> Any:
    is_numpy_scalar = getattr(value, "shape", None) == ()
    return value.item() if is_numpy_scalar else value


def unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_table(path: PathLike, header: Sequence[str], rows: Iterable[Iterable[Any]]) -> None:
    """Write a CSV file in UTF-8, whole or not at all."""
    formatter = CsvFormatter()
    with replacing_file(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        stream.write(formatter.line(header))
        stream.writelines(without_surrogates(formatter.line(row)) for row in rows)
