"""From the coded posts of a stratified sample to figures for all the posts."""

from math import ceil
from typing import NamedTuple

import numpy as np

from spacy_emotive.measures.agreement import cohens_kappa, krippendorffs_alpha
from spacy_emotive.measures.estimates import Estimate, combined, powered_share, weighted_share

from .findings import LabelFindings
from .scored import Scored


class Votes(NamedTuple):
    """A row for each coded post.

    posts: its place in the census.
    stratum_posts: the size of its stratum.
    coders: how many coded it.
    for_label: how many of them gave it each label.
    """

    posts: np.ndarray
    strata: np.ndarray
    stratum_posts: np.ndarray
    coders: np.ndarray
    for_label: np.ndarray

    @property
    def weights(self) -> np.ndarray:
        """By the posts that were coded, not those drawn, so that a half-filled sheet is right."""
        return self.stratum_posts / np.bincount(self.strata)[self.strata]

    def unseen(self, all_posts: int) -> float:
        """The share of all posts that lie in strata with no coded post."""
        return 1 - round(self.weights.sum()) / all_posts


def label_findings(votes: Votes, scored: Scored, label: int) -> LabelFindings:
    scores, found = scored.scores[:, label], scored.found[:, label]
    weights, given = votes.weights, votes.for_label[:, label]
    # Where coders differ, the post counts in part. No vote is broken by the model or by lot.
    truth = given / votes.coders
    raw, is_found = float(found.mean()), found[votes.posts]
    share = powered_share(
        truth, weights, scores[votes.posts].astype(float), scores.mean(dtype=float)
    )
    unseen = votes.unseen(len(found))

    def share_among(posts: np.ndarray, part: float) -> Estimate | None:
        """The label's share of these posts, which stand for that part of all."""
        if not posts.any():
            return None
        return _widened(weighted_share(truth[posts], weights[posts]), min(unseen / part, 1))

    precision, omission = share_among(is_found, raw), share_among(~is_found, 1 - raw)
    right, missed = _part_of_all(precision, raw), _part_of_all(omission, 1 - raw)
    recall = f = kappa = None
    if right and missed and given.any():
        recall = combined(lambda hit, miss: hit / (hit + miss or 1), right, missed)
        f = combined(lambda hit, miss: 2 * hit / (raw + hit + miss or 1), right, missed)
        kappa = cohens_kappa(right.value, raw, right.value + missed.value)
    return LabelFindings(
        raw=raw,
        corrected=_widened(share, unseen),
        precision=precision,
        recall=recall,
        f=f,
        kappa=kappa,
        alpha=krippendorffs_alpha(given, votes.coders, weights),
        found=int(is_found.sum()),
        labelled=int(np.count_nonzero(given)),
    )


def _part_of_all(share: Estimate | None, part: float) -> Estimate | None:
    return Estimate(0.0, 0.0, 0.0) if part == 0 else share and share.times(part)


def _widened(share: Estimate, unseen: float) -> Estimate:
    """Posts that no coded post stands for may all have the label, or none."""
    return Estimate(share.value, share.low * (1 - unseen), share.high + unseen * (1 - share.high))


def more_to_halve(coded: int, posts: int) -> int:
    """An interval's width goes by the root of 1/coded - 1/posts."""
    return ceil(4 * coded * posts / (posts + 3 * coded)) - coded
