"""Reads a user's ontology file, as RDF or as a plain table."""

import re
import warnings
from pathlib import Path

from spacy_emotive.errors import EmotiveError, UnreadWarning
from spacy_emotive.posts import read_table
from spacy_emotive.posts.columns import listed
from spacy_emotive.util.atomic import PathLike
from spacy_emotive.util.faults import Faults
from spacy_emotive.util.wording import suggestion

from .entries import Statements
from .fields import (
    OTHER_HEADINGS,
    STATED_FIELDS,
    is_of_kind,
    make_emotion,
    make_entry,
    primary_language,
)
from .rdf import EMOTIVE, FORMATS, read_rdf

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")

_TEXT_COLUMN = {"term": ["text", "word", "phrase", "expression", "terms", "words"]}
# The semicolon of a face, as in ";)" or ";_;", separates nothing.
_ALIAS_SEPARATOR = re.compile(r"(?<=[^\W_]);|;(?=\s|[^\W_]{2})|(?<=[^\x00-\x7f]);(?=[^\x00-\x7f])")
_NOTES = re.compile(r"|notes?|comments?", re.IGNORECASE)
_SPREADSHEET_ERRORS = ("#NAME?", "#ERROR!", "#VALUE!", "#REF!")


def read_ontology(file: PathLike) -> Statements:
    path = Path(file)
    if not path.is_file():
        raise EmotiveError(f"{path}: no such ontology file.")
    if path.suffix.lower() in FORMATS:
        statements = read_rdf([path], str(path))
    elif path.suffix.lower() in TABLE_SUFFIXES:
        statements = _read_table(path)
    else:
        known = ", ".join([*FORMATS, *TABLE_SUFFIXES])
        raise EmotiveError(f"{path}: an ontology's name ends in one of {known}.")
    if statements == Statements(statements.language, statements.full_copy):
        hint = f" They belong to the namespace {EMOTIVE}." if path.suffix.lower() in FORMATS else ""
        raise EmotiveError(f"{path}: it states no term, modifier or emotion.{hint}")
    return statements


def _read_table(path: Path) -> Statements:
    optional = {name: OTHER_HEADINGS.get(name, []) for name in STATED_FIELDS if name != "text"}
    faults, statements = Faults(str(path)), Statements()
    rows = read_table(path, _TEXT_COLUMN, optional, on_note=_warn)
    for heading in rows[0].others if rows else ():
        if hint := suggestion(heading.lower(), STATED_FIELDS):
            raise EmotiveError(f"{path}: an entry has no {heading!r}{hint}.")
    filled = dict.fromkeys(heading for row in rows for heading, cell in row.others.items() if cell)
    if unread := [heading for heading in filled if not _NOTES.fullmatch(heading)]:
        fields = ", ".join(["term", *optional])
        _warn(f"{path}: passed over the columns {listed(unread)}. Those that count are {fields}.")
    for row in rows:
        with faults.about(f"line {row.line}, {row.cells['term']!r}"):
            if unread := _read_row(statements, dict(row.cells)):
                _warn(f"{path}, line {row.line}: passed over {listed(unread)}, as it is no entry.")
    faults.raise_any()
    return statements


def _warn(message: str) -> None:
    warnings.warn(message, UnreadWarning, stacklevel=2)


def _read_row(statements: Statements, cells: dict[str, str]) -> list[str]:
    """Returns the filled columns that mean nothing in a row of its kind."""
    cells["text"] = text = cells.pop("term")
    if text in _SPREADSHEET_ERRORS or cells["aliases"] in _SPREADSHEET_ERRORS:
        raise EmotiveError("a spreadsheet took it for a formula. Type ' before it")
    aliases = _ALIAS_SEPARATOR.split(cells["aliases"])
    if any(re.search(r"\w,\s*\w", alias) for alias in aliases):
        raise EmotiveError("put ; between its aliases. A phrase with a comma needs its own row")
    fields = {name: [cell] for name, cell in cells.items()} | {"aliases": aliases}
    if is_of_kind(fields, "emotion"):
        statements.emotions.append(make_emotion(fields))
    elif is_of_kind(fields, "language"):
        statements.language = primary_language(text)
    else:
        statements.entries.append(make_entry(fields))
        return []
    return [
        name for name, cell in cells.items() if cell and name not in ("text", "kind", "aliases")
    ]
