"""Unlabelled posts, and the words, pairs and prior vectors that they give."""

from collections.abc import Sequence

import numpy as np

from spacy_emotive.classifiers.network import Passages, cue_features
from spacy_emotive.classifiers.pairs import PairTable
from spacy_emotive.engine.model import Model
from spacy_emotive.text.stream import FIRST_ROW
from spacy_emotive.training.reading import Reading, Vocabulary, bags, frequent_pairs

from .descent import Examples
from .priors import cloze_vectors, context_vectors
from .words import choose_words

MIN_PAIR_POSTS = 25
PRIOR_SCALE = 0.3


class Corpus:
    def __init__(self, texts: Sequence[str], model: Model) -> None:
        self.labels = model.labels
        self._vocabulary = Vocabulary(model)
        reading = self._vocabulary.read(texts)
        all_words = self._vocabulary.words
        chosen = choose_words(reading, all_words, model.lexicon)
        self.words = [all_words[row] for row in chosen]
        word_count = FIRST_ROW + len(chosen)
        # The last item serves every word that is first met in a later text.
        self._new_rows = np.zeros(len(all_words) + 1, np.int32)
        self._new_rows[[*range(FIRST_ROW), *chosen]] = range(word_count)
        reading = self._renumbered(reading)
        self.passages = reading.passages
        self.pairs = frequent_pairs(self.passages, MIN_PAIR_POSTS)
        self._pair_table = PairTable(self.pairs, word_count)
        self._size = word_count + len(self.pairs)
        self.prior = PRIOR_SCALE * np.hstack(
            [
                context_vectors(reading, word_count, self._size),
                cloze_vectors(reading, self.labels, self._pair_table, self._size),
            ]
        )

    def examples(self, texts: Sequence[str], targets: np.ndarray) -> Examples:
        reading = self._renumbered(self._vocabulary.read(texts))
        return self.examples_of(reading.passages, targets[reading.text_of_passage])

    def examples_of(self, passages: Passages, targets: np.ndarray) -> Examples:
        targets = targets.astype(np.float32)
        matrix = bags(passages, self._pair_table, self._size)
        return Examples(matrix, cue_features(passages), targets, np.ones_like(targets))

    def _renumbered(self, reading: Reading) -> Reading:
        rows = self._new_rows.take(reading.passages.rows, mode="clip")
        return reading._replace(passages=reading.passages._replace(rows=rows))
