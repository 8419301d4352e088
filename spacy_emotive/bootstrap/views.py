"""The default method: a hashtag is judged by its posts, its spelling and the way it is used.

Hashtags are never features, so those that travel together cannot pull one another in.
"""

import numpy as np
from scipy import sparse

from . import softmax
from .corpus import Corpus
from .encoder import EvidenceEncoder
from .exclusions import Exclusions
from .presets import Settings
from .rounds import REJECTED, Candidates, Flags, Progress, Scores
from .spelling import read_spellings
from .topics import has_subject, topic_costs

FIRST_STEPS, LATER_STEPS = 30, 4
NEUTRAL_WEIGHT = 2

# A hashtag is scored as if it also had this many average posts.
PRIOR_POSTS = 6
# How far a seed's posts typically get from the average post towards certainty.
FULL_GAIN = 0.3
# What spelling is worth, on the scale on which a seed's posts are worth 1.
SURE_CUE, WHOLE_OPTIONAL_CUE, OPTIONAL_CUE, BEST_GUESS = 1.0, 0.95, 0.6, 0.3
# Where the ontology reads no emotion, the classifier must: the two views have to agree.
LEAST_GUESS = 0.08
# A few posts are often one person's. So a hashtag needs more if the ontology reads only part of it,
# and more again if it reads nothing.
LEAST_PARTLY_READ_POSTS, LEAST_UNREAD_POSTS = 3, 6
# A word that the posts seldom use is mostly a name, or a bad split.
OBSCURE_COST = 0.3


class ViewsJudge:
    """`encoder` is the one that read the corpus. Only English hashtags can be split into words."""

    def __init__(
        self,
        corpus: Corpus,
        classes: tuple[str, ...],
        encoder: EvidenceEncoder,
        excluded: Exclusions,
        settings: Settings,
    ) -> None:
        self._classes = classes
        self._settings = settings
        matrix = corpus.matrix
        is_word = np.ones(matrix.shape[1], bool)
        is_word[corpus.hashtag_columns] = is_word[list(encoder.cue_columns.values())] = False
        distinct = _first_of_their_kind(corpus, is_word)
        markers = Exclusions(excluded.sarcasm)
        self._insincere = corpus.tagged @ np.array([tag in markers for tag in corpus.hashtags]) > 0
        self._teaching = distinct & ~self._insincere
        self._random = ~corpus.in_pool
        self._pool = distinct & corpus.in_pool
        self._cues = matrix[:, [encoder.cue_columns[name] for name in classes]].toarray() > 0
        word_posts = matrix.T @ distinct.astype(np.float32)
        self._words = (is_word & (word_posts >= settings.min_word_posts)).nonzero()[0]
        self._features = matrix[:, self._words]
        self.candidates = Candidates(corpus, self._pool, settings, excluded)
        self.views = ["its posts"]
        self._is_emotion = np.array([name in encoder.known_emotions for name in classes])
        shape = (len(self.candidates.hashtags), len(classes))
        self._read, self._topical = np.zeros(shape), np.zeros(shape)
        self._spelled: sparse.csr_array | None = None
        if settings.lang == "en" and self.candidates.hashtags:
            self._study_spelling(corpus, encoder)
        if known := [name for name in classes if name in encoder.known_emotions]:
            only = "" if len(known) == len(classes) else f" (for {', '.join(known)})"
            self.views.append(f"the ontology{only}")

    def _study_spelling(self, corpus: Corpus, encoder: EvidenceEncoder) -> None:
        candidates = self.candidates
        width = corpus.matrix.shape[1]
        spellings = read_spellings(candidates.hashtags, encoder, width, self._words)
        self._spelled = spellings.words[:, self._words]
        self.views.append("its spelling")

        optional = np.where(spellings.whole, WHOLE_OPTIONAL_CUE, OPTIONAL_CUE)[:, None]
        read = np.maximum(SURE_CUE * spellings.sure, optional * spellings.optional)
        topical = spellings.naming | has_subject(candidates, self._features)
        is_read = read.any(axis=1)
        may_guess = ~(is_read | topical) & (candidates.counts >= LEAST_UNREAD_POSTS)
        # A list never contradicts the ontology.
        read[spellings.denied | ((read == 0) & ~may_guess[:, None])] = REJECTED
        read[spellings.blocked | (is_read & spellings.denied.any(axis=1))] = REJECTED
        read[~spellings.whole & (candidates.counts < LEAST_PARTLY_READ_POSTS)] = REJECTED
        costs = topic_costs(corpus, candidates, spellings, encoder)
        costs += OBSCURE_COST * spellings.obscure
        # A user's own class may well be a topic.
        for column, name in enumerate(self._classes):
            if name in encoder.known_emotions:
                self._read[:, column] = read[:, encoder.detector.emotions.index(name)]
                self._topical[:, column] = costs

    def label(self, harvested: Flags) -> Flags:
        return (harvested | self._cues) & self._teaching[:, None]

    def score(self, labels: Flags, progress: Progress) -> Scores:
        progress.weights = weights = self._train(labels, progress.weights)
        candidates = self.candidates
        by_post = softmax.probabilities(self._features, weights)[:, :-1]
        cued = self._cues.any(axis=1)
        by_post[cued] = (by_post[cued] + _shares(self._cues[cued])) / 2
        by_post[self._insincere] = 0
        average = by_post[self._pool].mean(axis=0)
        excess = candidates.posts @ by_post - candidates.counts[:, None] * average
        gain = excess / (candidates.counts[:, None] + PRIOR_POSTS) / (1 - average)
        spelling = self._read
        if self._spelled is not None:
            guess = softmax.probabilities(self._spelled, weights)[:, :-1]
            guess = np.clip((guess - average) / (1 - average) / FULL_GAIN, 0, 1) * BEST_GUESS
            guess[(guess < LEAST_GUESS) & self._is_emotion] = REJECTED
            spelling = np.where(spelling == 0, guess, spelling)
        scores = (np.minimum(gain / FULL_GAIN, 1) + spelling) / 2 - self._topical
        scores = _clear_winners(scores, self._settings.margin)
        scores[:, self._stopped(progress)] = REJECTED
        return scores

    def _train(self, labels: Flags, weights: softmax.Floats | None) -> softmax.Floats:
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
            weights = np.zeros((len(self._words) + 1, targets.shape[1]), np.float32)
        features = self._features[chosen]
        return softmax.fit(features, targets, weights, cost=self._settings.cost, steps=steps)

    def _stopped(self, progress: Progress) -> list[bool]:
        """A list ends with the first round that adds nothing to it."""
        grown = {item.emotion for item in progress.lists.values() if item.round == progress.round}
        return [progress.round > 0 and name not in grown for name in self._classes]


def _first_of_their_kind(corpus: Corpus, is_word: Flags) -> Flags:
    """Posts with the same words, whatever their order, hashtags and mentions, count once."""
    fingerprints = corpus.matrix @ (np.random.default_rng(0).random(len(is_word)) * is_word)
    first = np.zeros(len(fingerprints), bool)
    first[np.unique(fingerprints, return_index=True)[1]] = True
    return first


def _shares(flags: Flags) -> softmax.Floats:
    return flags / flags.sum(axis=1, keepdims=True, dtype=np.float32)


def _clear_winners(scores: Scores, margin: float) -> Scores:
    """Keep only a hashtag's best score, and only if it beats the next by the margin."""
    ranked = np.sort(np.pad(scores, [(0, 0), (1, 0)]), axis=1)
    return np.where(scores >= ranked[:, [-2]] + margin, scores, REJECTED)
