"""Parts of speech for tweets, in the tag set of Gimpel et al. (2011)."""

from collections.abc import Sequence
from functools import cache
from itertools import chain, count, islice, repeat
from typing import Any

import numpy as np

from spacy_emotive import data
from spacy_emotive.util.dicts import numbering

from .tagger_weights import TaggerWeights
from .word_features import FEATURES_PER_WORD, MAX_CHARACTERS, plain_form, word_features, word_key

REACH = 2
WINDOW = 2 * REACH + 1
# The word that stands beyond each end of a sentence.
PADDING = ("",) * REACH
# About 30 MB.
MAX_CACHED_WORDS = 20_000
# Long input is tagged in parts, whose arrays stay in the processor's cache.
_STEP = 1024


@cache
def load_tagger() -> "Tagger":
    """The bundled tagger, which the whole process shares."""
    return Tagger(TaggerWeights.from_bytes(data.TAGGER.read_bytes()))


class Tagger:
    """Tags each word from itself and two words on each side.

    What a word adds to the hidden layer from each place in the window depends on that word alone.
    It is cached, which leaves five additions and one small product for each token.
    Threads may share a tagger.
    """

    def __init__(self, weights: TaggerWeights) -> None:
        self.weights = weights
        self._feature_rows = dict(zip(weights.features, count()))
        self._vector_rows = dict(zip(weights.vector_keys, count()))
        self._embeddings = weights.embeddings.astype(np.float32)
        self._cache: dict[str, np.ndarray] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Tagger, (self.weights,)

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        """The tags of the words of each sentence."""
        numbers = numbering()
        tokens = np.fromiter(map(numbers.__getitem__, chain.from_iterable(sentences)), np.intp)
        sentence_of_token = np.repeat(
            np.arange(len(sentences)), np.fromiter(map(len, sentences), np.intp)
        )
        found = self.tag_numbers(list(numbers), tokens, sentence_of_token)
        tags = map(self.weights.tags.__getitem__, found.tolist())
        return [list(islice(tags, len(words))) for words in sentences]

    def tag_numbers(
        self, words: list[str], tokens: np.ndarray, sentence_of_token: np.ndarray
    ) -> np.ndarray:
        """For each token, the place of its tag in `weights.tags`.

        words: the distinct words of a batch.
        tokens: all of the batch's tokens in order, as places in `words`.
        sentence_of_token: the number of the sentence that each token is in.
        """
        inputs = np.array(self._inputs([*words, PADDING[0]]))
        starts = np.arange(len(tokens)) + REACH * sentence_of_token
        padded = np.full(starts.max(initial=0) + WINDOW, len(words))
        padded[starts + REACH] = tokens
        found = np.empty(len(tokens), np.intp)
        for first in range(0, len(tokens), _STEP):
            part = starts[first : first + _STEP]
            found[first : first + _STEP] = self._best_tag(
                *(inputs[padded[part + place], place] for place in range(WINDOW))
            )
        return found

    def tag_at(self, words: Sequence[str], index: int) -> str:
        """The tag that `tag` gives to one word of a sentence."""
        window = [
            *PADDING[index:],
            *words[max(index - REACH, 0) : index + REACH + 1],
            *PADDING[len(words) - index - 1 :],
        ]
        a, b, c, d, e = self._inputs(window)
        return self.weights.tags[self._best_tag(a[0], b[1], c[2], d[3], e[4])]

    def _best_tag(self, first: np.ndarray, second: np.ndarray, *others: np.ndarray) -> Any:
        """The number of the best tag, given each place's input for one token or for many."""
        hidden = first + second
        for inputs in others:
            hidden += inputs
        return np.maximum(hidden, 0, out=hidden).dot(self.weights.output).argmax(-1)

    def _inputs(self, words: list[str]) -> list[np.ndarray]:
        """For each word, its input to the hidden layer from each place in the window."""
        # A full cache is replaced, not cleared, so another thread keeps the entries it counts on.
        cached = self._cache
        if new := [word for word in words if word not in cached]:
            cached.update(zip(new, self._encode(new), strict=True))
            if len(cached) > MAX_CACHED_WORDS or max(map(len, new)) > 10 * MAX_CHARACTERS:
                self._cache = {}
        return list(map(cached.__getitem__, words))

    def _encode(self, words: list[str]) -> np.ndarray:
        feature_rows, vector_rows = self.rows(words)
        embedded = np.add.reduce(self._embeddings.take(feature_rows.T, 0))
        embedded += self.weights.vectors.take(vector_rows, 0).dot(self.weights.projection)
        return embedded.dot(self.weights.window).reshape(len(words), WINDOW, -1)

    def rows(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Each word's rows of `weights.embeddings` and its row of `weights.vectors`."""
        forms = list(map(plain_form, words))
        keys = list(map(word_key, forms))
        features = chain.from_iterable(map(word_features, forms, keys))
        feature_rows = np.fromiter(map(self._feature_rows.get, features, repeat(-1)), np.intp)
        vector_rows = np.fromiter(map(self._vector_rows.get, keys, repeat(-1)), np.intp)
        return feature_rows.reshape(-1, FEATURES_PER_WORD), vector_rows
