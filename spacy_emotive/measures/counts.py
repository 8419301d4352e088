"""Precision, recall and F, with the counts behind them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np


def f_measure(precision: Any, recall: Any) -> Any:
    """The harmonic mean of two numbers or arrays, and 0 where both are 0."""
    total = precision + recall
    return 2 * precision * recall / (total + (total == 0))


def f_by_column(found: np.ndarray, gold: np.ndarray) -> np.ndarray:
    """F for each column of true and false answers, whose rows are posts."""
    right = (found & gold).sum(axis=0)
    precision, recall = (right / np.maximum(x.sum(axis=0), 1) for x in (found, gold))
    # Rounded, so that equal measures tie whichever counts they come from.
    return f_measure(precision, recall).round(12)


class Average(NamedTuple):
    precision: float
    recall: float
    f: float


@dataclass(frozen=True)
class Counts:
    """Of `found` answers, `right` were right. Of `labelled` ones, `recalled` were found.

    `right` and `recalled` differ only for spans, where one may overlap two.
    A share of nothing is 0.
    """

    found: int = 0
    right: int = 0
    labelled: int = 0
    recalled: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.found + other.found,
            self.right + other.right,
            self.labelled + other.labelled,
            self.recalled + other.recalled,
        )

    @property
    def precision(self) -> float:
        return self.right / (self.found or 1)

    @property
    def recall(self) -> float:
        return self.recalled / (self.labelled or 1)

    @property
    def f(self) -> float:
        return f_measure(self.precision, self.recall)

    def to_dict(self) -> dict[str, float]:
        return {"precision": self.precision, "recall": self.recall, "f": self.f, **vars(self)}


@dataclass(frozen=True)
class LabelScores:
    """neutral: the posts with no label at all. neutral_given: those that were given any."""

    by_label: dict[str, Counts]
    neutral: int
    neutral_given: int

    @property
    def micro(self) -> Counts:
        return sum(self.by_label.values(), Counts())

    @property
    def macro(self) -> Average:
        """The mean of each figure over the labels, F included."""
        counts = self.by_label.values()
        size = len(counts) or 1
        return Average(*(sum(getattr(c, name) for c in counts) / size for name in Average._fields))

    @property
    def neutral_share(self) -> float | None:
        return self.neutral_given / self.neutral if self.neutral else None

    def to_dict(self) -> dict[str, Any]:
        return {
            "by_label": {label: counts.to_dict() for label, counts in self.by_label.items()},
            "micro": self.micro.to_dict() if self.by_label else None,
            "macro": self.macro._asdict() if self.by_label else None,
            "neutral": {
                "posts": self.neutral,
                "given_an_emotion": self.neutral_given,
                "share": self.neutral_share,
            },
        }


def score_labels(
    gold: Iterable[Collection[str]], found: Iterable[Collection[str]], labels: Sequence[str]
) -> LabelScores:
    """Score `labels` alone. A post whose only gold labels are others is not neutral."""
    pairs = list(zip(gold, found, strict=True))
    by_label = {}
    for label in labels:
        in_gold = [label in labelled for labelled, given in pairs if label in given]
        total = sum(label in labelled for labelled, _ in pairs)
        by_label[label] = Counts(len(in_gold), sum(in_gold), total, sum(in_gold))
    on_neutral = [bool(given) for labelled, given in pairs if not labelled]
    return LabelScores(by_label, len(on_neutral), sum(on_neutral))
