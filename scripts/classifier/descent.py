"""Fits the classifier's network by gradient descent."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from spacy_emotive.classifiers.network import sigmoid


class Examples(NamedTuple):
    """
    bags: by example and row of the vectors, how much that word or pair adds to the pooled vector.
    cues: the cue features.
    targets: by example and label, from 0 to 1.
    weights: by example and label. 0 where a source does not tell.
    """

    bags: sparse.csr_array
    cues: np.ndarray
    targets: np.ndarray
    weights: np.ndarray

    @classmethod
    def join(cls, parts: list["Examples"]) -> "Examples":
        bags, *others = zip(*parts, strict=True)
        return cls(sparse.vstack(bags, format="csr"), *map(np.concatenate, others))

    def weighted(self, weight: float | list[bool]) -> "Examples":
        """Scale every weight, or those of each label."""
        return self._replace(weights=self.weights * np.array(weight, np.float32))

    def take(self, indices: np.ndarray) -> "Examples":
        return Examples(*(field[indices] for field in self))


@dataclass(frozen=True)
class Schedule:
    width: int
    hidden: int
    epochs: int
    batch: int = 256
    rate: float = 0.004
    vector_rate: float = 0.1
    word_dropout: float = 0.0
    unit_dropout: float = 0.0


class Network:
    """A row's vector is its own, plus a projection of its `prior`, which stays fixed.

    The projection carries what is learned about a word over to like words that no example has.
    """

    def __init__(
        self, prior: np.ndarray, cues: int, labels: int, plan: Schedule, seed: int
    ) -> None:
        self._random = np.random.default_rng(seed)
        self._plan = plan
        self._prior = prior
        self._own = np.zeros((len(prior), plan.width), np.float32)
        self._own_squares = np.full(len(prior), 1e-6, np.float32)
        inputs = plan.width + cues
        self._projection = self._matrix(prior.shape[1], plan.width)
        self.hidden_weights = self._matrix(inputs, plan.hidden)
        self.hidden_bias = np.zeros(plan.hidden, np.float32)
        self.output_weights = self._matrix(plan.hidden + inputs, labels)
        self.output_bias = np.full(labels, -3, np.float32)
        self._dense = [
            self._projection,
            self.hidden_weights,
            self.hidden_bias,
            self.output_weights,
            self.output_bias,
        ]
        self._moments = [np.zeros((2, *array.shape), np.float32) for array in self._dense]
        self._steps = 0

    def vectors(self) -> np.ndarray:
        vectors = self._own + self._prior @ self._projection
        vectors[0] = 0
        return vectors

    def predict(self, bags: sparse.csr_array, cues: np.ndarray) -> np.ndarray:
        features = self._features(np.hstack([bags @ self.vectors(), cues]))
        return sigmoid(features @ self.output_weights + self.output_bias)

    def fit(self, examples: Examples) -> "Network":
        plan, count = self._plan, len(examples.targets)
        for epoch in range(plan.epochs):
            order = self._random.permutation(count)
            for start in range(0, count, plan.batch):
                remaining = 1 - (epoch + start / count) / plan.epochs
                self._step(examples.take(order[start : start + plan.batch]), remaining)
        return self

    def _features(self, inputs: np.ndarray) -> np.ndarray:
        return np.hstack([np.maximum(inputs @ self.hidden_weights + self.hidden_bias, 0), inputs])

    def _step(self, batch: Examples, pace: float) -> None:
        plan, size = self._plan, len(batch.targets)
        rows, columns = np.unique(batch.bags.indices, return_inverse=True)
        kept = batch.bags.data * self._mask(batch.bags.nnz, plan.word_dropout)
        bags = sparse.csr_array((kept, columns, batch.bags.indptr), shape=(size, len(rows)))
        prior = bags @ self._prior[rows]
        inputs = np.hstack([bags @ self._own[rows] + prior @ self._projection, batch.cues])
        mask = self._mask((size, len(self.output_weights)), plan.unit_dropout)
        features = self._features(inputs) * mask
        predicted = sigmoid(features @ self.output_weights + self.output_bias)

        d_logits = (predicted - batch.targets) * batch.weights / size
        d_features = d_logits @ self.output_weights.T * mask
        d_hidden = d_features[:, : plan.hidden] * (features[:, : plan.hidden] > 0)
        d_inputs = d_features[:, plan.hidden :] + d_hidden @ self.hidden_weights.T
        d_pooled = d_inputs[:, : plan.width]

        # Adagrad suits the vectors, most of which are seldom seen. The rest get Adam.
        d_own = bags.T @ d_pooled
        self._own_squares[rows] += np.square(d_own).mean(axis=1)
        self._own[rows] -= pace * plan.vector_rate * d_own / np.sqrt(self._own_squares[rows, None])
        gradients = (
            prior.T @ d_pooled,
            inputs.T @ d_hidden,
            d_hidden.sum(axis=0),
            features.T @ d_logits,
            d_logits.sum(axis=0),
        )
        self._steps += 1
        rate = pace * plan.rate * (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for array, (mean, square), gradient in zip(
            self._dense, self._moments, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            array -= rate * mean / (np.sqrt(square) + 1e-8)

    def _matrix(self, rows: int, columns: int) -> np.ndarray:
        return self._random.normal(0, 0.5 * rows**-0.5, (rows, columns)).astype(np.float32)

    def _mask(self, shape: int | tuple[int, int], dropout: float) -> np.ndarray | np.float32:
        if not dropout:
            return np.float32(1)
        return (self._random.random(shape, np.float32) >= dropout) / np.float32(1 - dropout)
