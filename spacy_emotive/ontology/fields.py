"""Checks the fields of an entry as a file or a caller gives them."""

from collections.abc import Mapping, Sequence
from typing import Any

from spacy_emotive.errors import EmotiveError
from spacy_emotive.labels import suggestion

from . import entries
from .entries import Entry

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


def make_entry(fields: Mapping[str, Sequence[str]]) -> Entry:
    """An Entry from the values of its fields, as strings. A field with no value is left out."""
    values: dict[str, Any] = {}
    for heading, given in fields.items():
        name = _FIELD_OF_HEADING.get(heading, heading)
        if name not in STATED_FIELDS:
            raise EmotiveError(f"an entry has no {name}{suggestion(name, STATED_FIELDS)}")
        if stated := sorted({value.strip() for value in given} - {""}):
            values[name] = _parse(name, stated)
    if "text" not in values:
        raise EmotiveError("it has no text")
    entry = Entry(**{"kind": entries.TERM} | values)
    if entry.removed:
        return Entry(entry.kind, entry.text, aliases=entry.aliases, removed=True)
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


def _parse(name: str, stated: list[str]) -> Any:
    if name == "aliases":
        return tuple(stated)
    if name in LISTS:
        return tuple(sorted(_one_of(name, value, LISTS[name]) for value in stated))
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
    plain = value.lower().replace(" ", "_")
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
