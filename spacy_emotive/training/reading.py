"""Reads many texts as the classifier will see them, for learning from."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from spacy_emotive.analyzer import BATCH_TEXTS
from spacy_emotive.classifiers.fast import pooling_scale
from spacy_emotive.classifiers.pairs import PairTable, pair_codes
from spacy_emotive.classifiers.passages import Passages
from spacy_emotive.engine.detection import Detector
from spacy_emotive.engine.model import Model
from spacy_emotive.text.stream import FIRST_ROW
from spacy_emotive.util.dicts import numbering


class Reading(NamedTuple):
    """Many texts as one run of passages.

    passages: their rows number the words of the `Vocabulary` that read them.
    text_of_passage: which text each passage comes from.
    flags: how each word was typed.
    cue_spans: the first word of each cue that is not negated, and the word after its last.
    cue_terms: the entries of those cues, as emotion and text.
    """

    passages: Passages
    text_of_passage: np.ndarray
    flags: np.ndarray
    cue_spans: np.ndarray
    cue_terms: list[tuple[str, str]]


class Vocabulary:
    """Numbers words as it meets them, after any that it was given."""

    def __init__(self, model: Model, words: Iterable[str] = ()) -> None:
        self._rows = numbering(words, FIRST_ROW)
        self._detector = Detector(model, self._row)
        self.emotions = self._detector.emotions

    def _row(self, word: str, default: int) -> int:
        """A hashtag counts as "#" and its words, so that no topic's hashtag gets a weight."""
        return self._rows["#" if word[0] == "#" else word]

    @property
    def words(self) -> list[str]:
        """The word of each row. The reserved rows have ""."""
        return [""] * FIRST_ROW + list(self._rows)

    def read(self, texts: Sequence[str]) -> Reading:
        rows, edges, cues, owners, flags, spans = [], [], [], [], [], []
        terms: list[tuple[str, str]] = []
        offset = 0
        for first in range(0, len(texts), BATCH_TEXTS):
            stream, matches, passages, firsts = self._detector.detect(
                texts[first : first + BATCH_TEXTS]
            )
            # Each batch ends with the edge that the next one starts with.
            rows.append(passages.rows[:-1])
            flags.append(stream.flags[:-1].astype(np.int16))
            edges.append(passages.edges[:-1] + offset)
            cues.append(passages.cues.astype(np.float32))
            owners.append(first + firsts.searchsorted(np.arange(len(passages.cues)), "right") - 1)
            felt = [match for match in matches if not match.negators]
            spans.append(np.array([(m.start, m.end) for m in felt], int).reshape(-1, 2) + offset)
            terms += [(match.entry.emotion, match.entry.text) for match in felt]
            offset += len(rows[-1])
        whole = Passages(
            np.concatenate([*rows, passages.rows[-1:]]),
            np.concatenate([*edges, [offset]]),
            np.concatenate(cues),
        )
        all_flags = np.concatenate([*flags, stream.flags[-1:].astype(np.int16)])
        return Reading(whole, np.concatenate(owners), all_flags, np.concatenate(spans), terms)


def passage_of_word(passages: Passages) -> np.ndarray:
    return np.repeat(np.arange(len(passages.edges) - 1, dtype=np.int32), np.diff(passages.edges))


def passages_holding(passages: Passages, items: np.ndarray, size: int) -> np.ndarray:
    """In how many passages each item stands, given the item of each word."""
    cells = (np.ones(len(items), bool), (items, passage_of_word(passages)))
    return np.diff(sparse.csr_array(cells, shape=(size, len(passages.edges) - 1)).indptr)


def frequent_pairs(passages: Passages, min_passages: int) -> np.ndarray:
    """Pairs of neighbouring rows, the commonest first. Two unknown words are no pair."""
    rows = passages.rows
    _, firsts, items = np.unique(pair_codes(rows[:-1], rows[1:]), True, True)
    counts = passages_holding(passages, items, len(firsts))
    pairs = np.column_stack([rows[firsts], rows[firsts + 1]])
    counts[pairs.max(axis=1) == 0] = 0
    return pairs[np.argsort(-counts, kind="stable")[: (counts >= min_passages).sum()]]


def bags(passages: Passages, pair_table: PairTable, size: int) -> sparse.csr_array:
    """The matrix that, times `size` vectors, pools them as the classifier does."""
    rows = np.column_stack([passages.rows[:-1], pair_table.rows(passages.rows)]).ravel()
    scales = np.repeat(pooling_scale(passages).astype(np.float32), 2 * np.diff(passages.edges))
    shape = (len(passages.edges) - 1, size)
    matrix = sparse.csr_array((scales * (rows > 0), rows, 2 * passages.edges), shape=shape)
    matrix.eliminate_zeros()
    return matrix
