"""Scores found cues and modifiers against labelled ones."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from spacy_emotive.engine.results import MODIFIER_FIELDS, Cue
from spacy_emotive.measures.counts import Counts

from .examples import LabelledCue, Span


class Found(NamedTuple):
    """kind: a cue's emotion, or one of `MODIFIER_FIELDS`."""

    span: Span
    kind: str
    modifiers: tuple["Found", ...] = ()

    @classmethod
    def from_cue(cls, cue: Cue) -> "Found":
        modifiers = (
            cls((item.start_char, item.end_char), kind)
            for kind in MODIFIER_FIELDS
            for item in getattr(cue, kind)
        )
        return cls((cue.start_char, cue.end_char), cue.emotion, tuple(modifiers))


class _Labelled(NamedTuple):
    span: Span
    kinds: tuple[str, ...]
    optional: bool


@dataclass(frozen=True)
class SpanScores:
    """A found cue counts under its emotion, and a labelled one under its best."""

    by_emotion: dict[str, Counts]
    by_modifier: dict[str, Counts]

    @property
    def cues(self) -> Counts:
        return sum(self.by_emotion.values(), Counts())

    @property
    def modifiers(self) -> Counts:
        return sum(self.by_modifier.values(), Counts())

    def to_dict(self) -> dict[str, Any]:
        return {
            "cues": self.cues.to_dict(),
            "modifiers": self.modifiers.to_dict(),
            "both": (self.cues + self.modifiers).to_dict(),
            "by_emotion": {name: counts.to_dict() for name, counts in self.by_emotion.items()},
            "by_modifier": {name: counts.to_dict() for name, counts in self.by_modifier.items()},
        }


def score_spans(
    gold: Iterable[Sequence[LabelledCue]],
    found: Iterable[Sequence[Found]],
    labels: Sequence[str],
    *,
    exact: bool = False,
) -> SpanScores:
    """Score by overlap, or by exact span. A cue with none of `labels` is taken as optional."""
    by_emotion = dict.fromkeys(labels, Counts())
    by_modifier = dict.fromkeys(MODIFIER_FIELDS, Counts())
    for labelled, given in zip(gold, found, strict=True):
        cues, modifiers = [], set()
        for cue in labelled:
            emotions = tuple(emotion for emotion in cue.emotions if emotion in labels)
            optional = cue.optional or not emotions
            cues.append(_Labelled((cue.start, cue.end), emotions, optional))
            for kind in MODIFIER_FIELDS:
                modifiers |= {_Labelled(span, (kind,), optional) for span in getattr(cue, kind)}
        counted = _count(by_emotion, cues, given, exact)
        _count(by_modifier, modifiers, {item for cue in counted for item in cue.modifiers}, exact)
    used = {emotion: counts for emotion, counts in by_emotion.items() if counts != Counts()}
    return SpanScores(used, by_modifier)


def _count(
    totals: dict[str, Counts], labelled: Iterable[_Labelled], found: Iterable[Found], exact: bool
) -> list[Found]:
    """Add one post to `totals`. Returns what was found, less what overlaps only optional spans."""
    at_character: dict[int, list[_Labelled]] = defaultdict(list)
    required = set()
    for item in labelled:
        for character in range(*item.span):
            at_character[character].append(item)
        if not item.optional:
            required.add(item)
    counted, recalled = [], set()
    for answer in found:
        touched = {item for character in range(*answer.span) for item in at_character[character]}
        if touched and touched.isdisjoint(required):
            continue
        met = {
            x for x in touched if answer.kind in x.kinds and (not exact or x.span == answer.span)
        }
        totals[answer.kind] += Counts(found=1, right=int(bool(met)))
        recalled |= met
        counted.append(answer)
    for item in required:
        totals[item.kinds[0]] += Counts(labelled=1, recalled=int(item in recalled))
    return counted
