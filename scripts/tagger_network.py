"""Fits the tagger's network by gradient descent, with dropout because tagged tweets are few."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from spacy_emotive.text.pos.tagger import PADDING, REACH, WINDOW, Tagger
from spacy_emotive.text.pos.tagger_weights import TaggerWeights
from spacy_emotive.text.pos.word_features import plain_form, word_features, word_key

from .tagged_tweets import Tagged

EMBEDDING_WIDTH = 64
HIDDEN_WIDTH = 64
EPOCHS = 40
BATCH_SENTENCES = 16
LEARNING_RATE = 0.002
MIN_FEATURE_COUNT = 2
FEATURE_DROPOUT = 0.4
VECTOR_DROPOUT = 0.05
UNIT_DROPOUT = 0.1
# Brings the 8-bit word vectors to the size of the other inputs.
VECTOR_SCALE = 1 / 20
_NO_TAG = -1


class _Example(NamedTuple):
    """Words after padding, as rows of the weights, and the numbers of their tags."""

    feature_rows: np.ndarray
    vector_rows: np.ndarray
    tags: np.ndarray


def fit_network(
    versions: list[list[Tagged]],
    vector_keys: list[str],
    vectors: np.ndarray,
    seed: int = 0,
    extra: Sequence[Tagged] = (),
) -> TaggerWeights:
    """Train on `versions`, which are the same sentences under different tokenizers.

    extra: less trusted sentences, each of which is seen once.
    """
    random = np.random.default_rng(seed)
    weights = _initial_weights(versions, vector_keys, vectors, random)
    tagger = Tagger(weights)
    examples = [[_example(tagger, sentence) for sentence in version] for version in versions]
    end = _example(tagger, [])
    trainer = _Trainer(weights, random)
    for epoch in range(EPOCHS):
        shuffled = [
            choices[random.integers(len(choices))] for choices in zip(*examples, strict=True)
        ]
        shuffled += [_example(tagger, sentence) for sentence in extra[epoch::EPOCHS]]
        shuffled = [shuffled[index] for index in random.permutation(len(shuffled))]
        for start in range(0, len(shuffled), BATCH_SENTENCES):
            batch = zip(*shuffled[start : start + BATCH_SENTENCES], end, strict=True)
            trainer.step(
                _Example(*map(np.concatenate, batch)), LEARNING_RATE * (1 - epoch / EPOCHS)
            )
    return weights._replace(
        embeddings=weights.embeddings.astype(np.float16),
        projection=weights.projection * VECTOR_SCALE,
    )


def _initial_weights(
    versions: list[list[Tagged]],
    vector_keys: list[str],
    vectors: np.ndarray,
    random: np.random.Generator,
) -> TaggerWeights:
    def matrix(rows: int, columns: int) -> np.ndarray:
        return random.normal(0, 0.5 * rows**-0.5, (rows, columns)).astype(np.float32)

    common: set[str] = set()
    for version in versions:
        forms = [plain_form(word) for sentence in version for word in (*PADDING, *dict(sentence))]
        counts = Counter(name for form in forms for name in word_features(form, word_key(form)))
        common.update(name for name, count in counts.items() if count >= MIN_FEATURE_COUNT)
    tags = sorted({tag for version in versions for sentence in version for _, tag in sentence})
    return TaggerWeights(
        tags=tags,
        features=sorted(common),
        vector_keys=vector_keys,
        embeddings=np.zeros((len(common) + 1, EMBEDDING_WIDTH), np.float32),
        vectors=np.pad(vectors, ((0, 1), (0, 0))),
        projection=matrix(vectors.shape[1], EMBEDDING_WIDTH),
        window=matrix(EMBEDDING_WIDTH, WINDOW * HIDDEN_WIDTH),
        output=matrix(HIDDEN_WIDTH, len(tags)),
    )


def _example(tagger: Tagger, sentence: Tagged) -> _Example:
    tags = [_NO_TAG] * REACH + [tagger.weights.tags.index(tag) for _, tag in sentence]
    return _Example(*tagger.rows([*PADDING, *(word for word, _ in sentence)]), np.array(tags))


class _Trainer:
    """Changes the weights in place, by RMSProp on the cross-entropy."""

    def __init__(self, weights: TaggerWeights, random: np.random.Generator) -> None:
        self.weights = weights
        self.random = random
        self.matrices = (weights.embeddings, weights.projection, weights.window, weights.output)
        self.mean_squares = [np.full_like(matrix, 0.01) for matrix in self.matrices]

    def step(self, batch: _Example, rate: float) -> None:
        embeddings, projection, window, output = self.matrices
        length = len(batch.tags)
        size = length - 2 * REACH

        used_rows, columns = np.unique(batch.feature_rows, return_inverse=True)
        features = np.zeros((length, len(used_rows)), np.float32)
        np.put_along_axis(features, columns, self._mask(columns.shape, FEATURE_DROPOUT), axis=1)
        features[:, used_rows < 0] = 0
        vectors = self.weights.vectors[batch.vector_rows] * self._mask((length, 1), VECTOR_DROPOUT)
        vectors *= VECTOR_SCALE
        embedded_mask = self._mask((length, EMBEDDING_WIDTH), UNIT_DROPOUT)
        embedded = (features @ embeddings[used_rows] + vectors @ projection) * embedded_mask
        inputs = (embedded @ window).reshape(length, WINDOW, -1)
        summed = np.sum([inputs[place : place + size, place] for place in range(WINDOW)], axis=0)
        hidden_mask = (summed > 0) * self._mask(summed.shape, UNIT_DROPOUT)
        hidden = summed * hidden_mask

        tags = batch.tags[REACH:-REACH]
        d_scores = softmax(hidden @ output, axis=1)
        d_scores[np.arange(size), tags] -= 1
        d_scores[tags == _NO_TAG] = 0
        d_summed = (d_scores @ output.T) * hidden_mask
        d_inputs = np.zeros_like(inputs)
        for place in range(WINDOW):
            d_inputs[place : place + size, place] = d_summed
        d_inputs = d_inputs.reshape(length, -1)
        d_embedded = (d_inputs @ window.T) * embedded_mask

        gradients: tuple[tuple[Any, np.ndarray], ...] = (
            (used_rows, features.T @ d_embedded),
            (..., vectors.T @ d_embedded),
            (..., embedded.T @ d_inputs),
            (..., hidden.T @ d_scores),
        )
        for matrix, mean_square, (rows, gradient) in zip(
            self.matrices, self.mean_squares, gradients, strict=True
        ):
            mean_square[rows] = 0.99 * mean_square[rows] + 0.01 * gradient**2
            matrix[rows] -= rate * gradient / np.sqrt(mean_square[rows] + 1e-6)

    def _mask(self, shape: tuple[int, ...], dropout: float) -> np.ndarray:
        return (self.random.random(shape, np.float32) >= dropout) / np.float32(1 - dropout)
