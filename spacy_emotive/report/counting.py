"""One pass over the posts, which leaves a few numbers for each."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from math import isnan, nan
from typing import NamedTuple

import numpy as np

from spacy_emotive.analyzer import Analyzer
from spacy_emotive.engine.results import Cue
from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import Post, PostReader, columns, to_text
from spacy_emotive.tagging.workers import Workers
from spacy_emotive.text.normal import plain_letters

from . import duplicates
from .report_options import ReportOptions
from .spool import Spool
from .stats import Array

NO_GROUP = "(none)"
_MAX_WORDING = 60
_BATCH_POSTS = 2000
_BATCH_CHARACTERS = 1_000_000
# 1900 to 2200. Other times are placeholders, such as 0001-01-01, that calendars overflow on.
_REAL_TIMES = (-2_208_988_800, 7_258_118_400)


class LeftOut(StrEnum):
    NO_TEXT = "with no text"
    OTHER_LANGUAGE = "marked as in another language"
    NO_TIME = "with no time to compare with the period"
    OUTSIDE_PERIOD = "outside the period"
    COPY = "repeating an earlier post"


class Wording(NamedTuple):
    """A term as a post spelt it. A term can be a pattern, which no reader wants to see."""

    label: int
    term: str
    text: str


@dataclass
class Corpus:
    """The posts that count, in a scrambled order, so that the first few of any kind are a sample.

    numbers: each post's place in `spool`.
    times: Unix seconds, or NaN.
    emotions: a row for each post and a column for each label.
    groups: each post's place in `group_names`.
    cues: a row (post, place in `wordings`) for each term behind one of a post's emotions.
    """

    spool: Spool
    numbers: Array
    times: Array
    emotions: Array
    has_negated_cue: Array
    groups: Array
    group_names: list[str]
    cues: Array
    wordings: list[Wording]
    left_out: Counter[LeftOut]

    def __len__(self) -> int:
        return len(self.numbers)

    def text(self, post: int) -> str:
        return self.spool[self.numbers[post]]


class _Batch(NamedTuple):
    emotions: Array
    has_negated_cue: list[bool]
    wordings: list[list[Wording]]
    fingerprints: Array


def read_corpus(
    reader: PostReader,
    analyzer: Analyzer,
    options: ReportOptions,
    spool: Spool,
    workers: int | None,
    on_progress: Callable[[int], object] | None,
) -> Corpus:
    intake, results = _Intake(analyzer.lang, options), _Results()
    with closing(Workers(analyzer, workers)) as pool:
        for texts in intake.batches(reader):
            spool.extend(texts)
            results.add(pool.submit(partial(_analyse, texts)))
            if on_progress:
                on_progress(len(texts))
        results.add(pool.drain())
    intake.check()
    times, left_out = np.asarray(intake.times), intake.left_out
    prints = np.frombuffer(results.fingerprints, duplicates.FINGERPRINT)
    ids = np.asarray(intake.ids)
    kept = np.arange(len(times))
    if not options.keep_duplicates:
        kept = duplicates.originals(prints, times, np.asarray(intake.is_repost, bool), ids, spool)
        left_out[LeftOut.COPY] = len(times) - len(kept)
    kept = kept[np.argsort(prints["key"][kept] ^ ids[kept], kind="stable")]
    places = np.full(len(times), -1)
    places[kept] = np.arange(len(kept))
    cues = np.asarray(results.cues).reshape(-1, 2)
    cues[:, 0] = places[cues[:, 0]]
    return Corpus(
        spool=spool,
        numbers=kept,
        times=times[kept],
        emotions=np.frombuffer(results.emotions, bool).reshape(len(times), -1)[kept],
        has_negated_cue=np.asarray(results.has_negated_cue, bool)[kept],
        groups=np.asarray(intake.groups)[kept],
        group_names=list(intake.group_numbers),
        cues=cues[cues[:, 0] >= 0],
        wordings=list(results.wording_numbers),
        left_out=+left_out,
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
        duplicates.fingerprints(texts, [analysis.emotions for analysis in analyses]),
    )


def _plain_wording(cue: Cue) -> str:
    text = " ".join(map(plain_letters, cue.text[:_MAX_WORDING].split()))
    # A face keeps its case: ":d" is not ":D".
    return text if text[:1] in ":;=>" else text.lower()


class _Results:
    def __init__(self) -> None:
        self.emotions = bytearray()
        self.fingerprints = bytearray()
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
            self.fingerprints += batch.fingerprints.tobytes()
            self.has_negated_cue.extend(batch.has_negated_cue)


class _Intake:
    """Chooses the posts to analyse, and keeps what their records say about them."""

    def __init__(self, lang: str | None, options: ReportOptions) -> None:
        self.times = array("d")
        self.ids = array("Q")
        self.is_repost = array("b")
        self.groups = array("i")
        self.group_numbers: dict[str, int] = {}
        self.left_out: Counter[LeftOut] = Counter()
        self._lang = lang
        self._options = options
        self._period = options.period if options.since or options.until else None
        self._first: Post | None = None
        self._has_group_column = False

    def batches(self, reader: PostReader) -> Iterator[list[str]]:
        texts: list[str] = []
        characters = 0
        for post in reader:
            time = post.time.timestamp() if post.time else nan
            time = time if _REAL_TIMES[0] < time < _REAL_TIMES[1] else nan
            if reason := self._reason_to_leave_out(post, time):
                self.left_out[reason] += 1
                continue
            self._keep(post, time)
            texts.append(post.text)
            characters += len(post.text)
            if len(texts) == _BATCH_POSTS or characters > _BATCH_CHARACTERS:
                yield texts
                texts, characters = [], 0
                # A table's first rows show all its columns, so a wrong name need not wait.
                if not post.is_json and len(reader.files) == 1 and not self._may_have_group(post):
                    self.check()
        if texts:
            yield texts

    def check(self) -> None:
        if self._first is None:
            reasons = "".join(f" Posts {why}: {n:,}." for why, n in self.left_out.items())
            raise EmotiveError(f"There is no post to report on.{reasons}")
        if self._options.by and not self._has_group_column:
            raise EmotiveError(
                f"--by: no post has a value for {self._options.by!r}. "
                f"The columns of {self._first.file} are {columns.listed(self._first.fields)}."
            )

    def _may_have_group(self, row: Post) -> bool:
        """By the names of the columns, since a Parquet file's first values may all be null."""
        by = self._options.by or ""
        names = {columns.plain_name(by), columns.plain_name(by.partition(".")[0])}
        return bool(columns.candidates(row.fields, [names]))

    def _reason_to_leave_out(self, post: Post, time: float) -> LeftOut | None:
        if not post.text or post.text.isspace():
            return LeftOut.NO_TEXT
        if post.in_other_language(self._lang):
            return LeftOut.OTHER_LANGUAGE
        if self._period and not self._period[0] <= time < self._period[1]:
            return LeftOut.NO_TIME if isnan(time) else LeftOut.OUTSIDE_PERIOD
        return None

    def _keep(self, post: Post, time: float) -> None:
        self._first = self._first or post
        self.ids.append(duplicates.stable_hash(post.id or f"post {len(self.ids)}"))
        self.times.append(time)
        self.is_repost.append(post.is_repost)
        group = post.get(self._options.by) if self._options.by else None
        name = NO_GROUP
        if group is not None:
            self._has_group_column = True
            name = " ".join(to_text(group).split()) or NO_GROUP
        self.groups.append(self.group_numbers.setdefault(name, len(self.group_numbers)))
