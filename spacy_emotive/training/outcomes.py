"""How a model's answers compare with people's, on posts that may stand for unequal numbers."""

from typing import NamedTuple

import numpy as np

from spacy_emotive.measures.counts import f_measure

from .labelled import Labelled


class LabelOutcome(NamedTuple):
    posts: int
    true_share: float
    share: float
    precision: float
    recall: float
    f: float


class Outcome(NamedTuple):
    """neutral_share: of the posts with no label, those that were given one; None without any."""

    by_label: dict[str, LabelOutcome]
    neutral_share: float | None

    @classmethod
    def of(cls, posts: Labelled, labels: tuple[str, ...], found: np.ndarray) -> "Outcome":
        """found: by post and label."""
        gold, weights = posts.targets(labels), posts.shares()
        true, given, right = weights @ gold, weights @ found, weights @ (gold & found)
        precision, recall = (right / np.where(total, total, 1) for total in (given, true))
        columns = (gold.sum(axis=0), true, given, precision, recall, f_measure(precision, recall))
        rows = map(LabelOutcome, *(column.tolist() for column in columns))
        neutral = weights * [not labels for labels in posts.gold]
        share = neutral @ found.any(axis=1) / neutral.sum() if labels and neutral.any() else None
        return cls(dict(zip(labels, rows, strict=True)), share)

    @property
    def scored(self) -> dict[str, LabelOutcome]:
        """F says nothing of a label that no post has."""
        return {label: outcome for label, outcome in self.by_label.items() if outcome.posts}

    @property
    def macro_f(self) -> float:
        return sum(outcome.f for outcome in self.scored.values()) / (len(self.scored) or 1)
