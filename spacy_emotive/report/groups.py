"""The comparison of groups."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from .stats import ALPHA, Array, Comparison, Counts, compare, count_by

MAX_GROUPS, MAX_PAIRED, MAX_SHOWN, MAX_OVER_TIME = 500, 50, 12, 5
OTHER_GROUPS = "(all others)"


class Difference(NamedTuple):
    group: int
    label: int
    share: float
    other_share: float


@dataclass
class Groups:
    """Each group's counts, and how it differs from the rest and from each other group.

    names: largest group first.
    group_of: each post's place in `names`.
    to_rest: a row for each group, against all other posts.
    pairs: the places of two groups, for each row of `between`.
    differences: those from the rest that are beyond chance, largest first.
    """

    names: list[str]
    group_of: Array
    counts: Counts
    to_rest: Comparison
    pairs: list[tuple[int, int]]
    between: Comparison
    differences: list[Difference]


def compare_groups(spelling_of: Array, spellings: list[str], emotions: Array) -> Groups:
    names, group_of = _largest(spelling_of, spellings)
    posts, hits = counts = count_by(group_of, len(names), emotions)
    to_rest = compare(counts, Counts(posts.sum() - posts, hits.sum(axis=0) - hits))
    first, second = np.triu_indices(min(len(names), MAX_PAIRED), 1)
    between = compare(Counts(posts[first], hits[first]), Counts(posts[second], hits[second]))
    # Of two groups, one has less wherever the other has more, which need not be said twice.
    is_told = (to_rest.p_corrected < ALPHA) & ((to_rest.difference > 0) | (len(names) > 2))
    least = np.maximum(to_rest.low, -to_rest.high)
    differences = [
        Difference(group, label, to_rest.share[group, label], to_rest.other_share[group, label])
        for group, label in sorted(np.argwhere(is_told).tolist(), key=lambda at: -least[*at])
    ]
    pairs = list(zip(first.tolist(), second.tolist(), strict=True))
    return Groups(names, group_of, counts, to_rest, pairs, between, differences)


def _largest(group_of: Array, names: list[str]) -> tuple[list[str], Array]:
    """Spellings such as "Old Town" and "old town." are one group, which the commonest names."""
    sizes = np.bincount(group_of, minlength=len(names)).tolist()
    spellings: dict[str, list[int]] = defaultdict(list)
    for spelling in sorted(np.unique(group_of).tolist(), key=lambda at: (-sizes[at], names[at])):
        spellings[normalize("NFKC", names[spelling]).casefold().rstrip(".")].append(spelling)
    named = sorted(spellings.values(), key=lambda group: -sum(sizes[at] for at in group))
    rank = np.full(len(names), MAX_GROUPS)
    for place, group in enumerate(named[:MAX_GROUPS]):
        rank[group] = place
    kept = [names[group[0]] for group in named[:MAX_GROUPS]]
    kept += [OTHER_GROUPS] * (len(named) > MAX_GROUPS)
    return kept, rank[group_of]
