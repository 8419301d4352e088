"""A user's labelled posts, checked and ready to learn from."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from spacy_emotive.engine.model import Model
from spacy_emotive.errors import EmotiveError
from spacy_emotive.measures.gold import (
    count_labels,
    gold_label,
    gold_labels,
    listed_counts,
    rare_labels,
    unknown_labels,
)

MIN_EXAMPLES = 5
MAX_LABELS = 100


class Labelled(NamedTuple):
    """Posts, with their labels as the user names them.

    weights: how many posts each stands for, if they were drawn with unequal chances.
    looked_for: labels that count as absent even if no post has them.
    """

    texts: list[str]
    gold: list[set[str]]
    weights: Sequence[float] = ()
    looked_for: tuple[str, ...] = ()

    def targets(self, labels: Sequence[str]) -> np.ndarray:
        return np.array([[label in gold for label in labels] for gold in self.gold], bool)

    def shares(self) -> np.ndarray:
        """Each post's part of the whole."""
        weights = np.array(self.weights or [1.0] * len(self.texts))
        return weights / weights.sum()

    def renamed(self, names: Mapping[str, str]) -> "Labelled":
        return self._replace(gold=[gold_labels(labels, names) for labels in self.gold])


def label_names(train: Labelled, base: Model) -> dict[str, str]:
    """Our name for each label, unless the user tells it from another that would get the same.

    So "joy" becomes "happiness", but not in a file that has "excitement" too.
    """
    used = count_labels(train.gold)
    ours = {name: gold_label(name, base.emotion_names) for name in used}
    sharing = Counter(ours.values())
    return {name: label if sharing[label] == 1 else name for name, label in ours.items()}


def too_rare(counts: Mapping[str, int], base: Model) -> dict[str, int]:
    """A label that the classifier has learned needs no more examples: it stays much as it is."""
    learned = base.classifier.labels if base.classifier else ()
    return {x: count for x, count in rare_labels(counts, MIN_EXAMPLES).items() if x not in learned}


def checked_labels(train: Labelled, dev: Labelled | None, base: Model) -> tuple[str, ...]:
    """The labels to learn: ours first, in their usual order."""
    if not train.texts:
        raise EmotiveError("There is nothing to learn from: no post has both a text and labels.")
    counts = count_labels(train.gold)
    if not counts:
        raise EmotiveError(
            f"There are no labels to learn: none of {len(train.texts):,} posts has one."
        )
    if len(set(train.texts)) < 2 * MIN_EXAMPLES:
        raise EmotiveError(f"Training needs at least {2 * MIN_EXAMPLES} different posts.")
    if len(counts) > MAX_LABELS:
        raise EmotiveError(
            f"The posts have {len(counts):,} different labels, and the limit is {MAX_LABELS}. "
            "Is it the right column? Name it with --label-column."
        )
    if rare := too_rare(counts, base):
        raise EmotiveError(
            f"Too few examples of {listed_counts(rare, counts.keys() - rare.keys())}. "
            f"A new label needs {MIN_EXAMPLES}: add some, merge it with another or remove it."
        )
    for label, count in counts.items():
        if len(train.texts) - count < MIN_EXAMPLES:
            raise EmotiveError(
                f"Nearly every post has the label {label}. Add at least {MIN_EXAMPLES} without it."
            )
    learned = base.classifier.labels if base.classifier else ()
    wanted = counts.keys() | (set(train.looked_for) & set(learned))
    if dev is not None:
        dev_counts = count_labels(dev.gold)
        if not dev_counts:
            raise EmotiveError("No post of the dev file has a label.")
        if unknown := unknown_labels(dev_counts, wanted):
            raise EmotiveError(
                f"The dev file has labels that training lacks: {listed_counts(unknown, counts)}."
            )
    ours = [label for label in base.labels if label in wanted]
    return (*ours, *sorted(wanted - set(ours)))
