"""Joins the cues and the classifier into one score for each label."""

import numpy as np
from numpy.typing import NDArray

from spacy_emotive.classifiers.network import NEGATED, OPTIONAL, SURE, Floats, Passages, sigmoid

from .model import DEFAULT_THRESHOLD, Model

Indices = NDArray[np.intp]

DECIMALS = 4
# A sure cue that is not negated lifts its emotion to this.
SURE_FLOOR = DEFAULT_THRESHOLD
# An emotion that is only ever denied keeps this share of the classifier's score.
DENIED_SHARE = 0.25


def strength_score(strengths: Floats) -> Floats:
    """0 without a cue. Else over a half, and each point of strength closes a fifth of the rest."""
    return (1 - 0.5 * 0.8**strengths) * (strengths > 0)


class Scorer:
    """`emotions` is the order of the cue strengths in the findings to be scored."""

    def __init__(self, model: Model, emotions: tuple[str, ...]) -> None:
        self._classifier = classifier = model.classifier
        self._cue_columns = np.array([emotions.index(label) for label in model.labels])
        learned = classifier.labels if classifier else ()
        self._unlearned = [n for n, label in enumerate(model.labels) if label not in learned]
        self._logit_columns = [learned.index(x) if x in learned else 0 for x in model.labels]

    def score(
        self, passages: Passages, first_passages: Indices, logits: Floats | None = None
    ) -> tuple[Floats, Floats]:
        """The scores and the strengths, by text and label.

        logits: for each passage, in place of the classifier's.
        """
        cues = _by_text(np.add, passages.cues, first_passages).take(self._cue_columns, axis=2)
        strengths = cues[:, SURE] + cues[:, OPTIONAL]
        if self._classifier is None:
            return strength_score(strengths).round(DECIMALS), strengths
        if logits is None:
            logits = self.logits(passages)
        scores = _join_passages(logits, first_passages)
        scores[(cues[:, NEGATED] > 0) & (strengths == 0)] *= DENIED_SHARE
        is_empty = passages.edges[1:] - passages.edges[:-1] == 1
        scores[is_empty[first_passages]] = 0
        scores = np.maximum(scores, SURE_FLOOR * (cues[:, SURE] > 0))
        if self._unlearned:
            scores[:, self._unlearned] = strength_score(strengths[:, self._unlearned])
        return scores.round(DECIMALS), strengths

    def logits(self, passages: Passages) -> Floats:
        """The classifier's logits for each passage, by the model's labels."""
        assert self._classifier
        known = passages.cues[:, :, : len(self._classifier.cue_labels)]
        logits = self._classifier.logits(Passages(passages.rows, passages.edges, known))
        return logits.take(self._logit_columns, axis=1)


def _by_text(join: np.ufunc, values: Floats, starts: Indices) -> Floats:
    return values if len(values) == len(starts) else join.reduceat(values, starts)


def _join_passages(logits: Floats, first_passages: Indices) -> Floats:
    """The mean over a text's passages, or the best of them with its odds divided by their number.

    Among many passages, some will score well by chance.
    """
    if len(logits) == len(first_passages):
        return sigmoid(logits)
    counts = np.diff(first_passages, append=len(logits))[:, None]
    best = sigmoid(_by_text(np.maximum, logits, first_passages) - np.log(counts))
    return np.maximum(best, _by_text(np.add, sigmoid(logits), first_passages) / counts)
