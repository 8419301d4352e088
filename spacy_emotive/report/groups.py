"""The comparison of groups."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from .stats import ALPHA, Array, Counts, bonferroni, count_by, log_p_of_excess

MAX_GROUPS = 500
OTHER_GROUPS = "(all others)"


class Difference(NamedTuple):
    group: int
    label: int
    share: float
    other_share: float


@dataclass
class Groups:
    """Each group's counts, and where it differs from the rest.

    names: largest group first.
    p: for each group and emotion, against all other posts; corrected for the number of tests.
    differences: those that are beyond chance, clearest first.
    """

    names: list[str]
    counts: Counts
    p: Array
    differences: list[Difference]


def compare_groups(group_of: Array, names: list[str], emotions: Array) -> Groups:
    names, counts = _largest(group_of, names, emotions)
    posts, hits = counts.posts[:, None], counts.hits
    all_posts, all_hits = len(emotions), hits.sum(axis=0)
    more = log_p_of_excess(hits, posts, all_hits, all_posts)
    fewer = log_p_of_excess(posts - hits, posts, all_posts - all_hits, all_posts)
    log_p = np.minimum(more, fewer)
    p = bonferroni(log_p, 2 * hits.size)
    # Of two groups, one has less wherever the other has more, which need not be said twice.
    is_told = (p < ALPHA) & ((more < fewer) | (len(names) > 2))
    differences = [
        Difference(
            group,
            label,
            hits[group, label] / counts.posts[group],
            (all_hits[label] - hits[group, label]) / (all_posts - counts.posts[group]),
        )
        for group, label in sorted(np.argwhere(is_told).tolist(), key=lambda at: log_p[*at])
    ]
    return Groups(names, counts, p, differences)


def _largest(group_of: Array, names: list[str], emotions: Array) -> tuple[list[str], Counts]:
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
    return kept, count_by(rank[group_of], len(kept), emotions)
