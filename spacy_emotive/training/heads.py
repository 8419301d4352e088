"""An output layer for new labels, which starts from a classifier's own."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import logit

from spacy_emotive.classifiers.context import ContextClassifier
from spacy_emotive.classifiers.fast import FastClassifier

from .readout import Inputs
from .regression import Block, log_loss, regress

# How far a label may move from the base by each kind of weight, as in `Block`.
BIAS_FREEDOM = 1.5
OWN_ANSWER_FREEDOM = 0.15
OTHER_ANSWER_FREEDOM = 0.1
FAST_FEATURE_FREEDOM = 0.3
# For the context model's features, or the fast model's words, each label gets one of these. They
# reach far, since a topic may be settled by what the base hardly attends to.
FREEDOMS = (0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0)
WORD_SCALE = 3.0
# Each step of freedom must save this much log-loss, which chance alone seldom does.
COST_OF_FREEDOM = 1.0


class Heads(NamedTuple):
    """For each label, weights on `Inputs`."""

    feature_weights: np.ndarray
    row_weights: np.ndarray
    bias: np.ndarray

    def logits(self, inputs: Inputs) -> np.ndarray:
        return inputs.features @ self.feature_weights + inputs.bags @ self.row_weights + self.bias


class HeadFitter:
    """A label that `base` knows starts from its answer, so few examples can only refine it.

    targets: by row of `inputs`, and label.
    start: the layer before any learning. A new label has its share of the rows, whatever the text.
    """

    def __init__(
        self,
        base: ContextClassifier | FastClassifier,
        labels: tuple[str, ...],
        inputs: Inputs,
        targets: np.ndarray,
    ) -> None:
        self._inputs, self._targets = inputs, targets
        self._has_words = isinstance(base, FastClassifier)
        known = np.array(base.labels, str)[:, None] == np.array(labels)
        shares = logit((targets.sum(axis=0) + 1) / (len(targets) + 2))
        self.start = Heads(
            base.output_weights @ known,
            np.zeros((inputs.bags.shape[1], len(labels)), np.float32),
            np.where(known.any(axis=0), base.output_bias @ known, shares),
        )
        self._offsets = self.start.logits(inputs)
        self._answer_freedom = np.where(known, OWN_ANSWER_FREEDOM, OTHER_ANSWER_FREEDOM)

        self._mean = inputs.features.mean(axis=0)
        centred = inputs.features - self._mean
        self._to_answers, self._to_axes = base.output_weights, _principal_axes(centred)
        self._answers = centred @ self._to_answers
        self._axes = centred @ self._to_axes.astype(np.float32)

    def fit(self, freedom: np.ndarray, rows: np.ndarray) -> Heads:
        """Learn from some of the rows, with a freedom for each label."""
        bags = self._inputs.bags[rows]
        uses = np.bincount(bags.indices, minlength=bags.shape[1])
        used = uses.nonzero()[0]
        rarity = (np.log((len(rows) + 1) / uses[used]) + 1) / np.log(len(rows) + 2)
        blocks = [
            Block(np.ones((len(rows), 1)), BIAS_FREEDOM),
            Block(self._answers[rows], self._answer_freedom),
            Block(self._axes[rows], FAST_FEATURE_FREEDOM if self._has_words else freedom),
            Block(sparse.csr_array(bags[:, used]), WORD_SCALE * np.outer(rarity, freedom)),
        ]
        bias, answers, axes, words = regress(blocks, self._offsets[rows], self._targets[rows])
        change = self._to_answers @ answers + self._to_axes @ axes
        row_weights = self.start.row_weights.copy()
        row_weights[used] = words
        return Heads(
            self.start.feature_weights + change,
            row_weights,
            self.start.bias + bias[0] - self._mean @ change,
        )

    def cross_validate(self, folds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each label's best freedom, and with it each row's log-odds from the other folds."""
        count = self._targets.shape[1]
        freedom, least_loss = np.zeros(count), np.full(count, np.inf)
        best_logits = np.zeros(self._targets.shape)
        for step, tried in enumerate(FREEDOMS):
            logits = np.zeros(self._targets.shape)
            for fold in np.unique(folds):
                heads = self.fit(np.full(count, tried), np.flatnonzero(folds != fold))
                held = np.flatnonzero(folds == fold)
                logits[held] = heads.logits(self._inputs.take(held))
            loss = log_loss(logits, self._targets).sum(axis=0) + COST_OF_FREEDOM * step
            if not (gains := loss < least_loss).any():
                break
            freedom[gains], least_loss[gains] = tried, loss[gains]
            best_logits[:, gains] = logits[:, gains]
        return freedom, best_logits


def _principal_axes(centred: np.ndarray) -> np.ndarray:
    """The map to uncorrelated features whose variances add up to 1.

    So a freedom means the same for any network, however wide its features or large their values.
    """
    spread = centred.std(axis=0)
    scales = 1 / (spread + spread.mean() / 10 + 1e-6)
    scaled = centred * scales
    variances, axes = np.linalg.eigh((scaled.T @ scaled).astype(float) / len(scaled))
    return scales[:, None] * axes / np.sqrt(variances.sum() or 1)
