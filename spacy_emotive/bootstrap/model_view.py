"""What the model finds in candidates' words and posts. It is slow, so it reads each text once."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_emotive.analyzer import Analyzer
from spacy_emotive.engine.model import Model

from .filters import without_hashtags
from .likeness import gain
from .rounds import Candidates, Flags, Scores

Rows = NDArray[np.intp]

AVERAGE_POSTS = 500
BATCH_TEXTS = 1000


class Reading(NamedTuple):
    """Of some candidates: the number of posts read, and by class those found and their gain."""

    posts: Rows
    found: Rows
    gain: Scores


class ModelView:
    """Scores are by class. Those of a class that the model's classifier does not know are 0.

    texts: those of the corpus's posts.
    insincere: the posts that count as having no emotion.
    on_scored: is told the size of each batch.
    """

    def __init__(
        self,
        model: Model,
        classes: tuple[str, ...],
        candidates: Candidates,
        texts: Sequence[str],
        insincere: Flags,
        on_scored: Callable[[int], object],
    ) -> None:
        learned = model.classifier.labels if model.classifier else ()
        self.knows = np.array([name in learned for name in classes])
        # A list is no evidence for itself.
        self._model = replace(model, hashtags={}, own_hashtags=frozenset())
        self._classes = classes
        self._candidates = candidates
        self._texts = texts
        self._insincere = insincere
        self._on_scored = on_scored
        self._scores = {"": np.zeros(len(classes))}

    def read_words(self, rows: Rows) -> Scores:
        return self._score([self._candidates.hashtags[row] for row in rows])

    def read_posts(self, rows: Rows, most: int) -> Reading:
        """Read up to `most` posts of each of these candidates."""
        posts = self._candidates.posts
        samples = [
            self._sample(posts.indices[posts.indptr[row] : posts.indptr[row + 1]], most)
            for row in rows
        ]
        scores = self._score([text for sample in samples for text in sample])
        counts = np.array([len(sample) for sample in samples], np.intp)
        starts = counts.cumsum() - counts
        found = np.add.reduceat(scores >= self._model.threshold, starts, dtype=np.intp)
        return Reading(counts, found, gain(np.add.reduceat(scores, starts), counts, self.average))

    @cached_property
    def average(self) -> Scores:
        """After a disaster most posts are sad, which says nothing about any one hashtag."""
        if not self.knows.any():
            return np.zeros(len(self._classes))
        posts = np.unique(self._candidates.posts.indices)
        return self._score(self._sample(posts, AVERAGE_POSTS)).mean(axis=0)

    def _sample(self, posts: Rows, size: int) -> list[str]:
        chosen = posts[self._lots[posts].argsort(kind="stable")[:size]]
        return ["" if self._insincere[n] else without_hashtags(self._texts[n]) for n in chosen]

    @cached_property
    def _lots(self) -> NDArray[np.uint32]:
        """One order for all samples, so that they share posts, and a larger holds a smaller."""
        return np.array([zlib.crc32(text.encode(errors="replace")) for text in self._texts], "u4")

    @cached_property
    def _analyzer(self) -> Analyzer:
        return Analyzer.from_model(self._model)

    def _score(self, texts: list[str]) -> Scores:
        new = [text for text in dict.fromkeys(texts) if text not in self._scores]
        for first in range(0, len(new), BATCH_TEXTS):
            batch = new[first : first + BATCH_TEXTS]
            table = self._analyzer.table(batch, all_languages=True)
            scores = np.array([table[f"score_{name}"] for name in self._classes]).T * self.knows
            self._scores.update(zip(batch, scores, strict=True))
            self._on_scored(len(batch))
        return np.array([self._scores[text] for text in texts]).reshape(-1, len(self._classes))
