"""What is found in one text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from spacy_emotive.ontology.entries import FROM_ONTOLOGY

from .markup import notebook_view
from .results import Cue, Feeling


@dataclass(slots=True)
class Analysis:
    """The emotions of one text, and their evidence.

    emotions: those whose score reaches the threshold, highest first.
    score_values: one for each of `labels`; see `scores`.
    feelings: in text order, with at least one for each of `emotions`.
    """

    text: str
    emotions: list[str]
    cues: list[Cue]
    labels: Sequence[str]
    score_values: Sequence[float]
    feelings: list[Feeling]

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
        return notebook_view(self.text, self.cues, self.feelings, self.labels)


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
