"""The model's pass over the posts that count, which leaves a few numbers for each."""

import json
import re
from array import array
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from spacy_emotive.analyzer import Analyzer
from spacy_emotive.census import Census
from spacy_emotive.census.spool import Spool
from spacy_emotive.engine.analysis import Analysis
from spacy_emotive.engine.results import Cue, Feeling
from spacy_emotive.tagging.workers import Workers
from spacy_emotive.text.normal import plain_letters
from spacy_emotive.text.tokenizer import URL
from spacy_emotive.util.dicts import numbering

from .stats import Array
from .topic_words import TopicWords, stop_words, topic_words

_MAX_WORDING = 60
# A term can have gaps, and can be part of a hashtag. The digit of "<3" or "h8" is no number.
_PERSONAL = re.compile(rf"@\w\S*|{URL}|\S*\d\S*\d\S*|(?<!\S)\d(?!\S)")


class Wording(NamedTuple):
    """A term as a post spelt it. A term can be a pattern, which no reader wants to see."""

    label: int
    term: str
    text: str


@dataclass
class Corpus:
    """The posts that count, and what the model found in them.

    scores, emotions: a row for each post and a column for each label.
    own: the same, for the emotions that the writer feels. None if the model does not tell.
    cues: a row (post, place in `wordings`) for each term behind one of a post's emotions.
    mentions: a row for each post, and a column for each of `words`.
    targets: a row (post, label, place in `words`) for each word of each target.
    marks: each post's feelings and negated cues, as JSON.
    """

    census: Census
    scores: Array
    emotions: Array
    own: Array | None
    has_negated_cue: Array
    cues: Array
    wordings: list[Wording]
    topic_words: TopicWords
    words: list[str]
    mentions: csr_array
    targets: Array
    marks: Spool

    def marks_of(self, post: int) -> tuple[list[Feeling], list[Cue]]:
        feelings, cues = json.loads(self.marks[post] or "[[], []]")
        return list(map(Feeling.from_plain, feelings)), list(map(Cue.from_plain, cues))


class _Found(NamedTuple):
    """What is kept of one analysis. Labels are numbers."""

    emotions: list[int]
    own: list[int]
    has_negated_cue: bool
    wordings: list[Wording]
    mentions: list[str]
    targets: list[tuple[int, str]]
    marks: str


_Batch = tuple[Array, list[_Found]]


def read_corpus(
    census: Census,
    analyzer: Analyzer,
    marks: Spool,
    workers: int | None,
    on_progress: Callable[[int, int], object] | None,
) -> Corpus:
    results = _Results(len(census), len(analyzer.labels), marks, on_progress)
    skipped = stop_words(analyzer.lang)
    with closing(Workers(analyzer, workers)) as pool:
        for texts in census.batches():
            results.add(pool.submit(partial(_analyse, texts, skipped)))
        results.add(pool.drain())
    mentions = (np.ones(len(results.mentions), bool), results.mentions, results.mention_edges)
    return Corpus(
        census=census,
        scores=results.scores,
        emotions=results.emotions,
        own=results.own if analyzer.model.reads_context else None,
        has_negated_cue=results.has_negated_cue,
        cues=np.asarray(results.cues).reshape(-1, 2),
        wordings=list(results.wording_numbers),
        topic_words=topic_words(analyzer.lang, skipped),
        words=list(results.word_numbers),
        mentions=csr_array(mentions, shape=(len(census), len(results.word_numbers))),
        targets=np.asarray(results.targets).reshape(-1, 3),
        marks=marks,
    )


def _analyse(texts: list[str], skipped: frozenset[str], analyzer: Analyzer) -> _Batch:
    analyses, words = list(analyzer.pipe(texts)), topic_words(analyzer.lang, skipped)
    scores = np.array([analysis.score_values for analysis in analyses])
    return scores, [_found(analysis, words) for analysis in analyses]


def _found(analysis: Analysis, words: TopicWords) -> _Found:
    column, feelings = analysis.labels.index, analysis.feelings
    negated = [cue for cue in analysis.cues if cue.negated]
    terms = {
        (column(cue.emotion), cue.term): _plain_wording(cue)
        for cue in analysis.cues
        if not cue.negated and cue.emotion in analysis.emotions
    }
    targets = {
        (column(feeling.emotion), word): None
        for feeling in feelings
        if feeling.target
        for word in words.distinct(feeling.target.text)
    }
    return _Found(
        emotions=list(map(column, analysis.emotions)),
        own=[column(feeling.emotion) for feeling in feelings if feeling.own],
        has_negated_cue=bool(negated),
        wordings=[Wording(*term, text) for term, text in terms.items()],
        mentions=words.distinct(analysis.text),
        targets=list(targets),
        marks=json.dumps([feelings, negated]) if feelings or negated else "",
    )


def _plain_wording(cue: Cue) -> str:
    text = _PERSONAL.sub("…", " ".join(map(plain_letters, cue.text[:_MAX_WORDING].split())))
    # A face keeps its case: ":d" is not ":D".
    return cue.term if text == "…" else text if text[:1] in ":;=>" else text.lower()


class _Results:
    def __init__(
        self,
        posts: int,
        labels: int,
        marks: Spool,
        on_progress: Callable[[int, int], object] | None,
    ) -> None:
        self.scores = np.zeros((posts, labels))
        self.emotions = np.zeros((posts, labels), bool)
        self.own = np.zeros((posts, labels), bool)
        self.has_negated_cue = np.zeros(posts, bool)
        self.cues, self.targets = array("i"), array("i")
        self.mentions, self.mention_edges = array("i"), array("i", [0])
        self.wording_numbers: dict[Wording, int] = {}
        self.word_numbers = numbering()
        self._marks = marks
        self._on_progress = on_progress

    def add(self, batches: list[_Batch]) -> None:
        for scores, batch in batches:
            first = len(self.mention_edges) - 1
            self.scores[first : first + len(batch)] = scores
            self._marks.extend(found.marks for found in batch)
            for post, found in enumerate(batch, start=first):
                self._add_post(post, found)
            if self._on_progress:
                self._on_progress(len(batch), len(self.scores))

    def _add_post(self, post: int, found: _Found) -> None:
        wordings, words = self.wording_numbers, self.word_numbers
        for label in found.emotions:
            self.emotions[post, label], self.own[post, label] = True, label in found.own
        self.has_negated_cue[post] = found.has_negated_cue
        for wording in found.wordings:
            self.cues.extend((post, wordings.setdefault(wording, len(wordings))))
        for label, word in found.targets:
            self.targets.extend((post, label, words[word]))
        self.mentions.extend(map(words.__getitem__, found.mentions))
        self.mention_edges.append(len(self.mentions))
