"""The classifier's weights, and prediction from them."""

import io
import json
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_emotive import data
from spacy_emotive.text.stream import FIRST_ROW

from .pairs import PairTable

Floats = NDArray[np.float64]

# For each emotion, the classifier is told the strength of these kinds of cue.
SURE, OPTIONAL, NEGATED = CUE_KINDS = range(3)

_ARRAYS = ("pairs", "vectors", "hidden_weights", "hidden_bias", "output_weights", "output_bias")


class Passages(NamedTuple):
    """Stretches of a word stream, each scored on its own.

    rows: each word's row, with 0 for a word that is unknown or masked.
    edges: where each passage starts, and where the last one ends.
    cues: strengths by passage, kind of cue and emotion.
    """

    rows: NDArray[np.int32]
    edges: NDArray[np.intp]
    cues: Floats


@dataclass(frozen=True, eq=False)
class Classifier:
    """`vectors` has the reserved rows, then one for each of `words`, then one for each of `pairs`.

    The hidden layer reads the pooled vector and the cue features of `cue_labels`. The output layer
    reads the hidden layer, followed by those same inputs.
    """

    labels: tuple[str, ...]
    cue_labels: tuple[str, ...]
    words: list[str]
    pairs: NDArray[np.int32]
    vectors: NDArray[np.float32]
    hidden_weights: Floats
    hidden_bias: Floats
    output_weights: Floats
    output_bias: Floats

    @cached_property
    def word_rows(self) -> dict[str, int]:
        return dict(zip(self.words, range(FIRST_ROW, FIRST_ROW + len(self.words)), strict=True))

    @cached_property
    def pair_table(self) -> PairTable:
        return PairTable(self.pairs, FIRST_ROW + len(self.words))

    def features(self, passages: Passages) -> Floats:
        """What the output layer reads."""
        rows, starts = passages.rows, passages.edges[:-1]
        vectors = self.vectors.take(rows[:-1], axis=0)
        vectors += self.vectors.take(self.pair_table.rows(rows), axis=0)
        pooled = np.add.reduceat(vectors, starts) * pooling_scale(passages)[:, None]
        inputs = np.concatenate([pooled, cue_features(passages)], axis=1)
        hidden = np.maximum(inputs @ self.hidden_weights + self.hidden_bias, 0)
        return np.concatenate([hidden, inputs], axis=1)

    def logits(self, passages: Passages) -> Floats:
        return self.features(passages) @ self.output_weights + self.output_bias

    def to_bytes(self) -> bytes:
        names = {"labels": self.labels, "cue_labels": self.cue_labels, "words": self.words}
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        arrays["vectors"] = self.vectors.astype(np.float16)
        buffer = io.BytesIO()
        np.savez(buffer, names=np.frombuffer(json.dumps(names).encode(), np.uint8), **arrays)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> "Classifier":
        with np.load(io.BytesIO(content), allow_pickle=False) as saved:
            names = json.loads(saved["names"].tobytes())
            arrays = {name: saved[name] for name in _ARRAYS}
        arrays["vectors"] = arrays["vectors"].astype(np.float32)
        return cls(tuple(names["labels"]), tuple(names["cue_labels"]), names["words"], **arrays)


@cache
def bundled_classifier() -> Classifier:
    return Classifier.from_bytes(data.CLASSIFIER.read_bytes())


def pooling_scale(passages: Passages) -> Floats:
    """Unknown words, which include names, do not count, so they cannot move a score."""
    known = np.add.reduceat(passages.rows[:-1] > 0, passages.edges[:-1], dtype=np.intp)
    return (known + 1.0) ** -0.5


def cue_features(passages: Passages) -> Floats:
    return np.log1p(passages.cues).reshape(len(passages.cues), -1)


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)
