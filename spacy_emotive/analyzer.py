"""Texts in, analyses out."""

import math
import multiprocessing
import os
import threading
from collections.abc import Collection, Iterable, Iterator, Sized
from functools import cache
from itertools import islice
from numbers import Real
from typing import Any, TypedDict, Unpack

from spacy_emotive.engine import storage
from spacy_emotive.engine.analysis import Analysis
from spacy_emotive.engine.model import DETECTORS, Model
from spacy_emotive.engine.runner import Engine
from spacy_emotive.ontology.entries import Entry
from spacy_emotive.ontology.fields import Fields
from spacy_emotive.text.language import in_other_language
from spacy_emotive.util.atomic import PathLike

from .errors import EmotiveError

BATCH_TEXTS = 4096
BATCH_CHARACTERS = 500_000
MAX_TEXT_CHARACTERS = 10_000_000


class TermFields(TypedDict, total=False):
    """The other columns of an ontology table, as `add_term` takes them."""

    kind: str
    aliases: str | Iterable[str]
    inflections: str | Iterable[str]
    parts_of_speech: str | Iterable[str]
    follows: str
    slang: bool
    optional: bool
    interjection: bool
    boost: float
    positions: str | Iterable[str]
    far: bool
    unless: str
    relation: str
    removed: bool


class Analyzer:
    """Finds emotions without spaCy. One Analyzer may serve several threads.

    fast: use the fast model, in place of the context model.
    own_only: count only what the writer feels.
    threads: how many the context model may use. By default one a core, or one in a worker process.
    detectors: any of "ontology", "hashtags" and "classifier".
    ontology: a file of terms and modifiers to add, change or remove.
    replace_ontology: use that file alone, without the bundled terms, lists and classifier.
    hashtag_list: a table of hashtags and their emotions, in place of the bundled lists.
    threshold: the score that an emotion must reach. Lower finds more, and is wrong more often.
    use_sentences, use_pos, window: the matcher's rules; see `MatchSettings`.
    """

    def __init__(
        self,
        *,
        fast: bool = False,
        own_only: bool = False,
        threads: int | None = None,
        detectors: Collection[str] = DETECTORS,
        ontology: PathLike | None = None,
        replace_ontology: bool = False,
        hashtag_list: PathLike | None = None,
        threshold: float | None = None,
        use_sentences: bool | None = None,
        use_pos: bool | None = None,
        window: int | None = None,
    ) -> None:
        model = Model.bundled(detectors, fast=fast).configured(
            fast=fast,
            own_only=own_only,
            ontology=ontology,
            replace_ontology=replace_ontology,
            hashtag_list=hashtag_list,
            threshold=threshold,
            use_sentences=use_sentences,
            use_pos=use_pos,
            window=window,
        )
        self._start(model, threads)

    def _start(self, model: Model, threads: int | None) -> None:
        if threads is not None and not (isinstance(threads, int) and threads > 0):
            raise EmotiveError(f"threads is {threads!r}, not a whole number from 1.")
        self.threads = threads
        self._model = model
        self._engine: Engine | None = Engine(model)
        self._waiting_terms: list[Fields] = []
        self._lock = threading.RLock()

    @classmethod
    def from_model(cls, model: Model, threads: int | None = None) -> "Analyzer":
        analyzer = cls.__new__(cls)
        analyzer._start(model, threads)
        return analyzer

    @classmethod
    def from_disk(
        cls, folder: PathLike, *, threads: int | None = None, **settings: Any
    ) -> "Analyzer":
        """Open a saved pipeline. Settings are the constructor's, less `detectors`."""
        model = storage.load(storage.find_component(folder))
        return cls.from_model(model.configured(**settings), threads)

    def __reduce__(self) -> tuple[Any, tuple[Model, int | None]]:
        return Analyzer.from_model, (self.model, self.threads)

    @property
    def model(self) -> Model:
        with self._lock:
            if self._waiting_terms:
                self._model = self._model.with_terms(self._waiting_terms)
                self._waiting_terms = []
            return self._model

    @property
    def engine(self) -> Engine:
        """It is built anew at the first use after `add_term`, however many terms were added."""
        if engine := self._engine:
            return engine
        with self._lock:
            self._engine = self._engine or Engine(self.model)
            return self._engine

    @property
    def labels(self) -> tuple[str, ...]:
        return self._model.labels

    @property
    def lang(self) -> str | None:
        """The language of the ontology, such as "en", or None if it states none."""
        return self._model.lang

    def add_term(
        self,
        text: str,
        emotion: str | None = None,
        strength: float | None = None,
        **fields: Unpack[TermFields],
    ) -> None:
        """Add, change or remove an entry. `fields` are the other columns of an ontology table.

        add_term("proper mardy", "anger", strength=3)
        add_term("gutted", removed=True)
        add_term("reet", kind="intensifier", boost=1)
        add_term("boredom", kind="emotion")
        """
        if not isinstance(text, str):
            raise EmotiveError(f"add_term: expected a text, but got {text!r:.60}.")
        given = {"text": text, "emotion": emotion, "strength": strength, **fields}
        stated = {name: _strings(value) for name, value in given.items() if value is not None}
        with self._lock:
            if isinstance(self._model.checked_term(stated), Entry):
                self._waiting_terms.append(stated)
            else:
                # The next term may name this emotion.
                self._model = self.model.with_terms([stated])
            self._engine = None

    def __call__(self, text: str) -> Analysis:
        return self.engine.analyses([_checked(text)])[0]

    def pipe(self, texts: Iterable[str]) -> Iterator[Analysis]:
        """An Analysis for each text, lazily and in order. Much faster than one call a text."""
        # A stream's batches start small, so that its first answers come at once.
        for batch in batches(texts, first_size=BATCH_TEXTS if isinstance(texts, Sized) else 1):
            yield from self.engine.analyses(batch, self._thread_count())

    def table(
        self,
        texts: Iterable[str | None],
        *,
        cues: bool = False,
        feelings: bool = False,
        languages: Iterable[Any] | None = None,
        all_languages: bool = False,
    ) -> dict[str, list[Any]]:
        """Columns for pandas, Polars or Arrow, with a row for each text. None and NaN are empty.

        cues, feelings: add a column that holds each text's cues, or its feelings, as dicts.
        languages: what each text's record gives as its language. One with none is identified.
        all_languages: score the texts that are clearly in another language, too.
        """
        engine, threads = self.engine, self._thread_count()
        lang = None if all_languages else self.lang
        stated = None if languages is None else iter(languages)
        table = engine.columns([], cues, feelings)
        table["other_language"] = []
        for batch in batches(texts):
            is_other = in_other_language(batch, lang, stated and islice(stated, len(batch)))
            others = [number for number, other in enumerate(is_other) if other]
            for number in others:
                batch[number] = ""
            columns = engine.columns(batch, cues, feelings, threads)
            columns["other_language"] = is_other
            for name, values in columns.items():
                if name.startswith(("score_", "strength_")):
                    for number in others:
                        values[number] = None
                table[name] += values
        if stated and list(islice(stated, 1)):
            raise EmotiveError(
                f"There are more languages than the {len(table['emotion']):,} texts."
            )
        return table

    def _thread_count(self) -> int:
        return self.threads or (default_threads() if self._model.reads_context else 1)


