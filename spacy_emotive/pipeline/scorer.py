"""Scores for `nlp.evaluate`."""

from collections.abc import Iterable, Mapping
from typing import Any

from spacy.scorer import PRFScore, Scorer
from spacy.training import Example


def score_emotions(
    examples: Iterable[Example], *, spans_key: str, emotion_names: Mapping[str, str], **kwargs: Any
) -> dict[str, Any]:
    """Score `doc._.emotions` against the gold `cats`, and the cues against the gold spans.

    A label that a gold Doc's `cats` leave out is taken as absent, if any other gold Doc has it.
    Figures for which there is no gold data are None.
    """
    examples = list(examples)
    spans_key_scores = Scorer.score_spans(
        examples,
        f"spans_{spans_key}",
        getter=lambda doc, _: doc.spans.get(spans_key, []),
        has_annotation=lambda doc: spans_key in doc.spans,
        allow_overlap=True,
    )
    return spans_key_scores | _score_labels(examples, emotion_names)


def _score_labels(examples: list[Example], emotion_names: Mapping[str, str]) -> dict[str, Any]:
    names = {name.lower() for example in examples for name in example.reference.cats}
    labels = sorted({emotion_names[name] for name in names if name in emotion_names})
    by_label = {label: PRFScore() for label in labels}
    for example in examples:
        cats = example.reference.cats
        gold = {emotion_names.get(name.lower()) for name, value in cats.items() if value >= 0.5}
        found = set(example.predicted._.emotions or ())
        for label, score in by_label.items():
            score.score_set(found & {label}, gold & {label})
    micro = sum(by_label.values(), PRFScore())
    scores = {
        "emotions_micro_p": micro.precision,
        "emotions_micro_r": micro.recall,
        "emotions_micro_f": micro.fscore,
        "emotions_macro_f": sum(score.fscore for score in by_label.values()) / (len(labels) or 1),
        "emotions_per_type": {label: score.to_dict() for label, score in by_label.items()},
    }
    return scores if labels else dict.fromkeys(scores)
