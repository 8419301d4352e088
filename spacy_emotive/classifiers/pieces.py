"""Turns words into the pieces that the context model reads.

Its vocabulary is closed. Every other word, which takes in names and identities, is one and the
same piece, so swapping one for another can change no score.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .passages import Indices, Passages

# The bits of a word's traits. Saved models depend on them.
TITLE_TRAIT, CAPITALS_TRAIT, STRETCHED_TRAIT, HASHTAG_TRAIT, QUOTED_TRAIT = 1, 2, 4, 8, 16
BLOCKED_TRAIT, WEAK_TRAIT, STRONG_TRAIT = 32, 64, 128
# The bits from this one on are by emotion and kind of cue.
FIRST_CUE_BIT = 8
TRAIT_BITS = 40
_SPELLING = TITLE_TRAIT | CAPITALS_TRAIT | STRETCHED_TRAIT


class Pieces(NamedTuple):
    """The pieces of a batch's passages.

    edges: where each passage starts, and where the last one ends.
    of_word: the first piece of each word, or -1 for a word with none, such as a link.
    """

    ids: NDArray[np.int32]
    traits: NDArray[np.int64]
    edges: Indices
    of_word: Indices


@dataclass(frozen=True, eq=False)
class PieceTable:
    """The pieces of row `n` are `ids[edges[n] : edges[n + 1]]`."""

    ids: NDArray[np.int32]
    edges: NDArray[np.int32]

    def pieces(self, passages: Passages) -> Pieces:
        assert passages.traits is not None
        rows = passages.rows
        traits = np.where(rows == 0, passages.traits & ~_SPELLING, passages.traits)
        # A repeat is read once, so that a name of two words is the same as a name of one.
        is_repeat = np.zeros(len(rows), bool)
        is_repeat[1:] = (rows[1:] == rows[:-1]) & ((traits[1:] ^ traits[:-1]) < BLOCKED_TRAIT)
        is_repeat[passages.edges] = False
        traits[:-1] |= STRETCHED_TRAIT * (is_repeat[1:] & (rows[1:] != 0))
        starts = self.edges.take(rows)
        sizes = self.edges.take(rows + 1) - starts
        counts = sizes * ~is_repeat
        ends = counts.cumsum()
        firsts = ends - counts
        ids = self.ids.take(np.arange(ends[-1]) + (starts - firsts).repeat(counts))
        of_word = np.where(sizes > 0, ends - sizes, -1)
        return Pieces(ids, traits.repeat(counts), firsts.take(passages.edges), of_word)


def unpack_traits(traits: NDArray[np.int64]) -> NDArray[np.float32]:
    """A 0 or 1 for each bit, along one more axis."""
    as_bytes = traits.astype("<i8")[..., None].view(np.uint8)
    return np.unpackbits(as_bytes, -1, TRAIT_BITS, "little").astype(np.float32)
