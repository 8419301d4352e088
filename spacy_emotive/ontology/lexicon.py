"""An ontology with its patterns expanded: all that the matcher needs, as plain data."""

import json
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

from spacy_emotive.data import COMPILED_ONTOLOGY

from .entries import Emotion, Entry, Statements


class Forms(NamedTuple):
    """An entry's phrases and conditions, each as normal words with spaces between."""

    listed: tuple[str, ...] = ()
    generated: tuple[str, ...] = ()
    follows: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()


@dataclass(frozen=True)
class Lexicon:
    """`forms` has one item for each of `statements.entries`."""

    statements: Statements
    forms: list[Forms] = field(default_factory=list)
    emoticons: list[str] = field(default_factory=list)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(emotion.name for emotion in self.statements.emotions)

    @cached_property
    def emotion_names(self) -> dict[str, str]:
        """The emotion that each name stands for, such as "joy" for "happiness"."""
        emotions = self.statements.emotions
        others = {other: emotion.name for emotion in emotions for other in emotion.other_names}
        return others | {label: label for label in self.labels}

    def of_kinds(self, *kinds: str) -> list[tuple[Entry, Forms]]:
        pairs = zip(self.statements.entries, self.forms, strict=True)
        return [pair for pair in pairs if pair[0].kind in kinds]

    def without_entries(self) -> "Lexicon":
        return Lexicon(replace(self.statements, entries=[]))

    def to_json(self) -> str:
        """One entry a line, so that a change shows in a diff."""
        header = vars(self.statements) | {"entries": None, "emoticons": self.emoticons}
        rows = [
            [_stated(entry), *forms]
            for entry, forms in zip(self.statements.entries, self.forms, strict=True)
        ]
        lines = (json.dumps(row, sort_keys=True, separators=(",", ":")) for row in [header, *rows])
        return "[" + ",\n".join(lines) + "]\n"

    @classmethod
    def from_json(cls, text: str | bytes) -> "Lexicon":
        header, *rows = json.loads(text)
        statements = Statements(
            language=header["language"],
            emotions=[Emotion(name, *map(tuple, rest)) for name, *rest in header["emotions"]],
            word_classes=_with_tuples(header["word_classes"]),
            irregular_verbs=_with_tuples(header["irregular_verbs"]),
            entries=[Entry(**_with_tuples(row[0])) for row in rows],
        )
        forms = [Forms(*map(tuple, row[1:])) for row in rows]
        return cls(statements, forms, header["emoticons"])


@cache
def bundled_lexicon() -> Lexicon:
    return Lexicon.from_json(COMPILED_ONTOLOGY.read_bytes())


def _stated(entry: Entry) -> dict[str, Any]:
    defaults = Entry._field_defaults
    return {name: value for name, value in entry._asdict().items() if value != defaults.get(name)}


def _with_tuples(values: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if type(value) is list else value for key, value in values.items()}
