"""The method of Qadir and Riloff (2013). docs/bootstrap.md lists what the paper leaves open."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from spacy_emotive.hashtags.lists import HashtagLists
from spacy_emotive.text.normal import plain_letters
from spacy_emotive.text.tokenizer import Tokenizer
from spacy_emotive.util.dicts import BoundedCache, numbering

from .corpus import Corpus
from .exclusions import Exclusions
from .presets import Settings
from .rounds import REJECTED, Candidates, Flags, Progress, Scores, harvest


def paper_classifier(settings: Settings) -> Any:
    """Logistic regression at LIBLINEAR's defaults, which unlike scikit-learn's has no intercept."""
    from sklearn.linear_model import LogisticRegression  # slow, and the default method needs none

    return LogisticRegression(
        solver="liblinear", C=settings.cost, tol=settings.tolerance, fit_intercept=False
    )


class UnigramEncoder:
    """Encodes a post as its tokens in lower case, without mentions."""

    def __init__(self) -> None:
        self.vocabulary = numbering()
        self._pieces = Tokenizer().pieces
        self._columns = BoundedCache(self._encode_chunk, item_bytes=8)

    def encode(self, texts: Sequence[str]) -> tuple[NDArray[np.integer], NDArray[np.integer]]:
        cells = [
            (post, column)
            for post, text in enumerate(texts)
            for chunk in text.split()
            for column in self._columns[chunk]
        ]
        posts, columns = np.array(cells, np.intp).reshape(-1, 2).T
        return posts, columns

    def _encode_chunk(self, chunk: str) -> list[int]:
        tokens = (plain_letters(piece).lower() for piece in self._pieces(chunk))
        return [self.vocabulary[token] for token in tokens if token and token[0] != "@"]


class PaperJudge:
    """Scores a hashtag by the mean probability of its posts, under one classifier a class."""

    def __init__(
        self,
        corpus: Corpus,
        classes: tuple[str, ...],
        seeds: HashtagLists,
        excluded: Exclusions,
        settings: Settings,
    ) -> None:
        self._corpus = corpus
        self._settings = settings
        unlabelled = corpus.in_pool & ~harvest(corpus, seeds, classes).any(axis=1)
        self.candidates = Candidates(corpus, unlabelled, settings, excluded)
        self.views = ["its posts"]

    def label(self, harvested: Flags) -> Flags:
        return harvested & self._corpus.in_pool[:, None]

    def score(self, labels: Flags, progress: Progress) -> Scores:
        probabilities = expit(self._corpus.matrix @ self._train(labels, progress.lists))
        posts = self.candidates.posts
        is_candidate = posts @ (probabilities > self._settings.label_threshold) > 0
        means = posts @ probabilities / self.candidates.counts[:, None]
        return np.where(is_candidate, means, REJECTED)

    def reason(self, row: int, column: int) -> str:
        return "Its posts had one of the round's best mean probabilities."

    def near_misses(self, labels: Flags, progress: Progress) -> HashtagLists:
        """None: the paper's lists have no bar to fall short of."""
        return {}

    def _train(self, labels: Flags, lists: HashtagLists) -> NDArray[np.float32]:
        """Weights by word and class."""
        corpus, settings = self._corpus, self._settings
        listed = [corpus.vocabulary[hashtag] for hashtag in lists if hashtag in corpus.vocabulary]
        # A random post with a listed hashtag is in the pool too, and has its label there.
        negatives = ~corpus.in_pool & (corpus.matrix[:, listed].sum(axis=1) == 0)
        chosen = labels.any(axis=1) | negatives
        posts = corpus.matrix[chosen]
        counts = np.bincount(posts.indices, minlength=posts.shape[1])
        counts[listed] = 0
        words = (counts >= settings.min_word_posts).nonzero()[0]
        features = posts[:, words].astype(np.float64)
        classifier = paper_classifier(settings)
        weights = np.zeros((posts.shape[1], labels.shape[1]), np.float32)
        for column, positive in enumerate(labels[chosen].T):
            if len(words) and positive.any() and not positive.all():
                weights[words, column] = classifier.fit(features, positive).coef_[0]
        return weights
