"""Draws the blind sample."""

from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from spacy_emotive.analyzer import Analyzer
from spacy_emotive.census import LeftOut, Scope, take_census
from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import PostReader
from spacy_emotive.util.atomic import PathLike, replacing_file

from .coding import Coding, match_sheets
from .guide import coding_guide
from .keys import Key, lots, post_ids
from .scored import Progress, score_census
from .sheets import read_sheets, write_sheet
from .strata import draw, sample_parts, stratify


@dataclass(frozen=True)
class Sample:
    """rows: each post's key and text, in random order. posts: how many it was drawn from."""

    rows: list[tuple[Key, str]]
    guide: str
    posts: int
    left_out: Counter[LeftOut]

    def save(self, path: PathLike) -> Path:
        """Write the sheet, and return the path of its guide.

        A guide that is there stays, since a study may have added its own definitions.
        """
        write_sheet(path, self.rows)
        guide = Path(path).with_name(f"{Path(path).stem}-guide.txt")
        if not guide.exists():
            with replacing_file(guide) as draft:
                draft.write_text(self.guide, encoding="utf-8")
        return guide


def draw_sample(
    reader: PostReader,
    analyzer: Analyzer,
    scope: Scope | None = None,
    *,
    size: int = 300,
    seed: int = 0,
    besides: Iterable[PathLike] | PathLike = (),
    workers: int | None = None,
    on_progress: Progress | None = None,
) -> Sample:
    """A stratified random sample of the posts that count, or all of them if they are fewer.

    reader: must read times, as for a report.
    besides: earlier sheets, whose posts are not drawn again.
    """
    if size < 1:
        raise EmotiveError(f"size is {size}, not a whole number from 1.")
    sheets = read_sheets(besides, analyzer)
    with closing(take_census(reader, scope or Scope(), lang=analyzer.lang)) as census:
        earlier = match_sheets(sheets, census) if sheets else Coding([], {}, {})
        if len(earlier.places) == len(census):
            raise EmotiveError(f"All {len(census):,} posts are in the earlier sheets.")
        scored = score_census(census, analyzer, workers, on_progress)
        strata, ids = stratify(scored), post_ids(census)
        sizes = np.bincount(strata)

        def key_of(post: int) -> Key:
            return Key(int(ids[post]), int(strata[post]), int(sizes[strata[post]]), len(census))

        if any(key != key_of(post) for key, post in earlier.places.items()):
            raise EmotiveError(
                "The earlier sheets were drawn with another model or other settings, so this "
                "sample could not be added to them. Give the same --model, --fast and so on."
            )
        free = np.setdiff1d(np.arange(len(census)), list(earlier.places.values()))
        parts = sample_parts(scored.scores, strata)
        drawn = free[draw(strata[free], parts, lots(ids[free], f"draw {seed}"), size)]
        drawn = drawn[lots(ids[drawn], f"order {seed}").argsort()]
        return Sample(
            rows=[(key_of(post), census.text(post)) for post in drawn],
            guide=coding_guide(analyzer.labels, own_only=analyzer.model.own_only),
            posts=len(census),
            left_out=census.left_out,
        )
