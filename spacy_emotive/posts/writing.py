"""Values as JSON, with every digit kept, and as CSV that is safe to open in a spreadsheet."""

import csv
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from spacy_emotive.text.surrogates import without_surrogates
from spacy_emotive.util.atomic import PathLike, replacing_file

# Text that already has apostrophes before a formula gets one more, so that reading is exact.
_FORMULA = re.compile(r"'*+(?:[\t\r]|\s*+[=+\-@＝＋－＠])")
_NUMBER = re.compile(r"-[0-9]++(?:[.,][0-9]++)?(?:[eE][+-]?[0-9]++)?")
_ENCODER = msgspec.json.Encoder(enc_hook=str)


def to_json(value: Any) -> bytes:
    """One line of valid JSON in UTF-8. NaN becomes null."""
    try:
        return _ENCODER.encode(value)
    except UnicodeEncodeError:
        return _with_escapes(msgspec.to_builtins(value, enc_hook=str, str_keys=True))


def to_json_lines(values: list[Any]) -> list[bytes]:
    """`to_json` of each value, in one call."""
    try:
        return _ENCODER.encode_lines(values).split(b"\n")[:-1]
    except UnicodeEncodeError:
        return list(map(to_json, values))


def _with_escapes(value: Any) -> bytes:
    """Half an emoji has no form in UTF-8, but JSON can spell it as an escape."""
    if isinstance(value, dict):
        pairs = (_with_escapes(key) + b":" + _with_escapes(item) for key, item in value.items())
        return b"{" + b",".join(pairs) + b"}"
    if isinstance(value, list | tuple):
        return b"[" + b",".join(map(_with_escapes, value)) + b"]"
    return json.dumps(value).encode() if isinstance(value, str) else _ENCODER.encode(value)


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
