"""The parts of an analysis: stretches of text, cues and feelings."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from spacy_emotive.colors import others_label


class Stretch(NamedTuple):
    """A part of a text."""

    text: str
    start_char: int
    end_char: int


class Modifier(Stretch):
    """An intensifier, a negator or a conjunction."""

    __slots__ = ()


class Cue(NamedTuple):
    """A stretch of text that expresses an emotion.

    term: the entry that matched.
    strength: after modifiers. A negated cue has one too, but adds nothing to the totals.
    optional: readers differ on this cue ("lol", "awful"), so `emotive` takes it as evidence only.
    source: "ontology" or "hashtag_list".
    """

    text: str
    start_char: int
    end_char: int
    term: str
    emotion: str
    strength: float
    negated: bool
    optional: bool
    slang: bool
    interjection: bool
    source: str
    intensifiers: tuple[Modifier, ...]
    negators: tuple[Modifier, ...]
    conjunctions: tuple[Modifier, ...]

    def to_dict(self) -> dict[str, Any]:
        fields: dict[str, Any] = dict(zip(self._fields, self, strict=True))
        for name in MODIFIER_FIELDS:
            fields[name] = [item._asdict() for item in fields[name]] if fields[name] else []
        return fields

    @classmethod
    def from_plain(cls, values: Sequence[Any]) -> "Cue":
        """The cue that serialising has turned into nested lists or tuples."""
        count = len(MODIFIER_FIELDS)
        modifiers = (tuple(map(Modifier._make, items)) for items in values[-count:])
        return cls._make((*values[:-count], *modifiers))


MODIFIER_FIELDS = ("intensifiers", "negators", "conjunctions")


class Feeling(NamedTuple):
    """One emotion of a text, and what lies behind it.

    score: the text's, for this emotion.
    evidence: the stretches that show it. There is at least one.
    own: whether it is the writer who feels it. Only the context model tells.
    target: what it is about or caused by, if the text says. Only the context model tells.
    """

    emotion: str
    score: float
    evidence: tuple[Stretch, ...]
    own: bool | None
    target: Stretch | None

    @property
    def whose(self) -> str | None:
        return None if self.own is None else "the writer's" if self.own else "someone else's"

    @property
    def label(self) -> str:
        """The emotion, as views show it beside its evidence."""
        return others_label(self.emotion) if self.own is False else self.emotion

    def to_dict(self) -> dict[str, Any]:
        evidence = [stretch._asdict() for stretch in self.evidence]
        return self._asdict() | {
            "evidence": evidence,
            "target": self.target and self.target._asdict(),
        }

    @classmethod
    def from_plain(cls, values: Sequence[Any]) -> "Feeling":
        """The feeling that serialising has turned into nested lists or tuples."""
        emotion, score, evidence, own, target = values
        stretches = tuple(map(Stretch._make, evidence))
        return cls(emotion, score, stretches, own, target and Stretch._make(target))
