"""The fast model: vectors of words and pairs, pooled and put through one hidden layer."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from spacy_emotive import data
from spacy_emotive.text.stream import FIRST_ROW, rows_of

from .answers import Reading
from .archive import read_archive, write_archive
from .pairs import PairTable
from .passages import Floats, Indices, Passages

_ARRAYS = ("pairs", "vectors", "hidden_weights", "hidden_bias", "output_weights", "output_bias")


@dataclass(frozen=True, eq=False)
class FastClassifier:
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
        return rows_of(self.words)

    @cached_property
    def pair_table(self) -> PairTable:
        return PairTable(self.pairs, FIRST_ROW + len(self.words))

    def read(self, passages: Passages, threads: int = 1) -> Reading:
        return Reading(self.features(passages), passages.edges[1:] - passages.edges[:-1] == 1)

    def length_cost(self, passages: Indices) -> Floats:
        """The log-odds that the best of so many passages loses, since it may be best by chance."""
        return np.log(passages)

    def features(self, passages: Passages) -> Floats:
        """What the output layer reads."""
        rows, starts = passages.rows, passages.edges[:-1]
        vectors = self.vectors.take(rows[:-1], axis=0)
        vectors += self.vectors.take(self.pair_table.rows(rows), axis=0)
        pooled = np.add.reduceat(vectors, starts) * pooling_scale(passages)[:, None]
        cues = cue_features(passages, len(self.cue_labels))
        inputs = np.concatenate([pooled, cues], axis=1)
        hidden = np.maximum(inputs @ self.hidden_weights + self.hidden_bias, 0)
        return np.concatenate([hidden, inputs], axis=1)

    def word_weights(self, rows: NDArray[np.int32], features: Floats, column: int) -> Floats:
        """What each word of one passage adds to a label, in proportion. `rows` has one word more.

        Where the same hidden units are active, the label's log-odds are linear in the vectors.
        """
        hidden, width = len(self.hidden_bias), self.vectors.shape[1]
        weights = self.output_weights[:, column]
        through_hidden = self.hidden_weights[:width] @ (weights[:hidden] * (features[:hidden] > 0))
        direction = weights[hidden : hidden + width] + through_hidden
        half_of_pair = self.vectors[self.pair_table.rows(rows)] @ direction / 2
        added = self.vectors[rows[:-1]] @ direction + half_of_pair
        added[1:] += half_of_pair[:-1]
        return added

    def to_bytes(self) -> bytes:
        names = {"labels": self.labels, "cue_labels": self.cue_labels, "words": self.words}
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        arrays["vectors"] = self.vectors.astype(np.float16)
        return write_archive(names, **arrays)

    @classmethod
    def from_bytes(cls, content: bytes) -> "FastClassifier":
        names, arrays = read_archive(content)
        arrays["vectors"] = arrays["vectors"].astype(np.float32)
        return cls(tuple(names["labels"]), tuple(names["cue_labels"]), names["words"], **arrays)


@cache
def bundled_fast_classifier() -> FastClassifier:
    return FastClassifier.from_bytes(data.FAST_CLASSIFIER.read_bytes())


def pooling_scale(passages: Passages) -> Floats:
    """Unknown words, which include names, do not count, so they cannot move a score."""
    known = np.add.reduceat(passages.rows[:-1] > 0, passages.edges[:-1], dtype=np.intp)
    return (known + 1.0) ** -0.5


def cue_features(passages: Passages, emotions: int) -> Floats:
    """Of the first so many emotions, which are those that a classifier knows."""
    return np.log1p(passages.cues[:, :, :emotions]).reshape(len(passages.cues), -1)
