"""Scores for `nlp.evaluate`, `spacy train` and `spacy evaluate`."""

from collections.abc import Iterable, Mapping
from typing import Any

from spacy.scorer import Scorer
from spacy.training import Example

from spacy_emotive.measures.counts import score_labels
from spacy_emotive.measures.gold import gold_labels
from spacy_emotive.training.doc_bins import labels_of_cats


def score_emotions(
    examples: Iterable[Example],
    *,
    spans_key: str,
    emotion_names: Mapping[str, str],
    set_cats: bool = False,
    **kwargs: Any,
) -> dict[str, Any]:
    """Score `doc._.emotions` against the gold `cats`, and the evidence against the gold spans.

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
    scores = spans_key_scores | _score_labels(examples, emotion_names)
    predicted_cats = {name for example in examples for name in example.predicted.cats}
    has_textcat = predicted_cats.difference(emotion_names.values() if set_cats else ())
    if scores["emotions_per_type"] and not has_textcat:
        # `spacy evaluate` prints only the keys of spaCy's own components.
        scores["cats_score"], scores["cats_score_desc"] = scores["emotions_macro_f"], "macro F"
        scores["cats_f_per_type"] = scores["emotions_per_type"]
    return scores


def _score_labels(examples: list[Example], emotion_names: Mapping[str, str]) -> dict[str, Any]:
    cats = [example.reference.cats for example in examples]
    named = gold_labels(set().union(*cats), emotion_names)
    labels = sorted(named.intersection(emotion_names.values()))
    given = labels_of_cats(cats)
    docs = (x.predicted for x, names in zip(examples, given, strict=True) if names is not None)
    scores = score_labels(
        (gold_labels(names, emotion_names) for names in given if names is not None),
        (doc._.emotions or () for doc in docs),
        labels,
    )
    figures = {
        "emotions_micro_p": scores.micro.precision,
        "emotions_micro_r": scores.micro.recall,
        "emotions_micro_f": scores.micro.f,
        "emotions_macro_f": scores.macro.f,
        "emotions_per_type": {
            label: {"p": counts.precision, "r": counts.recall, "f": counts.f}
            for label, counts in scores.by_label.items()
        },
    }
    return figures if labels else dict.fromkeys(figures)
