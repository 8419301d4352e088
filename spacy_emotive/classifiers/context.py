"""The context model: a small transformer that scores a passage and marks its words."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from spacy_emotive import data
from spacy_emotive.text.stream import rows_of

from .answers import Marks, Reading
from .archive import read_archive, write_archive
from .passages import Floats, Indices, Passages
from .pieces import PieceTable
from .session import run_network

# This model seldom scores a passage well by chance, so a long text costs it little, and never so
# much that a plain statement is lost.
LENGTH_COST, MOST_LENGTH_COST = 0.3, 1.4


@dataclass(frozen=True, eq=False)
class ContextClassifier:
    """A network in ONNX form, and a linear output layer on its features.

    labels: those of the output layer, which training may replace.
    cue_labels: the emotions that the network itself knows, as cues and as marks.
    words: the vocabulary, whose rows `piece_table` turns into the network's input.
    """

    labels: tuple[str, ...]
    cue_labels: tuple[str, ...]
    words: list[str]
    piece_table: PieceTable
    network: bytes
    output_weights: Floats
    output_bias: Floats

    @cached_property
    def word_rows(self) -> dict[str, int]:
        return rows_of(self.words)

    def read(self, passages: Passages, threads: int = 1) -> Reading:
        """Each passage's features, and each word's marks, from one pass."""
        pieces = self.piece_table.pieces(passages)
        # The features are a mean over the pieces, so each piece's part in a label is known.
        is_plain = set(self.labels) <= set(self.cue_labels)
        outputs = None if is_plain else self.output_weights
        features, marks, weights = run_network(self.network, pieces, threads, outputs)
        by_word = Marks.split(marks.take(pieces.of_word, axis=0))
        if not is_plain:
            by_word = by_word._replace(weights=weights[pieces.of_word])
        # A link has no pieces, so a passage may have words and still be blank.
        return Reading(features, pieces.edges[1:] == pieces.edges[:-1], by_word)

    def length_cost(self, passages: Indices) -> Floats:
        """The log-odds that the best of so many passages loses, since it may be best by chance."""
        return np.minimum(LENGTH_COST * np.log(passages), MOST_LENGTH_COST)

    def to_bytes(self) -> bytes:
        return write_archive(
            {"labels": self.labels, "cue_labels": self.cue_labels, "words": self.words},
            piece_ids=self.piece_table.ids,
            piece_edges=self.piece_table.edges,
            network=np.frombuffer(self.network, np.uint8),
            output_weights=self.output_weights,
            output_bias=self.output_bias,
        )

    @classmethod
    def from_bytes(cls, content: bytes) -> "ContextClassifier":
        names, arrays = read_archive(content)
        return cls(
            tuple(names["labels"]),
            tuple(names["cue_labels"]),
            names["words"],
            PieceTable(arrays["piece_ids"], arrays["piece_edges"]),
            arrays["network"].tobytes(),
            arrays["output_weights"],
            arrays["output_bias"],
        )


@cache
def bundled_context_classifier() -> ContextClassifier:
    return ContextClassifier.from_bytes(data.CONTEXT_CLASSIFIER.read_bytes())