def default_threads() -> int:
    # Spark and others that start workers set this variable to the cores of each.
    if (limit := os.environ.get("OMP_NUM_THREADS", "")).isdecimal():
        return max(int(limit), 1)
    return 1 if multiprocessing.parent_process() else _cores()


@cache
def _cores() -> int:
    from joblib import cpu_count  # unlike Python's own count, it knows a container's limit

    return cpu_count()


def _strings(value: Any) -> list[str]:
    is_many = isinstance(value, Iterable) and not isinstance(value, str)
    return list(map(str, value)) if is_many else [str(value)]


def batches(texts: Iterable[Any], first_size: int = BATCH_TEXTS) -> Iterator[list[str]]:
    if isinstance(texts, str):
        raise EmotiveError("Expected several texts, but got one string. Put it in a list.")
    if hasattr(texts, "columns"):
        raise EmotiveError("Expected texts, but got a table. Give its column of texts.")
    batch: list[str] = []
    size, characters = first_size, 0
    for text in texts:
        if type(text) is not str or len(text) > MAX_TEXT_CHARACTERS:
            text = _checked(text)
        batch.append(text)
        characters += len(text)
        if len(batch) == size or characters > BATCH_CHARACTERS:
            yield batch
            batch, size, characters = [], min(2 * size, BATCH_TEXTS), 0
    if batch:
        yield batch


def _checked(text: Any) -> str:
    if hasattr(text, "as_py"):  # an Arrow scalar
        text = text.as_py()
    if not isinstance(text, str):
        is_nan = isinstance(text, Real) and math.isnan(text)
        if text is None or is_nan or type(text).__name__ == "NAType":  # pandas has its own None
            return ""
        raise EmotiveError(f"Expected a text, but got {type(text).__name__}: {text!r:.60}")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise EmotiveError(
            f"A text has {len(text):,} characters, and the limit is {MAX_TEXT_CHARACTERS:,}."
        )
    return text
