"""The model's answers for all the posts that count."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import NamedTuple

import numpy as np

from spacy_emotive.analyzer import Analyzer
from spacy_emotive.census import Census
from spacy_emotive.tagging.workers import Workers

# Is given the size of each batch that was scored, and the number of posts that count.
Progress = Callable[[int, int], object]


class Scored(NamedTuple):
    """Both have a row for each post of the census, and a column for each of the model's labels.

    scores: in single precision.
    found: whether the post has that emotion.
    """

    scores: np.ndarray
    found: np.ndarray


def score_census(
    census: Census, analyzer: Analyzer, workers: int | None, on_progress: Progress | None
) -> Scored:
    batches: list[Scored] = []

    def keep(finished: list[Scored]) -> None:
        batches.extend(finished)
        if on_progress:
            on_progress(sum(len(batch.found) for batch in finished), len(census))

    with closing(Workers(analyzer, workers)) as pool:
        for texts in census.batches():
            keep(pool.submit(partial(score_texts, texts)))
        keep(pool.drain())
    return Scored(*map(np.concatenate, zip(*batches, strict=True)))


def score_texts(texts: list[str], analyzer: Analyzer) -> Scored:
    table = analyzer.table(texts, all_languages=True)
    return Scored(
        np.array([table[f"score_{label}"] for label in analyzer.labels], np.float32).T,
        np.array([table[f"is_{label}"] for label in analyzer.labels], bool).T,
    )
