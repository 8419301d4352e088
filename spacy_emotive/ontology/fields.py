"""Checks the fields of an entry as a file or a caller gives them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from spacy_emotive.errors import EmotiveError
from spacy_emotive.util.label_names import plain_label
from spacy_emotive.util.wording import suggestion

from . import entries
from .entries import Emotion, Entry

FLAGS = ("slang", "optional", "interjection", "far", "removed")
LISTS: dict[str, Sequence[str]] = {
    "inflections": entries.INFLECTIONS,
    "parts_of_speech": tuple(entries.ARK_TAGS),
    "positions": entries.POSITIONS,
}
STATED_FIELDS = tuple(name for name in Entry._fields if name not in ("custom", "source"))

OTHER_HEADINGS = {
    "kind": ["type"],
    "emotion": ["label", "category"],
    "aliases": ["alias"],
    "inflections": ["inflection"],
    "parts_of_speech": ["part_of_speech", "pos"],
    "positions": ["position"],
    "removed": ["remove"],
}

_FIELD_OF_HEADING = {other: name for name, others in OTHER_HEADINGS.items() for other in others}
_FIELDS_OF_KIND = {
    entries.TERM: {"emotion", "strength", "parts_of_speech", "follows", "optional", "interjection"},
    entries.BLOCKER: {"parts_of_speech", "follows"},
    entries.INTENSIFIER: {"boost", "positions", "far"},
    entries.NEGATOR: {"positions", "far", "follows", "unless"},
    entries.CONJUNCTION: {"relation"},
    entries.HASHTAG_WORD: {"far"},
}
_FIELDS_OF_ALL = {"kind", "text", "aliases", "inflections", "slang", "removed"}
_YES, _NO = ("true", "yes", "y", "1", "x"), ("false", "no", "n", "0")
_SHORT_NAMES = {"adj": "adjective", "adv": "adverb", "intj": "exclamation"}
_MAX_BOOST = 4
_LANGUAGE_CODE = re.compile(r"[a-zA-Z]{2,3}(?:[-_]\w+)*")

# The values of each field, as strings.
Fields = Mapping[str, Sequence[str]]


def primary_language(code: str) -> str:
    """The first part of a language code, as spaCy has it: en for en-GB."""
    if not _LANGUAGE_CODE.fullmatch(code):
        raise EmotiveError(f"the language is {code!r}, not a code such as en or pt-BR")
    return re.split("[-_]", code)[0].lower()


def is_of_kind(fields: Fields, kind: str) -> bool:
    return [value.lower() for value in fields.get("kind", ())] == [kind]


def make_emotion(fields: Fields) -> Emotion:
    """A new emotion, or more names for a known one."""
    other_names = filter(str.strip, fields.get("aliases", ()))
    return Emotion(plain_label("".join(fields["text"])), tuple(map(plain_label, other_names)))


def make_entry(fields: Fields) -> Entry:
    """An Entry from the values of its fields, as strings. A field with no value is left out."""
    values: dict[str, Any] = {}
    for heading, given in fields.items():
        name = _FIELD_OF_HEADING.get(heading, heading)
        if name not in STATED_FIELDS:
            raise EmotiveError(f"an entry has no {name}{suggestion(name, STATED_FIELDS)}")
        if stated := sorted(set(map(_as_it_looks, given)) - {""}):
            values[name] = _parse(name, stated)
    if "text" not in values:
        raise EmotiveError("it has no text")
    entry = Entry(values.pop("kind", entries.TERM), **values)
    if entry.removed:
        spellings: dict[str, Any] = {"aliases": entry.aliases, "inflections": entry.inflections}
        return Entry(entry.kind, entry.text, **spellings, removed=True)
    allowed = _FIELDS_OF_ALL | _FIELDS_OF_KIND.get(entry.kind, set())
    if misplaced := [name for name, value in values.items() if value and name not in allowed]:
        raise EmotiveError(f"an entry of kind {entry.kind} takes no {misplaced[0]}")
    if entry.kind == entries.TERM and not entry.emotion:
        raise EmotiveError("it has no emotion")
    if entry.kind == entries.TERM and not entry.strength:
        return entry._replace(strength=float(entries.DEFAULT_STRENGTH))
    if entry.kind == entries.INTENSIFIER and not entry.boost:
        return entry._replace(boost=1.0)
    return entry


def _as_it_looks(value: str) -> str:
    """Spellings that look the same are one, so that a change finds the entry that it means."""
    return " ".join(unicodedata.normalize("NFC", value).replace("\0", " ").split())


def _parse(name: str, stated: list[str]) -> Any:
    if name == "aliases":
        return tuple(stated)
    if name in LISTS:
        items = (item.strip() for value in stated for item in re.split("[;,]", value))
        return tuple(sorted({_one_of(name, item, LISTS[name]) for item in items if item}))
    if len(stated) > 1:
        raise EmotiveError(f"it has more than one {name}: {', '.join(stated)}")
    value = stated[0]
    if name in FLAGS:
        return _one_of(name, value, _YES + _NO) in _YES
    if name == "kind":
        return _one_of(name, value, entries.KINDS)
    if name == "relation":
        return _one_of(name, value, entries.RELATIONS)
    if name == "strength":
        return _number(name, value, entries.MIN_STRENGTH, entries.MAX_STRENGTH)
    if name == "boost":
        return _number(name, value, -_MAX_BOOST, _MAX_BOOST)
    return value


def _one_of(name: str, value: str, allowed: Sequence[str]) -> str:
    plain = re.sub("[ -]", "_", value.lower())
    plain = _SHORT_NAMES.get(plain, plain)
    if plain not in allowed:
        raise EmotiveError(
            f"{name} is {value!r}{suggestion(plain, allowed)}, not one of: {', '.join(allowed)}"
        )
    return plain


def _number(name: str, value: str, low: int, high: int) -> float:
    try:
        number = float(value.replace(",", "."))
    except ValueError:
        number = float("nan")
    if not low <= number <= high:
        raise EmotiveError(f"{name} is {value!r}, not a number from {low} to {high}")
    return number
