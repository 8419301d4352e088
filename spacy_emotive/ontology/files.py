"""Reads a user's ontology file, as RDF or as a plain table."""

import os
from pathlib import Path

from spacy_emotive.errors import EmotiveError
from spacy_emotive.faults import Faults
from spacy_emotive.labels import plain_label
from spacy_emotive.posts import read_table

from .entries import Emotion, Statements
from .fields import LISTS, OTHER_HEADINGS, STATED_FIELDS, make_entry
from .rdf import FORMATS, read_rdf

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")

_TEXT_COLUMN = {"term": ["text", "word", "phrase", "expression", "terms", "words"]}


def read_ontology(file: str | os.PathLike[str]) -> Statements:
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
    if not (statements.entries or statements.emotions):
        raise EmotiveError(
            f"{path}: it states no term, modifier or emotion. "
            "In RDF they belong to the namespace urn:spacy-emotive:ontology#."
        )
    return statements


def _read_table(path: Path) -> Statements:
    optional = {name: OTHER_HEADINGS.get(name, []) for name in STATED_FIELDS if name != "text"}
    faults, statements = Faults(str(path)), Statements()
    for row in read_table(path, _TEXT_COLUMN, optional):
        cells = dict(row.cells)
        cells["text"] = text = cells.pop("term")
        fields = {
            name: cell.split(";") if name in LISTS or name == "aliases" else [cell]
            for name, cell in cells.items()
        }
        with faults.about(f"line {row.line}, {text!r}"):
            if cells["kind"].lower() == "emotion":
                other_names = tuple(map(plain_label, filter(str.strip, fields["aliases"])))
                statements.emotions.append(Emotion(plain_label(text), other_names))
            elif cells["kind"].lower() == "language":
                statements.language = text
            else:
                statements.entries.append(make_entry(fields))
    faults.raise_any()
    return statements
