"""Filled sheets, checked against the posts that count and joined to them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from spacy_emotive.census import Census
from spacy_emotive.errors import EmotiveError

from .keys import Key, post_ids
from .sheets import Sheet

_SAME_POSTS = (
    "Give the files that it was drawn from, with the same --since, --until, --keep-duplicates, "
    "--all-languages and options for reading them."
)


@dataclass(frozen=True)
class Coding:
    """places, texts: where the post of each key in the sheets is in the census, and its text."""

    sheets: Sequence[Sheet]
    places: dict[Key, int]
    texts: dict[Key, str]


def match_sheets(sheets: Sequence[Sheet], census: Census) -> Coding:
    """Find the sheets' posts. It is an error if a sheet was drawn from any other set of posts."""
    ids = post_ids(census)
    wanted = np.array([row.key.post_id for sheet in sheets for row in sheet.rows], np.uint64)
    place_of = {int(ids[place]): int(place) for place in np.flatnonzero(np.isin(ids, wanted))}
    for sheet in sheets:
        _check_posts(sheet, place_of, len(census))
    _check_design(sheets)
    places = {row.key: place_of[row.key.post_id] for sheet in sheets for row in sheet.rows}
    texts = {key: census.text(place) for key, place in places.items()}
    for sheet in sheets:
        _check_rows_are_whole(sheet, texts)
    return Coding(sheets, places, texts)


def _check_posts(sheet: Sheet, place_of: dict[int, int], posts: int) -> None:
    absent = [row for row in sheet.rows if row.key.post_id not in place_of]
    if absent:
        fault = (
            f"the posts that count lack {len(absent):,} of its {len(sheet.rows):,}, "
            f"such as that of line {absent[0].line}"
        )
    elif sizes := {row.key.all_posts for row in sheet.rows} - {posts}:
        fault = f"it was drawn from {max(sizes):,} posts, and {posts:,} count here"
    else:
        return
    raise EmotiveError(f"{sheet.path} does not belong to these files: {fault}. {_SAME_POSTS}")


def _check_design(sheets: Sequence[Sheet]) -> None:
    """Draws from the same strata add up to one stratified sample, and others do not."""
    sizes: dict[int, int] = {}
    strata: dict[int, int] = {}
    for sheet in sheets:
        for line, key, *_ in sheet.rows:
            size = sizes.setdefault(key.stratum, key.stratum_posts)
            stratum = strata.setdefault(key.post_id, key.stratum)
            if (size, stratum) != (key.stratum_posts, key.stratum):
                raise EmotiveError(
                    f"{sheet.path}, line {line}: this post was drawn with another model or other "
                    "settings than the rows before it. Validate each sample by itself."
                )


def _check_rows_are_whole(sheet: Sheet, texts: dict[Key, str]) -> None:
    """A spreadsheet changes texts in many harmless ways, but never into another row's."""
    known = set(map(_letters, texts.values())) - {""}
    moved = [
        row.line
        for row in sheet.rows
        if (shown := _letters(row.text)) in known and shown != _letters(texts[row.key])
    ]
    # A text that lost its end may be another's by chance, and a sort moves two at least.
    if len(moved) > 1:
        raise EmotiveError(
            f"{sheet.path}: line {moved[0]} and {len(moved) - 1:,} more have the text of another "
            "row's key, as if some columns were sorted without the others. "
            "Undo that, or copy each text's key back from the blank sheet."
        )


def _letters(text: str) -> str:
    return re.sub("[^A-Za-z]+", "", text)
