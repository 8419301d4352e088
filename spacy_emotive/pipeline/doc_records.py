"""The plain record that each component leaves on a Doc, and what several of them add up to."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any

from spacy.tokens import Doc

from spacy_emotive.engine.analysis import Analysis, merge_cues
from spacy_emotive.engine.results import Cue, Feeling

EXTENSION = "emotive_records"
# spaCy drops a key of this shape, a Doc extension's, when it cuts or joins Docs.
_KEY: Any = ("._.", EXTENSION, None, None)
_cue_start = itemgetter(Cue._fields.index("start_char"))
_CUE_END = Cue._fields.index("end_char")


def store(doc: Doc, name: str, spans_key: str, analysis: Analysis) -> list[dict[str, Any]]:
    """Replace one component's record, and return all the Doc's records."""
    # Docs can share their user data's values, so the earlier dict is left as it is.
    stored = doc.user_data[_KEY] = dict(doc.user_data.get(_KEY) or {})
    feelings = analysis.feelings
    targets = sorted((*f.target[1:], f.emotion) for f in feelings if f.target)
    stored[name] = {
        "spans_key": spans_key,
        "labels": analysis.labels,
        "scores": analysis.score_values,
        "emotions": analysis.emotions,
        "cues": analysis.cues,
        "feelings": feelings,
        # In order, so that a span finds its own without reading those of the whole Doc.
        "evidence": sorted((*part[1:], f.emotion) for f in feelings for part in f.evidence),
        "targets": targets,
        "longest_target": max((end - start for start, end, _ in targets), default=0),
    }
    return list(stored.values())


def records_of(doc: Doc) -> list[dict[str, Any]]:
    return list((doc.user_data.get(_KEY) or {}).values())


def labelled_spans(doc: Doc, marks: Iterable[Sequence[Any]]) -> list[Any]:
    """A span of whole tokens for each start, end and label."""
    return [doc.char_span(a, b, label, alignment_mode="expand") for a, b, label in marks]


def merged_labels(records: Sequence[dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys(label for record in records for label in record["labels"]))


def merged_scores(records: Sequence[dict[str, Any]]) -> dict[str, float]:
    scores = dict.fromkeys(merged_labels(records), 0.0)
    for record in records:
        for label, score in zip(record["labels"], record["scores"], strict=True):
            scores[label] = max(scores[label], score)
    return scores


def merged_emotions(records: Sequence[dict[str, Any]]) -> list[str]:
    if len(records) == 1:
        return list(records[0]["emotions"])
    return _highest_first(records, {label for record in records for label in record["emotions"]})


def merged_feelings(records: Sequence[dict[str, Any]]) -> list[Feeling]:
    """Of two components that find an emotion in the same words, the earlier speaks for both."""
    scores = merged_scores(records)
    merged: dict[Any, Feeling] = {}
    for record in records:
        for feeling in map(Feeling.from_plain, record.get("feelings", ())):
            scored = feeling._replace(score=scores[feeling.emotion])
            merged.setdefault((feeling.emotion, feeling.evidence), scored)
    return sorted(merged.values(), key=lambda feeling: feeling.evidence[0].start_char)


def emotions_shown(records: Sequence[dict[str, Any]], start_char: int, end_char: int) -> list[str]:
    """The emotions whose evidence starts within the given characters."""
    found = set()
    for record in records:
        evidence = _starting_within(record.get("evidence", ()), start_char, end_char)
        found |= {emotion for _, _, emotion in evidence}
    return _highest_first(records, found)


def emotions_about(records: Sequence[dict[str, Any]], start_char: int, end_char: int) -> list[str]:
    """The emotions whose target overlaps the given characters."""
    found = set()
    for record in records:
        earliest = start_char - record.get("longest_target", 0)
        targets = _starting_within(record.get("targets", ()), earliest, end_char)
        found |= {emotion for _, end, emotion in targets if end > start_char}
    return _highest_first(records, found)


def merged_cues(
    records: Sequence[dict[str, Any]], start_char: int = 0, end_char: float = float("inf")
) -> list[Cue]:
    """The cues that start within the given characters."""
    found = []
    for record in records:
        cues = record["cues"]
        first, last = (bisect_left(cues, edge, key=_cue_start) for edge in (start_char, end_char))
        # A cue that reaches in from before may take the place of another component's.
        while first and cues[first - 1][_CUE_END] > start_char:
            first -= 1
        found.append([cue if type(cue) is Cue else Cue.from_plain(cue) for cue in cues[first:last]])
    return [cue for cue in merge_cues(found) if cue.start_char >= start_char]


def _starting_within(rows: Sequence[Any], start_char: int, end_char: int) -> Sequence[Any]:
    first, last = (bisect_left(rows, edge, key=itemgetter(0)) for edge in (start_char, end_char))
    return rows[first:last]


def _highest_first(records: Sequence[dict[str, Any]], found: set[str]) -> list[str]:
    scores = merged_scores(records)
    return sorted((label for label in scores if label in found), key=lambda label: -scores[label])
