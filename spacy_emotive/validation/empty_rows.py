"""Rows that were not coded are left out, which is right only if they are like the others."""

import numpy as np
from scipy.stats import mannwhitneyu

from spacy_emotive.errors import EmotiveError

from .sheets import Sheet

_NOT_CHANCE = 0.001


def check_empty_rows(sheet: Sheet, scores: np.ndarray) -> list[str]:
    """Notes on them, or an error if the coder plainly meant `none`. `scores` is by row."""
    is_empty = np.array([row.labels is None for row in sheet.rows])
    if not is_empty.any():
        return []
    empty, coded = scores[is_empty].astype(float), scores[~is_empty].astype(float)
    says_none = any(row.labels == set() for row in sheet.rows)
    are_calmer = mannwhitneyu(empty.max(axis=1), coded.max(axis=1), alternative="less")
    if not says_none and are_calmer.pvalue < _NOT_CHANCE:
        raise EmotiveError(
            f"{sheet.path}: no row says none, and the {len(empty):,} rows without labels look "
            "like the posts with no emotion. To leave them out would inflate every share. "
            "Type none in each that was read and has no emotion."
        )
    notes = [f"left out {len(empty):,} of {len(sheet.rows):,} rows, which are not coded."]
    if (mannwhitneyu(empty, coded).pvalue * scores.shape[1] < _NOT_CHANCE).any():
        notes.append("those rows are unlike the coded ones, which may bias the shares. Code them.")
    if not says_none:
        notes.append("no row says none. If an empty cell meant no emotion, type none there.")
    return notes
