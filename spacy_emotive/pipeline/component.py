"""The one class behind `emotive`, `emotive_matcher` and `emotive_hashtags`."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Unpack

import srsly
from spacy.pipeline import Pipe
from spacy.tokens import Doc, SpanGroup
from spacy.training import Example
from spacy.util import minibatch

from spacy_emotive.analyzer import Analyzer, TermFields
from spacy_emotive.engine import storage
from spacy_emotive.engine.analysis import Analysis
from spacy_emotive.engine.model import CLASSIFIER, ONTOLOGY, Model, file_key
from spacy_emotive.errors import EmotiveError
from spacy_emotive.ontology.lexicon import bundled_lexicon
from spacy_emotive.util.atomic import PathLike

from . import doc_records
from .config_paths import hide_paths
from .extensions import register_extensions
from .lessons import Lessons


class EmotionDetector(Pipe):
    """Runs an Analyzer on `doc.text`, so the answer does not depend on the pipeline's tokens.

    settings: the Analyzer's. They apply to the bundled model, or to the one that is loaded.
    spans_key: where in `doc.spans` the evidence goes.
    set_cats: also write the scores to `doc.cats`.
    """

    def __init__(
        self,
        lang: str | None,
        name: str,
        detectors: tuple[str, ...],
        settings: dict[str, Any],
        *,
        spans_key: str,
        set_cats: bool,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        self.name = name
        self.spans_key = spans_key
        self.set_cats = set_cats
        self.scorer = scorer
        self._lang = lang
        self._detectors = detectors
        self._settings = settings
        self._model: Model | None = None
        self._analyzer: Analyzer | None = None
        self._lessons: Lessons | None = None
        if settings.get("ontology") or settings.get("hashtag_list"):
            # spaCy also builds a component just before it loads the saved one, whose files may be
            # gone. So a fault in a file is raised at first use, when it is read again.
            with suppress(EmotiveError):
                self._model = self._bundled_model()
        else:
            # This checks the settings, without loading a classifier that a saved one may replace.
            of_rules = {name: value for name, value in settings.items() if name != "own_only"}
            self._check_language(Model.bundled((ONTOLOGY,)).configured(**of_rules))

    def __reduce__(self) -> tuple[Any, ...]:
        self._learn_if_due()
        # Pipe is compiled, and its own way of pickling wraps the state in a private form.
        return _new_component, (type(self),), vars(self) | {"_lessons": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)

    @property
    def analyzer(self) -> Analyzer:
        self._learn_if_due()
        return self._analyzer or self.use_model(self._model or self._bundled_model())

    @property
    def labels(self) -> tuple[str, ...]:
        return (self._analyzer or self._model or bundled_lexicon()).labels

    def use_model(self, model: Model) -> Analyzer:
        self._check_language(model)
        self._model, self._analyzer = None, Analyzer.from_model(model)
        return self._analyzer

    def _bundled_model(self) -> Model:
        model = Model.bundled(self._detectors, fast=self._settings.get("fast", False))
        return model.configured(**self._settings)

    def _check_language(self, model: Model) -> None:
        if model.lang and self._lang not in (model.lang, "xx", "mul", None):
            warnings.warn(
                f"{self.name} has data for the language {model.lang!r}, but the pipeline's is "
                f"{self._lang!r}. Give it an ontology in that language.",
                stacklevel=1,
            )

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Any = None,
        labels: list[str] | None = None,
    ) -> None:
        """Read the model, and learn from the examples' `cats` if they name an emotion.

        labels: the cats to learn, emotions or not. Added terms are never cleared.
        """
        model = self.analyzer.model
        if get_examples and CLASSIFIER in self._detectors:
            self._lessons = Lessons(self.name, model, labels)
            self._lessons.add(get_examples(), is_whole=True)
            self._learn_if_due()

    def update(
        self, examples: Iterable[Example], *, losses: dict[str, float] | None = None, **_: Any
    ) -> dict[str, float]:
        """Note the examples that `initialize` did not see. They are learned at the next use.

        spaCy does not initialize a sourced component, and shows only the start of a stream.
        """
        if CLASSIFIER in self._detectors:
            self._lessons = self._lessons or Lessons(self.name, self.analyzer.model)
            self._lessons.add(examples)
        return {} if losses is None else losses

    def _learn_if_due(self) -> None:
        if self._analyzer and self._lessons and self._lessons.is_due:
            current = self._analyzer.model
            if (model := self._lessons.learn(current)) is not current:
                self.use_model(model)

    def add_term(
        self,
        text: str,
        emotion: str | None = None,
        strength: float | None = None,
        **fields: Unpack[TermFields],
    ) -> None:
        """Add, change or remove an entry, as `Analyzer.add_term` does."""
        self.analyzer.add_term(text, emotion, strength, **fields)

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations(doc, self.analyzer(doc.text))
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        analyzer = self.analyzer
        for batch in minibatch(docs, size=batch_size):
            try:
                analyses = analyzer.pipe([doc.text for doc in batch])
                for doc, analysis in zip(batch, analyses, strict=True):
                    self.set_annotations(doc, analysis)
            except Exception as error:
                self.get_error_handler()(self.name, self, batch, error)
            else:
                yield from batch

    def set_annotations(self, doc: Doc, analysis: Analysis) -> None:
        stored = doc_records.store(doc, self.name, self.spans_key, analysis)
        # Components that share a key share its spans.
        sharing = (record for record in stored if record["spans_key"] == self.spans_key)
        evidence = {tuple(mark) for record in sharing for mark in record.get("evidence", ())}
        spans = doc_records.labelled_spans(doc, sorted(evidence))
        doc.spans[self.spans_key] = SpanGroup(doc, name=self.spans_key, spans=spans)
        if self.set_cats:
            doc.cats.update(doc_records.merged_scores(stored))

    def score(self, examples: Iterable[Any], **kwargs: Any) -> dict[str, Any]:
        model = self.analyzer.model
        names = {name: x for name, x in model.emotion_names.items() if x in model.labels}
        settings = {"spans_key": self.spans_key, "emotion_names": names, "set_cats": self.set_cats}
        return self.scorer(examples, **settings | kwargs) if self.scorer else {}

    def to_disk(self, path: PathLike, *, exclude: Iterable[str] = ()) -> None:
        model = self.analyzer.model
        storage.save(model, path)
        if "vocab" in exclude:  # a whole pipeline is being saved, and its config already is
            files = (model.ontology_file, model.hashtag_file)
            hide_paths(Path(path).parent, set(filter(None, files)))

    def from_disk(self, path: PathLike, *, exclude: Iterable[str] = ()) -> "EmotionDetector":
        return self._use_saved(storage.load(path))

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(storage.to_files(self.analyzer.model))

    def from_bytes(self, content: bytes, *, exclude: Iterable[str] = ()) -> "EmotionDetector":
        source = f"The saved {self.name} component"
        try:
            files: Any = srsly.msgpack_loads(content)
        except ValueError as error:
            raise EmotiveError(f"{source} is damaged.") from error
        return self._use_saved(storage.from_files(files if type(files) is dict else {}, source))

    def _use_saved(self, model: Model) -> "EmotionDetector":
        """A file that the model was made from is not read again, but a different one is."""
        settings = dict(self._settings)
        replaces_now = settings.get("replace_ontology") and not model.ontology_replaced
        if _is_saved(settings.get("ontology"), model.ontology_file) and not replaces_now:
            settings |= {"ontology": None, "replace_ontology": False}
        elif settings.get("ontology") == model.ontology_file:
            settings["ontology"] = None  # a key, by which no file can be read
        if _is_saved(settings.get("hashtag_list"), model.hashtag_file):
            settings["hashtag_list"] = None
        self.use_model(model.configured(**settings))
        self._lessons = None
        return self


def _new_component(cls: type[EmotionDetector]) -> EmotionDetector:
    # An unpickled pipeline may be the first of ours in its process.
    register_extensions()
    return cls.__new__(cls)


def _is_saved(setting: str | None, saved_key: str | None) -> bool:
    return setting is None or saved_key in (setting, file_key(setting))
