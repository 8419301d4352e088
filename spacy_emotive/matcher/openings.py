"""Tells from three words' keys where a match can start, so that Python looks at few words."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_emotive.ontology.entries import GAP

from .trie import SENSES, Node

_SLOTS = 1 << 20
# What is known of a word, or of a slot for two words.
_TERM, _OPENS, _OPENS_WITH_ANY, _INNER = 1, 2, 4, 8


class Openings:
    """A filter that may pass a place where nothing matches, but misses none.

    Two or three words are hashed to a slot by the exclusive or of a number for each.

    inner: the trie of the intensifiers that may interrupt a phrase.
    """

    def __init__(self, trie: Node, inner: Node, keys: dict[str, int]) -> None:
        # By key: its marks, then its number as a first, a second and a third word.
        self._by_key = np.random.default_rng(0).integers(_SLOTS, size=(4, len(keys) + 1))
        self._by_key[0] = 0
        marks, as_first, as_second, as_third = self._by_key.tolist()
        pair_marks, triples = bytearray(_SLOTS), bytearray(_SLOTS)
        key_of: dict[Any, int] = {GAP: 0, **keys}
        for word, node in inner.items():
            marks[key_of[word]] |= _INNER * (SENSES in node)
            for second in filter(None, node):
                pair_marks[as_first[key_of[word]] ^ as_second[key_of[second]]] |= _INNER
        for word, node in trie.items():
            first = key_of[word]
            marks[first] |= _TERM * (SENSES in node) | _OPENS_WITH_ANY * (GAP in node)
            for second in filter(None, node):
                marks[first] |= _OPENS
                slot, rest = as_first[first] ^ as_second[key_of[second]], node[second]
                if SENSES in rest or GAP in rest:
                    pair_marks[slot] |= _OPENS_WITH_ANY
                    continue
                pair_marks[slot] |= _OPENS
                for third in rest:
                    triples[slot ^ as_third[key_of[third]]] = _OPENS
        self._by_key[0] = marks
        self._pair_marks = np.frombuffer(pair_marks, np.uint8)
        self._triples = np.frombuffer(triples, np.uint8)

    def find(self, keys: NDArray[np.int32]) -> tuple[list[int], list[int]]:
        """The places to look at, and for each whether a phrase of several words may start there."""
        # A stream ends in a word that is in no phrase. Repeated, it gives the last words a third.
        padded = np.concatenate([keys, keys[-1:], keys[-1:]])
        marks, as_first, as_second, as_third = self._by_key.take(padded, axis=1, mode="clip")
        slots = as_first[:-1] ^ as_second[1:]
        pairs = self._pair_marks.take(slots)
        both = marks[:-1] | pairs
        # Shifted so that an inner intensifier's mark lines up with _OPENS.
        inner = both >> 2 & _OPENS
        third_fits = self._triples.take(slots[:-2] ^ as_third[2:-1]) | inner[2:]
        opens = both[:-2] & _OPENS_WITH_ANY | inner[1:-1] | pairs[:-2] & third_fits
        opens *= marks[:-3] & _OPENS
        starts = (opens | marks[:-3] & _TERM).nonzero()[0]
        return starts.tolist(), opens.take(starts).tolist()
