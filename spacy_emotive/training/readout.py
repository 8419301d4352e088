"""Runs a classifier over texts once, so that any output layer can then be tried on them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from spacy_emotive.analyzer import batches, default_threads
from spacy_emotive.classifiers.answers import NEVER
from spacy_emotive.classifiers.context import ContextClassifier
from spacy_emotive.classifiers.fast import FastClassifier
from spacy_emotive.classifiers.passages import Indices, Passages
from spacy_emotive.engine.detection import Detector
from spacy_emotive.engine.model import Model
from spacy_emotive.engine.scoring import Scorer

from .reading import bags


class Inputs(NamedTuple):
    """By passage: what the output layer reads, and the fast model's words and pairs."""

    features: np.ndarray
    bags: sparse.csr_array

    def take(self, indices: np.ndarray) -> "Inputs":
        return Inputs(self.features[indices], self.bags[indices])


class Readout:
    """Texts as a model's classifier sees them.

    text_of_passage: which text each row of `inputs` comes from.
    is_read: false for a passage that gave the model nothing to read, such as an empty text.
    """

    def __init__(self, model: Model, texts: Sequence[str]) -> None:
        assert model.classifier
        detector = Detector(model)
        self._emotions = detector.emotions
        self._batches: list[tuple[Passages, Indices]] = []
        parts, counts, blanks = [], [], []
        for batch in batches(texts):
            _, _, passages, firsts = detector.detect(batch)
            reading = model.classifier.read(passages, default_threads())
            parts.append((reading.features.astype(np.float32), _words(model.classifier, passages)))
            blanks.append(reading.is_blank)
            counts.append(np.diff(firsts, append=len(passages.cues)))
            self._batches.append((passages, firsts))
        features, words = zip(*parts, strict=True)
        self.inputs = Inputs(np.vstack(features), sparse.vstack(words, format="csr"))
        self.text_of_passage = np.arange(len(texts)).repeat(np.concatenate(counts))
        self.is_read = ~np.concatenate(blanks)

    def scores(self, model: Model, logits: np.ndarray) -> np.ndarray:
        """By text and label, a model's scores if its classifier gave these log-odds."""
        scorer = Scorer(model, self._emotions)
        cuts = np.cumsum([len(passages.cues) for passages, _ in self._batches])[:-1]
        parts = np.split(np.where(self.is_read[:, None], logits, NEVER), cuts)
        scores = [scorer.score(*batch, x)[0] for batch, x in zip(self._batches, parts, strict=True)]
        return np.vstack(scores)


def _words(classifier: ContextClassifier | FastClassifier, passages: Passages) -> sparse.csr_array:
    if isinstance(classifier, ContextClassifier):
        return sparse.csr_array((len(passages.cues), 0), dtype=np.float32)
    return bags(passages, classifier.pair_table, len(classifier.vectors))
