"""Finds the rows of neighbouring words' pairs, a batch at a time."""

import numpy as np
from numpy.typing import NDArray

# Saved classifiers depend on these two numbers.
_WORD_LIMIT = 1 << 24
_SLOTS = 1_048_573  # a prime


def pair_codes(first: NDArray[np.int32], second: NDArray[np.int32]) -> NDArray[np.int64]:
    return first * np.int64(_WORD_LIMIT + 7919) + second


class PairTable:
    """A hash table of one pair a slot. Of two pairs that want a slot, the earlier keeps it."""

    def __init__(self, pairs: NDArray[np.int32], first_row: int) -> None:
        codes = pair_codes(pairs[:, 0], pairs[:, 1])
        self._row_of_slot = np.zeros(_SLOTS, np.int32)
        np.put(self._row_of_slot, codes[::-1] % _SLOTS, np.arange(len(codes))[::-1] + first_row)
        self._code_of_row = np.concatenate([np.full(first_row, -1), codes])

    def rows(self, word_rows: NDArray[np.int32]) -> NDArray[np.int32]:
        """The row of each word but the last, paired with the next; 0 for an unknown pair."""
        codes = pair_codes(word_rows[:-1], word_rows[1:])
        rows = self._row_of_slot.take(codes % _SLOTS)
        return rows * (self._code_of_row.take(rows) == codes)
