"""The sheet that a coder fills in: written blank, and read as it comes back."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike as OsPath
from pathlib import Path
from typing import NamedTuple

from spacy_emotive.analyzer import Analyzer
from spacy_emotive.errors import EmotiveError
from spacy_emotive.measures.coder_labels import KEY_COLUMN, coder_labels
from spacy_emotive.measures.gold import MAX_LISTED
from spacy_emotive.posts import CsvFormatter, Row, read_table
from spacy_emotive.text.surrogates import without_surrogates
from spacy_emotive.util.atomic import PathLike, replacing_file
from spacy_emotive.util.wording import suggestion

from .keys import Key

_LABELS_COLUMN = {"labels": ["label", "emotions", "emotion"]}
_UNNAMED_COLUMN = re.compile(r"column_\d+")
# Excel spills a cell of over 32,767 UTF-16 units into the next row, and an emoji takes two.
MAX_SHOWN_CHARACTERS = 16_000


class SheetRow(NamedTuple):
    """`labels` is empty for `none`, and None where the post was not coded."""

    line: int
    key: Key
    text: str
    labels: set[str] | None


@dataclass(frozen=True)
class Sheet:
    path: Path
    rows: list[SheetRow]
    notes: list[str]


def check_sheet_path(path: PathLike) -> None:
    """Raise unless a blank sheet can go there at no cost of anyone's coding."""
    path = Path(path)
    if path.suffix.lower() != ".csv":
        raise EmotiveError(f"Cannot write {path}: a sheet's name must end in .csv.")
    if path.is_file() and path.stat().st_size and not _is_blank_sheet(path):
        raise EmotiveError(
            f"{path} exists and is not a blank sheet, so it may hold someone's coding. "
            "Give the output another name."
        )


def _is_blank_sheet(path: Path) -> bool:
    try:
        rows = read_table(path, [KEY_COLUMN, "text", "labels"])
    except EmotiveError:
        return False
    return not any(row.cells["labels"] or any(row.others.values()) for row in rows)


def write_sheet(path: PathLike, rows: Iterable[tuple[Key, str]]) -> None:
    check_sheet_path(path)
    formatter = CsvFormatter()
    # Without the byte-order mark, Excel would garble every emoji.
    with replacing_file(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as stream:
        stream.write(formatter.line([KEY_COLUMN, "text", "labels"]))
        for key, text in rows:
            stream.write(without_surrogates(formatter.line([key.spelt(), _shown(text), ""])))


def _shown(text: str) -> str:
    text = text.replace("\0", " ")
    return text if len(text) <= MAX_SHOWN_CHARACTERS else f"{text[:MAX_SHOWN_CHARACTERS]}…"


def read_sheets(paths: Iterable[PathLike] | PathLike, analyzer: Analyzer) -> list[Sheet]:
    """One sheet for each coder, as CSV or a workbook."""
    files = [Path(paths)] if isinstance(paths, str | OsPath) else list(map(Path, paths))
    sheets = [_read_sheet(file, analyzer) for file in files]
    for number, file in enumerate(files):
        if any(map(file.samefile, files[:number])):
            raise EmotiveError(f"The sheet {file} is given twice. Give each coder's own copy once.")
    return sheets


def _read_sheet(path: Path, analyzer: Analyzer) -> Sheet:
    notes: list[str] = []
    try:
        table = read_table(path, _LABELS_COLUMN, [KEY_COLUMN, "text"], on_note=notes.append)
    except EmotiveError as error:
        # That option is for the posts' files.
        advice = "name that with --encoding", "save it as CSV UTF-8, or as a workbook"
        raise EmotiveError(str(error).replace(*advice)) from error
    if not any(row.cells[KEY_COLUMN] for row in table):
        raise EmotiveError(
            f"{path} has no keys in a column {KEY_COLUMN!r}, so it is not a sheet that "
            "`emotive sample` wrote. If the column was deleted, the same command and seed "
            "write it again."
        )
    names = analyzer.model.emotion_names
    cells = {row.cells["labels"] for row in table}
    readings = {cell: coder_labels(cell, names) for cell in cells}
    rows: dict[Key, SheetRow] = {}
    for row in table:
        labels = readings[row.cells["labels"]]
        if row.cells[KEY_COLUMN] or labels is not None:
            key = _key(row, path)
            read = SheetRow(row.line, key, row.cells["text"], labels)
            rows[key] = _one_of(rows.get(key, read), read, path)
    _refuse_unknown_labels(path, rows.values(), analyzer.labels, names)
    given = {label for row in rows.values() for label in row.labels or ()}
    if lacked := sorted(given.difference(analyzer.labels)):
        notes.append(f"{path}: left out {', '.join(lacked)}, which this model does not report.")
    notes += _labels_elsewhere(path, table, names)
    return Sheet(path, list(rows.values()), notes)


def _key(row: Row, path: Path) -> Key:
    if key := Key.parse(row.cells[KEY_COLUMN]):
        return key
    raise EmotiveError(
        f"{path}, line {row.line}: {row.cells[KEY_COLUMN][:60]!r} is not the key that `emotive "
        "sample` wrote. Copy it back from the blank sheet, or delete the row."
    )


def _one_of(earlier: SheetRow, later: SheetRow, path: Path) -> SheetRow:
    if None not in (earlier.labels, later.labels) and earlier.labels != later.labels:
        raise EmotiveError(
            f"{path}: lines {earlier.line} and {later.line} have the same key and other labels. "
            "Keep one of them, or give each coder's rows as a sheet of their own."
        )
    return later if earlier.labels is None else earlier


def _labels_elsewhere(path: Path, table: list[Row], names: Mapping[str, str]) -> Iterator[str]:
    """Some coders put a second emotion in the next cell, and some studies a second coder."""
    for column in table[0].others:
        lines = {row.others[column]: row.line for row in reversed(table)}
        read = ((line, coder_labels(cell, names)) for cell, line in lines.items())
        found = [line for line, labels in read if labels and labels <= set(names.values())]
        if found and _UNNAMED_COLUMN.fullmatch(column):
            raise EmotiveError(
                f"{path}, line {min(found)}: there are emotions in a column with no name. Move "
                "them into 'labels', with commas between them, or name that column 'notes'."
            )
        if found:
            yield f"{path}: the emotions in the column {column!r} are not read, only 'labels'."


def _refuse_unknown_labels(
    path: Path, rows: Iterable[SheetRow], labels: tuple[str, ...], names: Mapping[str, str]
) -> None:
    lines = defaultdict(list)
    for row in rows:
        for name in sorted((row.labels or set()).difference(names.values())):
            lines[name].append(row.line)
    faults = [
        f"  {name[:60]!r}{suggestion(name, names)}: line {first}"
        + (f" and {len(others):,} more" if others else "")
        for name, (first, *others) in list(lines.items())[:MAX_LISTED]
    ]
    if faults:
        advice = f"Use {', '.join(labels)} or none. Leave a cell empty to pass over its post."
        raise EmotiveError("\n".join([f"{path} has labels that the model lacks:", *faults, advice]))
