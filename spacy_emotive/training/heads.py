"""Logistic regression on top of a classifier, folded back into a classifier of the same form."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit, logit

from spacy_emotive.classifiers.network import Classifier
from spacy_emotive.classifiers.passages import Passages

from .reading import bags

# How freely each kind of weight may leave the base model: larger is freer.
FEATURE_SCALE = 0.03
LOGIT_SCALE = 0.1
WORD_SCALE = 3.0
BIAS_SCALE = 10.0
# A topic is often settled by a word or two, which an emotion seldom is.
FREEDOMS = (1.0, 4.0)
MAX_STEPS = 100
_CHUNK = 2000


class Inputs(NamedTuple):
    """By passage: what the base's output layer reads, and the words and pairs."""

    features: np.ndarray
    bags: sparse.csr_array

    @classmethod
    def of(cls, base: Classifier, passages: Passages) -> "Inputs":
        rows, edges, cues, _ = passages
        cues = cues[:, :, : len(base.cue_labels)]
        parts = []
        for first in range(0, len(cues), _CHUNK):
            own = edges[first : first + _CHUNK + 1]
            chunk = Passages(rows[own[0] : own[-1] + 1], own - own[0], cues[first : first + _CHUNK])
            parts.append(base.features(chunk))
        return cls(np.concatenate(parts), bags(passages, base.pair_table, len(base.vectors)))

    def take(self, indices: np.ndarray) -> "Inputs":
        return Inputs(self.features[indices], self.bags[indices])


class Heads(NamedTuple):
    """For each label, weights on `Inputs`."""

    feature_weights: np.ndarray
    row_weights: np.ndarray
    bias: np.ndarray

    def logits(self, inputs: Inputs) -> np.ndarray:
        return inputs.features @ self.feature_weights + inputs.bags @ self.row_weights + self.bias

    def folded_into(self, base: Classifier, labels: tuple[str, ...]) -> Classifier:
        """Each label gets one more column of the vectors, which passes straight to its output."""
        count, width = len(labels), base.vectors.shape[1]
        vectors = np.hstack([base.vectors, self.row_weights])
        after_vectors = len(base.hidden_bias) + width
        return replace(
            base,
            labels=labels,
            # Rounded as saving will round them, so that saving changes no score.
            vectors=vectors.astype(np.float16).astype(np.float32),
            hidden_weights=np.insert(base.hidden_weights, [width] * count, 0, axis=0),
            output_weights=np.insert(self.feature_weights, after_vectors, np.eye(count), axis=0),
            output_bias=self.bias,
        )


def fit_heads(
    base: Classifier,
    labels: tuple[str, ...],
    inputs: Inputs,
    targets: np.ndarray,
    freedom: np.ndarray,
) -> Heads:
    """A label that `base` knows starts from its answer, so few examples can only refine it.

    freedom: for each label, a factor on WORD_SCALE.
    """
    known = np.array([[ours == label for label in labels] for ours in base.labels], float)
    known = known.reshape(len(base.labels), len(labels))
    shares = logit((targets.sum(axis=0) + 1) / (len(targets) + 2))
    start_weights = base.output_weights @ known
    start_bias = np.where(known.any(axis=0), base.output_bias @ known, shares)

    mean, spread = inputs.features.mean(axis=0), inputs.features.std(axis=0)
    # The regression sees each feature, and each of the base's own answers.
    views = np.hstack(
        [
            np.diag(FEATURE_SCALE / (spread + spread.mean() + 1e-3)),
            LOGIT_SCALE * base.output_weights,
        ]
    )
    uses = np.bincount(inputs.bags.indices, minlength=inputs.bags.shape[1])
    rows = uses.nonzero()[0]
    rarity = np.log((len(targets) + 1) / uses[rows]) + 1
    row_scales = WORD_SCALE * rarity / np.log(len(targets) + 1)
    dense = np.column_stack([np.full(len(targets), BIAS_SCALE), (inputs.features - mean) @ views])
    words = inputs.bags[:, rows] @ sparse.diags_array(row_scales)
    offsets = inputs.features @ start_weights + start_bias
    on_dense, on_words = _regress(dense, words, freedom, offsets, targets)

    change = views @ on_dense[1:]
    row_weights = np.zeros((len(uses), len(labels)), np.float32)
    row_weights[rows] = on_words * row_scales[:, None] * freedom
    bias = start_bias + BIAS_SCALE * on_dense[0] - mean @ change
    return Heads(start_weights + change, row_weights, bias)


def choose_freedom(
    base: Classifier, labels: tuple[str, ...], inputs: Inputs, targets: np.ndarray, held: np.ndarray
) -> np.ndarray:
    """For each label, whichever of FREEDOMS does best on the passages that `held` marks."""
    rest, tested = (~held).nonzero()[0], held.nonzero()[0]
    losses = []
    for freedom in FREEDOMS:
        heads = fit_heads(base, labels, inputs.take(rest), targets[rest], np.full(1, freedom))
        losses.append(_log_loss(heads.logits(inputs.take(tested)), targets[tested]).sum(axis=0))
    return np.take(FREEDOMS, np.argmin(losses, axis=0))


def _log_loss(logits: np.ndarray, targets: np.ndarray) -> np.ndarray:
    return np.logaddexp(0, logits) - logits * targets


def _regress(
    dense: np.ndarray,
    words: sparse.csr_array,
    freedom: np.ndarray,
    offsets: np.ndarray,
    targets: np.ndarray,
) -> list[np.ndarray]:
    """Ridge logistic regression from given offsets, which scikit-learn's does not take."""
    cut, shape = dense.shape[1], (dense.shape[1] + words.shape[1], targets.shape[1])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(shape)
        logits = offsets + dense @ weights[:cut] + words @ weights[cut:] * freedom
        errors = expit(logits) - targets
        value = _log_loss(logits, targets).sum() + flat @ flat / 2
        return value, np.vstack([dense.T @ errors, words.T @ errors * freedom]).ravel() + flat

    options = {"maxiter": MAX_STEPS, "ftol": 1e-5}
    result = minimize(loss, np.zeros(np.prod(shape)), jac=True, method="L-BFGS-B", options=options)
    return np.split(result.x.reshape(shape), [cut])
