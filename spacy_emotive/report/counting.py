"""The model's pass over the posts that count, which leaves a few numbers for each."""

from array import array
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from spacy_emotive.analyzer import Analyzer
from spacy_emotive.census import Census
from spacy_emotive.engine.results import Cue
from spacy_emotive.tagging.workers import Workers
from spacy_emotive.text.normal import plain_letters

from .stats import Array

_MAX_WORDING = 60


class Wording(NamedTuple):
    """A term as a post spelt it. A term can be a pattern, which no reader wants to see."""

    label: int
    term: str
    text: str


@dataclass
class Corpus:
    """The posts that count, and what the model found in them.

    emotions: a row for each post and a column for each label.
    cues: a row (post, place in `wordings`) for each term behind one of a post's emotions.
    """

    census: Census
    emotions: Array
    has_negated_cue: Array
    cues: Array
    wordings: list[Wording]


class _Batch(NamedTuple):
    emotions: Array
    has_negated_cue: list[bool]
    wordings: list[list[Wording]]


def read_corpus(census: Census, analyzer: Analyzer, workers: int | None) -> Corpus:
    results = _Results()
    with closing(Workers(analyzer, workers)) as pool:
        for texts in census.batches():
            results.add(pool.submit(partial(_analyse, texts)))
        results.add(pool.drain())
    return Corpus(
        census=census,
        emotions=np.frombuffer(results.emotions, bool).reshape(len(census), -1),
        has_negated_cue=np.asarray(results.has_negated_cue, bool),
        cues=np.asarray(results.cues).reshape(-1, 2),
        wordings=list(results.wording_numbers),
    )


def _analyse(texts: list[str], analyzer: Analyzer) -> _Batch:
    analyses = list(analyzer.pipe(texts))
    column = {label: number for number, label in enumerate(analyzer.labels)}
    emotions = np.zeros((len(texts), len(column)), bool)
    wordings = []
    for row, analysis in enumerate(analyses):
        for label in analysis.emotions:
            emotions[row, column[label]] = True
        terms = {
            (column[cue.emotion], cue.term): _plain_wording(cue)
            for cue in analysis.cues
            if not cue.negated and cue.emotion in analysis.emotions
        }
        wordings.append([Wording(*term, text) for term, text in terms.items()])
    return _Batch(
        emotions,
        [any(cue.negated for cue in analysis.cues) for analysis in analyses],
        wordings,
    )


def _plain_wording(cue: Cue) -> str:
    text = " ".join(map(plain_letters, cue.text[:_MAX_WORDING].split()))
    # A face keeps its case: ":d" is not ":D".
    return text if text[:1] in ":;=>" else text.lower()


class _Results:
    def __init__(self) -> None:
        self.emotions = bytearray()
        self.has_negated_cue = array("b")
        self.cues = array("i")
        self.wording_numbers: dict[Wording, int] = {}

    def add(self, batches: list[_Batch]) -> None:
        numbers = self.wording_numbers
        for batch in batches:
            for post, wordings in enumerate(batch.wordings, start=len(self.has_negated_cue)):
                for wording in wordings:
                    self.cues.extend((post, numbers.setdefault(wording, len(numbers))))
            self.emotions += batch.emotions.tobytes()
            self.has_negated_cue.extend(batch.has_negated_cue)
