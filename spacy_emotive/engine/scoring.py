"""Joins the cues and the classifier into one score for each label."""

from typing import NamedTuple

import numpy as np

from spacy_emotive.classifiers.answers import NEVER, Marks
from spacy_emotive.classifiers.passages import (
    NEGATED,
    OPTIONAL,
    SURE,
    Floats,
    Indices,
    Passages,
    sigmoid,
)

from .model import Model

DECIMALS = 4
# An emotion that is only ever denied keeps this share of the classifier's score.
DENIED_SHARE = 0.25


class Answer(NamedTuple):
    """The classifier's log-odds by passage and label, what they rest on, and any marks."""

    logits: Floats
    features: Floats
    marks: Marks | None = None


def strength_score(strengths: Floats) -> Floats:
    """0 without a cue. Else over a half, and each point of strength closes a fifth of the rest."""
    return (1 - 0.5 * 0.8**strengths) * (strengths > 0)


class Scorer:
    """`emotions` is the order of the cue strengths in the findings to be scored."""

    def __init__(self, model: Model, emotions: tuple[str, ...]) -> None:
        self._classifier = classifier = model.classifier
        self._sure_floor = model.sure_floor
        self._cue_columns = np.array([emotions.index(label) for label in model.labels])
        learned = classifier.labels if classifier else ()
        self._unlearned = [n for n, label in enumerate(model.labels) if label not in learned]
        self._logit_columns = [learned.index(x) if x in learned else 0 for x in model.labels]

    def answer(self, passages: Passages, threads: int = 1) -> Answer:
        classifier = self._classifier
        if classifier is None:
            nothing = np.zeros((len(passages.cues), len(self._cue_columns)))
            return Answer(nothing, nothing)
        features, is_blank, marks = classifier.read(passages, threads)
        logits = features @ classifier.output_weights + classifier.output_bias
        logits[is_blank] = NEVER
        return Answer(logits.take(self._logit_columns, axis=1), features, marks)

    def score(
        self, passages: Passages, first_passages: Indices, logits: Floats
    ) -> tuple[Floats, Floats]:
        """The scores and the strengths, by text and label, given each passage's logits."""
        cues = self._by_label(passages.cues, first_passages)
        strengths = cues[:, SURE] + cues[:, OPTIONAL]
        if self._classifier is None:
            return strength_score(strengths).round(DECIMALS), strengths
        if passages.users_cues is not None:
            # The context model decides. Only the user's own terms and negators bind it.
            cues = self._by_label(passages.users_cues, first_passages)
        scores = self._join_passages(logits, first_passages)
        scores[(cues[:, NEGATED] > 0) & (strengths == 0)] *= DENIED_SHARE
        scores = np.maximum(scores, self._sure_floor * (cues[:, SURE] > 0))
        if self._unlearned:
            scores[:, self._unlearned] = strength_score(strengths[:, self._unlearned])
        return scores.round(DECIMALS), strengths

    def _by_label(self, cues: Floats, first_passages: Indices) -> Floats:
        return _by_text(np.add, cues, first_passages).take(self._cue_columns, axis=2)

    def _join_passages(self, logits: Floats, first_passages: Indices) -> Floats:
        """The mean over a text's passages, or the best of them with lower odds for their number."""
        if len(logits) == len(first_passages):
            return sigmoid(logits)
        counts = np.diff(first_passages, append=len(logits))[:, None]
        assert self._classifier
        best = _by_text(np.maximum, logits, first_passages) - self._classifier.length_cost(counts)
        return np.maximum(sigmoid(best), _by_text(np.add, sigmoid(logits), first_passages) / counts)


def _by_text(join: np.ufunc, values: Floats, starts: Indices) -> Floats:
    return values if len(values) == len(starts) else join.reduceat(values, starts)
