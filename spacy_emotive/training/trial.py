"""Tries a new output layer on labelled posts, through the rules that will apply to it."""

from dataclasses import replace

import numpy as np
from scipy.special import logit

from spacy_emotive.analyzer import Analyzer
from spacy_emotive.engine.model import Model

from .cuts import least_shifts, matching_shift, restoring_shifts
from .heads import Heads
from .labelled import Labelled
from .outcomes import Outcome
from .readout import Readout


class Trial:
    """Posts with log-odds from a layer that did not learn from them.

    model: has the labels and the rules, and a classifier that finds every label everywhere.
    """

    def __init__(self, model: Model, posts: Labelled, readout: Readout, logits: np.ndarray) -> None:
        self._model, self._posts, self._readout, self._logits = model, posts, readout, logits
        self._may_count = _found(model, posts, model.labels) if model.own_only else True

    def best_shifts(self, start: Heads, known: tuple[str, ...]) -> np.ndarray:
        """known: the labels for which `start` has a threshold worth staying near."""
        labels, readout = self._model.labels, self._readout
        cut = logit(np.clip(self._model.threshold, 0.01, 0.99))
        usual = restoring_shifts(start.logits(readout.inputs) - cut, self._logits - cut)
        usual = np.where(np.isin(labels, known), usual, cut)
        gold, weights = self._posts.targets(labels), self._posts.shares()
        least = least_shifts(lambda x: self._decide(x[readout.text_of_passage]), gold.shape)
        chances = self._scores(0.0)
        by_label = zip(least.T, chances.T, gold.T, usual, strict=True)
        return np.array([matching_shift(a, b, c, weights, near) for a, b, c, near in by_label])

    def outcome(self, shifts: np.ndarray) -> Outcome:
        return Outcome.of(self._posts, self._model.labels, self._decide(shifts))

    def outcome_of(self, base: Model, start: Heads) -> Outcome:
        is_shared = np.isin(self._model.labels, base.labels)
        shared = tuple(label for label in self._model.labels if label in base.labels)
        if shared and base.reads_context and not base.own_only:
            # The network has read these posts already, which is most of the work.
            logits = start.logits(self._readout.inputs)[:, is_shared]
            found = self._readout.scores(replace(base, labels=shared), logits) >= base.threshold
        else:
            found = _found(base, self._posts, shared)
        return Outcome.of(self._posts, shared, found)

    def _scores(self, shifts: np.ndarray | float) -> np.ndarray:
        return self._readout.scores(self._model, self._logits + shifts) * self._may_count

    def _decide(self, shifts: np.ndarray) -> np.ndarray:
        return self._scores(shifts) >= self._model.threshold


def _found(model: Model, posts: Labelled, labels: tuple[str, ...]) -> np.ndarray:
    table = Analyzer.from_model(model).table(posts.texts, all_languages=True) if labels else {}
    return np.array([table[f"is_{x}"] for x in labels], bool).reshape(-1, len(posts.texts)).T
