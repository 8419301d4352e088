"""The context model: a small transformer that scores a passage and marks its words."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_emotive import data
from spacy_emotive.text.stream import rows_of

from .archive import read_archive, write_archive
from .passages import Floats, Passages
from .pieces import Pieces, PieceTable
from .session import NetworkOutput, run_network


class Marks(NamedTuple):
    """Log-odds for each word.

    evidence, target: by emotion, that the word shows it, and that it is about the word.
    own: that what the word shows is the writer's own feeling.
    weights: by label, what the word adds. Only where there are labels that the network lacks.
    """

    evidence: NDArray[np.float32]
    target: NDArray[np.float32]
    own: NDArray[np.float32]
    weights: NDArray[np.float32] | None = None

    @classmethod
    def split(cls, columns: Any) -> "Marks":
        """The marks in the network's own order, along the last axis of an array or a tensor."""
        count = columns.shape[-1] // 2
        return cls(columns[..., :count], columns[..., count:-1], columns[..., -1])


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

    def read(self, passages: Passages, threads: int = 1) -> tuple[Floats, Marks]:
        """Each passage's features, and each word's marks, from one pass."""
        pieces = self.piece_table.pieces(passages)
        # The features are a mean over the pieces, so each piece's part in a label is known.
        is_plain = set(self.labels) <= set(self.cue_labels)
        outputs = None if is_plain else self.output_weights
        features, marks, weights = self.read_pieces(pieces, threads, outputs)
        by_word = Marks.split(marks.take(pieces.of_word, axis=0))
        return features, by_word if is_plain else by_word._replace(weights=weights[pieces.of_word])

    def read_pieces(
        self, pieces: Pieces, threads: int = 1, outputs: Floats | None = None
    ) -> NetworkOutput:
        return run_network(self.network, pieces, threads, outputs)

    def features(self, passages: Passages, threads: int = 1) -> Floats:
        """What the output layer reads."""
        return self.read(passages, threads)[0]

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
