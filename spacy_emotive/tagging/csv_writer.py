"""Tagged records as CSV or TSV."""

from functools import cache, partial
from itertools import groupby
from typing import BinaryIO

from spacy_emotive.posts import CsvFormatter, Post, PostReader
from spacy_emotive.util.wording import counted

from .writers import Render, Table, TableWriter, json_lines

_EVIDENCE = ("cues", "feelings")


class CsvWriter(TableWriter):
    def __init__(
        self, stream: BinaryIO, columns: list[str], reader: PostReader, separator: str, escape: bool
    ) -> None:
        super().__init__(stream, columns, reader)
        self._separator = separator
        self._formatter = CsvFormatter(escape=escape, separator=separator)

    def prepare(self, posts: list[Post]) -> tuple[list[bytes], Render]:
        # The empty last cell leaves a separator for the results to follow.
        lines = (self._formatter.line([*row, ""])[:-2] for row in self._rows(posts))
        records = [self._valid(line).encode() for line in lines]
        return records, partial(_render_csv, self._separator, self._formatter.escape)

    def write(self, records: list[bytes], results: list[bytes]) -> None:
        self._stream.write(b"".join(map(bytes.__add__, records, results)))
        self._stream.flush()

    def notes(self) -> list[str]:
        if not self._formatter.escaped:
            return super().notes()
        cells = counted(self._formatter.escaped, "cell")
        note = f"Escaped {cells} with a leading ' against spreadsheet formulas (see --no-escape)."
        return [*super().notes(), note]

    def _start(self, names: list[str]) -> None:
        self._stream.write(self._formatter.line(names).encode())


def _render_csv(separator: str, escape: bool, table: Table) -> list[bytes]:
    formatter = CsvFormatter(escape=escape, separator=separator)
    gap = separator.encode()

    @cache
    def names(*found: str) -> bytes:
        return formatter.line([found[0] if found else "", ",".join(found)])[:-2].encode()

    parts = [[names(*found) for found in table["emotions"]]]
    others = (column for column in table if column not in ("emotion", "emotions"))
    for is_evidence, columns in groupby(others, _EVIDENCE.__contains__):
        values = map(table.__getitem__, columns)
        if is_evidence:
            parts += ([b'"%b"' % x.replace(b'"', b'""') for x in json_lines(v)] for v in values)
        else:
            # JSON spells numbers and booleans as CSV does, and msgspec is far quicker than `csv`.
            rows = json_lines(list(zip(*values, strict=True)))
            parts.append([row[1:-1].replace(b"null", b"").replace(b",", gap) for row in rows])
    return [gap.join(row) + b"\r\n" for row in zip(*parts, strict=True)]
