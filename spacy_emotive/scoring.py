"""Joins the cues and the classifier into one score for each label."""

import numpy as np
from numpy.typing import NDArray

from .classifier.network import NEGATED, OPTIONAL, SURE, Floats, Passages, sigmoid
from .detection import Findings
from .model import Model

DECIMALS = 4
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
        self._is_learned = np.array([label in learned for label in model.labels], float)
        self._logit_columns = [learned.index(x) if x in learned else 0 for x in model.labels]

    def score(self, findings: Findings) -> tuple[Floats, Floats]:
        """The scores and the strengths, by text and label."""
        cues = _by_text(np.add, findings.passages.cues, findings).take(self._cue_columns, axis=2)
        strengths = cues[:, SURE] + cues[:, OPTIONAL]
        # An optional cue is left to the classifier, where there is one.
        scores = strength_score(strengths - cues[:, OPTIONAL] * self._is_learned)
        if self._classifier:
            learned = _join_passages(self.logits(findings.passages), findings) * self._is_learned
            learned[(cues[:, NEGATED] > 0) & (strengths == 0)] *= DENIED_SHARE
            learned[findings.stream.text_edges[1:] - findings.stream.text_edges[:-1] == 1] = 0
            scores = np.maximum(scores, learned)
        return scores.round(DECIMALS), strengths

    def logits(self, passages: Passages) -> Floats:
        """The classifier's logits for each passage, by the model's labels."""
        assert self._classifier
        known = passages.cues[:, :, : len(self._classifier.cue_labels)]
        logits = self._classifier.logits(Passages(passages.rows, passages.edges, known))
        return logits.take(self._logit_columns, axis=1)


def _by_text(join: np.ufunc, values: Floats, findings: Findings) -> Floats:
    starts: NDArray[np.intp] = findings.first_passages
    return values if len(values) == len(starts) else join.reduceat(values, starts)


def _join_passages(logits: Floats, findings: Findings) -> Floats:
    """The mean over a text's passages, or the best of them with its odds divided by their number.

    Among many passages, some will score well by chance.
    """
    if len(logits) == len(findings.first_passages):
        return sigmoid(logits)
    counts = np.diff(findings.first_passages, append=len(logits))[:, None]
    best = sigmoid(_by_text(np.maximum, logits, findings) - np.log(counts))
    return np.maximum(best, _by_text(np.add, sigmoid(logits), findings) / counts)
