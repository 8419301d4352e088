"""The plain record that each component leaves on a Doc, and what several of them add up to."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from spacy.tokens import Doc

from spacy_emotive.engine.analysis import Analysis, Cue, merge_cues

EXTENSION = "emotive_records"
# spaCy drops a key of this shape, a Doc extension's, when it cuts or joins Docs.
_KEY: Any = ("._.", EXTENSION, None, None)
_cue_start = itemgetter(Cue._fields.index("start_char"))
_CUE_END = Cue._fields.index("end_char")


def store(doc: Doc, name: str, spans_key: str, analysis: Analysis) -> list[dict[str, Any]]:
    """Replace one component's record, and return all the Doc's records."""
    # Docs can share their user data's values, so the earlier dict is left as it is.
    stored = doc.user_data[_KEY] = dict(doc.user_data.get(_KEY) or {})
    stored[name] = {
        "spans_key": spans_key,
        "labels": analysis.labels,
        "scores": analysis.score_values,
        "emotions": analysis.emotions,
        "cues": analysis.cues,
    }
    return list(stored.values())


def records_of(doc: Doc) -> list[dict[str, Any]]:
    return list((doc.user_data.get(_KEY) or {}).values())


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
    scores = merged_scores(records)
    found = [label for label in scores if any(label in record["emotions"] for record in records)]
    return sorted(found, key=lambda label: -scores[label])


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
