"""The loop that both methods share: harvest posts, retrain, score, and take the best hashtags."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from spacy_emotive.hashtags.lists import HashtagLists, Listed

from .corpus import Corpus
from .exclusions import Exclusions
from .presets import Settings

Scores = NDArray[np.floating]
Flags = NDArray[np.bool_]
REJECTED = -np.inf


class Candidates:
    """The hashtags of some posts that are long and common enough to be listed.

    posts: 1 by hashtag and post.
    counts: the number of posts with each.
    """

    def __init__(
        self, corpus: Corpus, among: Flags, settings: Settings, excluded: Exclusions
    ) -> None:
        posts = corpus.tagged.T.tocsr()
        posts.data = among[posts.indices].astype(np.float32)
        posts.eliminate_zeros()
        counts = np.diff(posts.indptr)
        numbers = [
            number
            for number in (counts >= settings.min_posts).nonzero()[0].tolist()
            if settings.min_length <= len(corpus.hashtags[number]) - 1 <= settings.max_length
            and corpus.hashtags[number] not in excluded
        ]
        self.hashtags = [corpus.hashtags[number] for number in numbers]
        self.columns = corpus.hashtag_columns[numbers]
        self.posts = posts[numbers]
        self.counts = counts[numbers]


@dataclass
class Progress:
    """All that a run needs to go on after `round`."""

    lists: HashtagLists
    round: int = 0
    weights: NDArray[np.float32] | None = None


class Judge(Protocol):
    """What differs between the methods."""

    candidates: Candidates
    views: list[str]

    def label(self, harvested: Flags) -> Flags:
        """The training labels by post and class, given those that listed hashtags give."""

    def score(self, labels: Flags, progress: Progress) -> Scores:
        """Retrain, and score each candidate for each class, or mark it REJECTED."""

    def reason(self, row: int, column: int) -> str:
        """What the last score of a candidate for a class rests on. It quotes no post."""

    def near_misses(self, labels: Flags, progress: Progress) -> HashtagLists:
        """The best candidates that are not listed, for a person to decide."""


def harvest(corpus: Corpus, lists: HashtagLists, classes: tuple[str, ...]) -> Flags:
    """Whether each post holds a listed hashtag of each class."""
    listed = np.zeros((len(corpus.hashtags), len(classes)), np.float32)
    for hashtag, item in lists.items():
        if hashtag in corpus.hashtag_numbers and item.emotion in classes:
            listed[corpus.hashtag_numbers[hashtag], classes.index(item.emotion)] = 1
    return corpus.tagged @ listed > 0


def run_rounds(
    corpus: Corpus, judge: Judge, classes: tuple[str, ...], progress: Progress, settings: Settings
) -> Iterator[None]:
    """Add to `progress`, and pause after each round. A round that learns nothing is the last."""
    while progress.round < settings.rounds:
        labels = judge.label(harvest(corpus, progress.lists, classes))
        scores = judge.score(labels, progress)
        scores[:, labels.sum(axis=0) < settings.min_class_posts] = REJECTED
        learned = _best(judge, scores, classes, progress, settings)
        if not learned:
            return
        progress.lists = progress.lists | learned
        progress.round += 1
        yield


def _best(
    judge: Judge,
    scores: Scores,
    classes: tuple[str, ...],
    progress: Progress,
    settings: Settings,
) -> HashtagLists:
    """Take hashtags from the highest score down, so one that two lists want goes to the keener."""
    candidates = judge.candidates
    rows, columns = (scores >= settings.min_score).nonzero()
    order = np.argsort(-scores[rows, columns], kind="stable")
    room = [settings.per_round] * len(classes)
    learned: HashtagLists = {}
    for row, column in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
        hashtag = candidates.hashtags[row]
        if room[column] and hashtag not in progress.lists and hashtag not in learned:
            room[column] -= 1
            score, posts = round(scores.item(row, column), 3), candidates.counts.item(row)
            reason = judge.reason(row, column)
            learned[hashtag] = Listed(classes[column], score, progress.round + 1, posts, reason)
    return learned
