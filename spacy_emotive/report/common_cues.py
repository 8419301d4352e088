"""The terms behind an emotion, counted by post."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from .anonymity import is_widely_said
from .counting import Corpus
from .quotes import Sample, Sampler
from .stats import Array


class CommonCue(NamedTuple):
    """A term, the way in which it was most often written, and the posts that hold it."""

    text: str
    term: str
    sample: Sample


class CueCounter:
    """anonymous: a wording that few people wrote gives way to the term itself."""

    def __init__(self, corpus: Corpus, sampler: Sampler, *, anonymous: bool) -> None:
        self._corpus = corpus
        self._sampler = sampler
        self._anonymous = anonymous
        self._labels = np.array([wording.label for wording in corpus.wordings], int)

    def commonest(self, label: int, posts: Array, sampled: int) -> list[CommonCue]:
        """All the terms, commonest first. Only the first few get a sample of their posts."""
        rows = self._rows(label)
        holders: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for post, number in rows[np.isin(rows[:, 0], posts)].tolist():
            wording = self._corpus.wordings[number]
            holders[wording.term][wording.text].append(post)
        merged = {term: np.sort(np.concatenate([*by.values()])) for term, by in holders.items()}
        cues = []
        for rank, term in enumerate(sorted(merged, key=lambda term: (-len(merged[term]), term))):
            text, wrote = max(holders[term].items(), key=lambda item: len(item[1]))
            if self._anonymous and not is_widely_said(self._corpus.census, wrote):
                text = term
            posts = merged[term]
            sample = self._sampler.draw(posts) if rank < sampled else Sample(len(posts), [])
            cues.append(CommonCue(text, term, sample))
        return cues

    def posts_with_cue(self, label: int) -> int:
        return len(np.unique(self._rows(label)[:, 0]))

    def _rows(self, label: int) -> Array:
        rows = self._corpus.cues
        return rows[self._labels[rows[:, 1]] == label]
