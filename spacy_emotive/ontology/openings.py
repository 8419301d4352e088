"""Tells from three words' keys where a match can start, so that Python looks at few words."""

from collections import defaultdict
from itertools import count

import numpy as np
from numpy.typing import NDArray

from .entries import GAP
from .trie import SENSES, Node

# Rows of the table of third words. The rest each stand for two words that open a longer phrase.
_NEVER, _ALWAYS, _IN_INTENSIFIER = range(3)


class Openings:
    """It may pass a place where nothing matches, but it misses none.

    inner: the trie of the intensifiers that may interrupt a phrase.
    """

    def __init__(self, trie: Node, inner: Node, keys: dict[str, int]) -> None:
        columns: dict[str | None, int] = defaultdict(count(1).__next__)
        whole_inner = [columns[word] for word, node in inner.items() if SENSES in node]
        part_inner = [columns[word] for word, node in inner.items() if SENSES not in node]
        inner_rest = [columns[word] for node in inner.values() for word in filter(None, node)]
        openers = [word for word, node in trie.items() if any(node)]
        seconds, thirds, gapped = [], [], []
        states = count(_IN_INTENSIFIER + 1)
        for row, first in enumerate(openers, 1):
            for second, node in trie[first].items():
                if second == GAP:
                    gapped.append(row)
                elif second is not SENSES:
                    state = _ALWAYS if SENSES in node or GAP in node else next(states)
                    seconds.append((row, columns[second], state))
                    thirds += [(state, columns[third]) for third in filter(None, node)]

        width = len(columns) + 1
        after_two = np.zeros((len(openers) + 1, width), np.int32)
        after_two[1:, part_inner] = _IN_INTENSIFIER
        rows, second_columns, second_states = np.array(seconds, np.intp).reshape(-1, 3).T
        after_two[rows, second_columns] = second_states
        after_two[1:, whole_inner] = after_two[gapped] = _ALWAYS
        goes_on = np.zeros((next(states), width), bool)
        goes_on[tuple(np.array(thirds, np.intp).reshape(-1, 2).T)] = True
        goes_on[_ALWAYS] = goes_on[_IN_INTENSIFIER:, whole_inner + part_inner + inner_rest] = True
        self._after_two = (after_two * width).ravel()
        self._goes_on = goes_on.ravel()

        # By key: whether it is a term alone, its row's start in `after_two`, and its column.
        self._by_key = np.zeros((len(keys) + 1, 3), np.int32)
        self._by_key[[keys[str(word)] for word, node in trie.items() if SENSES in node], 0] = 1
        self._by_key[[keys[str(word)] for word in openers], 1] = (
            np.arange(1, len(after_two)) * width
        )
        columns.pop(GAP, None)
        self._by_key[[keys[str(word)] for word in columns], 2] = list(columns.values())

    def find(self, keys: NDArray[np.int32]) -> tuple[list[int], list[bool]]:
        """The places to look at, and for each whether a phrase of several words may start there."""
        # The stream ends in a word that opens nothing; it is repeated as the last third word.
        is_term, rows, columns = self._by_key.take(
            np.concatenate([keys, keys[-1:]]), axis=0, mode="clip"
        ).T
        states = self._after_two.take(rows[:-2] + columns[1:-1])
        opens_phrase = self._goes_on.take(states + columns[2:])
        starts = (opens_phrase | is_term[:-2]).nonzero()[0]
        return starts.tolist(), opens_phrase.take(starts).tolist()
