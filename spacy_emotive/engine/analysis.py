"""What is found in one text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from spacy_emotive.ontology.entries import FROM_ONTOLOGY

from .markup import notebook_view


class Modifier(NamedTuple):
    text: str
    start_char: int
    end_char: int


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


@dataclass(slots=True)
class Analysis:
    """The emotions of one text, and their evidence.

    emotions: those whose score reaches the threshold, highest first.
    score_values: one for each of `labels`; see `scores`.
    """

    text: str
    emotions: list[str]
    cues: list[Cue]
    labels: Sequence[str]
    score_values: Sequence[float]

    @property
    def emotion(self) -> str | None:
        return self.emotions[0] if self.emotions else None

    @property
    def scores(self) -> dict[str, float]:
        return dict(zip(self.labels, self.score_values, strict=True))

    @property
    def strengths(self) -> dict[str, float]:
        return total_strengths(self.cues, self.labels)

    @property
    def emotionality(self) -> dict[str, float]:
        return emotionality(self.strengths)

    def __repr__(self) -> str:
        return f"Analysis(emotions={self.emotions}, cues={[cue.text for cue in self.cues]})"

    def _repr_html_(self) -> str:
        return notebook_view(self)


def total_strengths(cues: Iterable[Cue], labels: Iterable[str]) -> dict[str, float]:
    strengths = dict.fromkeys(labels, 0.0)
    for cue in cues:
        if not cue.negated:
            strengths[cue.emotion] += cue.strength
    return strengths


def emotionality(strengths: Mapping[str, float]) -> dict[str, float]:
    felt = [strength for strength in strengths.values() if strength > 0]
    total = sum(felt, 0.0)
    return {"sum": total, "mean": total / (len(felt) or 1), "max": max(felt, default=0.0)}


def merge_cues(found: Sequence[Sequence[Cue]]) -> list[Cue]:
    """The cues of several detectors in text order. A stretch counts once for each emotion."""
    if len(found) == 1:
        return list(found[0])
    merged: list[Cue] = []
    reached: dict[str, int] = {}
    for cue in sorted((cue for cues in found for cue in cues), key=_order):
        if cue.start_char >= reached.get(cue.emotion, 0):
            merged.append(cue)
            reached[cue.emotion] = cue.end_char
    return merged


def _order(cue: Cue) -> tuple[int, bool]:
    return cue.start_char, cue.source != FROM_ONTOLOGY
