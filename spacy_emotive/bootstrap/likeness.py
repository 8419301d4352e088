"""The classifier that each round retrains: how like a class's posts are a hashtag's?

Hashtags are never features, so those that travel together cannot pull one another in.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from . import softmax
from .corpus import Corpus
from .encoder import EvidenceEncoder
from .presets import Settings
from .rounds import Candidates, Flags, Scores

FIRST_STEPS, LATER_STEPS = 30, 4
NEUTRAL_WEIGHT = 2

# A hashtag is scored as if it also had this many average posts.
PRIOR_POSTS = 5
# How far a seed's posts typically get from the average post towards certainty.
FULL_GAIN = 0.3
MOST_GAIN = 1.4


def gain(totals: Scores, counts: NDArray[np.integer], average: Scores) -> Scores:
    """How far posts with these summed probabilities stand above the average. A seed's get 1."""
    excess = (totals - counts[:, None] * average) / (counts[:, None] + PRIOR_POSTS)
    return np.minimum(excess / np.maximum(1 - average, FULL_GAIN) / FULL_GAIN, MOST_GAIN)


class WordClassifier:
    """A softmax on the words of the posts. `encoder` is the one that read the corpus.

    insincere: the posts that are marked as not meant.
    pool: the posts with a hashtag, less copies.
    words: the corpus's columns that are features.
    """

    def __init__(
        self,
        corpus: Corpus,
        classes: tuple[str, ...],
        encoder: EvidenceEncoder,
        insincere: Flags,
        settings: Settings,
    ) -> None:
        matrix = corpus.matrix
        is_word = np.ones(matrix.shape[1], bool)
        is_word[corpus.hashtag_columns] = is_word[list(encoder.cue_columns.values())] = False
        distinct = _first_of_their_kind(corpus, is_word)
        self._cost = settings.cost
        self._insincere = insincere
        self._teaching = distinct & ~insincere
        self._random = ~corpus.in_pool
        self._cues = matrix[:, [encoder.cue_columns[name] for name in classes]].toarray() > 0
        self.pool = distinct & corpus.in_pool
        word_posts = matrix.T @ distinct.astype(np.float32)
        self.words = (is_word & (word_posts >= settings.min_word_posts)).nonzero()[0]
        self.features = matrix[:, self.words]

    def label(self, harvested: Flags) -> Flags:
        return (harvested | self._cues) & self._teaching[:, None]

    def train(self, labels: Flags, weights: softmax.Floats | None) -> softmax.Floats:
        """The last class is that of the random posts that have no label."""
        neutral = self._random & self._teaching & ~labels.any(axis=1)
        chosen = neutral | labels.any(axis=1)
        targets = _shares(np.column_stack([labels[chosen], neutral[chosen]]))
        # Halfway to equal classes: a thin class is heard, but its noise is not magnified.
        sizes = targets.sum(axis=0) + 1
        targets *= np.sqrt(sizes.mean() / sizes)
        targets[:, -1] *= NEUTRAL_WEIGHT
        steps = FIRST_STEPS if weights is None else LATER_STEPS
        if weights is None:
            weights = np.zeros((len(self.words) + 1, targets.shape[1]), np.float32)
        return softmax.fit(self.features[chosen], targets, weights, cost=self._cost, steps=steps)

    def likeness(
        self, candidates: Candidates, spelled: sparse.csr_array, weights: softmax.Floats
    ) -> tuple[Scores, Scores]:
        """The gain of each candidate's posts, and that of the words that it is spelled from."""
        by_post = softmax.probabilities(self.features, weights)[:, :-1]
        cued = self._cues.any(axis=1)
        by_post[cued] = (by_post[cued] + _shares(self._cues[cued])) / 2
        by_post[self._insincere] = 0
        average = by_post[self.pool].mean(axis=0)
        by_words = softmax.probabilities(spelled[:, self.words], weights)[:, :-1]
        return (
            gain(candidates.posts @ by_post, candidates.counts, average),
            np.clip((by_words - average) / (1 - average) / FULL_GAIN, 0, 1),
        )


def _first_of_their_kind(corpus: Corpus, is_word: Flags) -> Flags:
    """Posts with the same words, whatever their order, hashtags and mentions, count once."""
    fingerprints = corpus.matrix @ (np.random.default_rng(0).random(len(is_word)) * is_word)
    first = np.zeros(len(fingerprints), bool)
    first[np.unique(fingerprints, return_index=True)[1]] = True
    return first


def _shares(flags: Flags) -> softmax.Floats:
    return flags / flags.sum(axis=1, keepdims=True, dtype=np.float32)
