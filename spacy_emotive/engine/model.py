"""All that an Analyzer knows, and how settings and users' files change it."""

import os
import warnings
import zlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real
from pathlib import PureWindowsPath
from typing import Any

import numpy as np

from spacy_emotive.classifiers.context import ContextClassifier, bundled_context_classifier
from spacy_emotive.classifiers.fast import FastClassifier, bundled_fast_classifier
from spacy_emotive.classifiers.session import NO_RUNTIME, has_runtime
from spacy_emotive.errors import EmotiveError
from spacy_emotive.hashtags.lists import HashtagLists, bundled_lists, read_lists
from spacy_emotive.matcher.settings import MatchSettings
from spacy_emotive.ontology.compile import (
    amend,
    check_entry,
    extend,
    is_other_language,
    replace_with,
)
from spacy_emotive.ontology.entries import Emotion, Entry, Statements
from spacy_emotive.ontology.fields import Fields, is_of_kind, make_emotion, make_entry
from spacy_emotive.ontology.lexicon import Lexicon, bundled_lexicon
from spacy_emotive.util.atomic import PathLike
from spacy_emotive.util.faults import Faults

ONTOLOGY, HASHTAGS, CLASSIFIER = DETECTORS = ("ontology", "hashtags", "classifier")
DEFAULT_THRESHOLD = 0.5


@dataclass(frozen=True)
class Model:
    """The data of an Analyzer. It is never changed: each change makes a new one.

    labels: what the model reports, in order. Its detectors may know other emotions too.
    sure_floor: the least score of an emotion that has a binding cue; see `Scorer`.
    own_only: only what the writer feels counts.
    own_hashtags: the listed hashtags that a user gave, which win over the ontology.
    ontology_file, hashtag_file: the `file_key` of the user's files. Their content is kept, too.
    ontology_replaced: the lexicon does not stand on the bundled one.
    added_terms: what `add_term` was given, which outlives a change of ontology file.
    """

    labels: tuple[str, ...]
    lexicon: Lexicon
    hashtags: HashtagLists = field(default_factory=dict)
    classifier: ContextClassifier | FastClassifier | None = None
    threshold: float = DEFAULT_THRESHOLD
    sure_floor: float = DEFAULT_THRESHOLD
    own_only: bool = False
    settings: MatchSettings = MatchSettings()
    own_hashtags: frozenset[str] = frozenset()
    ontology_file: str | None = None
    hashtag_file: str | None = None
    ontology_replaced: bool = False
    added_terms: tuple[Fields, ...] = ()

    @classmethod
    def bundled(cls, detectors: Collection[str] = DETECTORS, *, fast: bool = False) -> "Model":
        if not detectors or not set(detectors) <= set(DETECTORS):
            raise EmotiveError(f"detectors is {detectors!r}, not some of {DETECTORS}.")
        lexicon = bundled_lexicon()
        return cls(
            lexicon.labels,
            lexicon if ONTOLOGY in detectors else lexicon.without_entries(),
            bundled_lists() if HASHTAGS in detectors else {},
            _bundled_classifier(fast) if CLASSIFIER in detectors else None,
        )

    @property
    def reads_context(self) -> bool:
        return isinstance(self.classifier, ContextClassifier)

    @property
    def lang(self) -> str | None:
        return self.lexicon.statements.language

    @property
    def emotion_names(self) -> dict[str, str]:
        """The label that each name in a user's file stands for."""
        return self.lexicon.emotion_names | {label: label for label in self.labels}

    def configured(
        self,
        *,
        fast: bool = False,
        own_only: bool | None = None,
        ontology: PathLike | None = None,
        replace_ontology: bool = False,
        hashtag_list: PathLike | None = None,
        threshold: float | None = None,
        use_sentences: bool | None = None,
        use_pos: bool | None = None,
        window: int | None = None,
    ) -> "Model":
        """This model with the settings that are not None. `Analyzer` describes them."""
        rules = {"use_sentences": use_sentences, "use_pos": use_pos, "window": window}
        given: dict[str, Any] = {name: value for name, value in rules.items() if value is not None}
        switches = {"replace_ontology": replace_ontology, "fast": fast, "own_only": own_only}
        for name, value in (given | switches).items():
            if name != "window" and value not in (True, False, None):
                raise EmotiveError(f"{name} is {value!r}, not True or False.")
        model = replace(self, settings=MatchSettings(**vars(self.settings) | given))
        if fast:
            model = model._with_fast_classifier()
        if own_only is not None:
            model = replace(model, own_only=bool(own_only))
        if threshold is not None:
            if not (isinstance(threshold, Real) and 0 <= float(threshold) <= 1):
                raise EmotiveError(f"threshold is {threshold!r}, not a number from 0 to 1.")
            model = replace(model, threshold=float(threshold))
        if ontology is not None:
            model = model._with_ontology(os.fspath(ontology), replace_ontology)
        elif replace_ontology:
            raise EmotiveError("replace_ontology needs an ontology file.")
        if hashtag_list is not None:
            lists = read_lists(hashtag_list, model.emotion_names)
            model = replace(model.with_hashtags(lists), hashtag_file=file_key(hashtag_list))
            model = model._without_idle_labels(item.emotion for item in self.hashtags.values())
        if model.own_only and not model.reads_context:
            raise EmotiveError(
                "Only the context model tells whose an emotion is, so own_only cannot go with "
                "the fast model or with rules alone."
            )
        return model

    def with_hashtags(self, lists: HashtagLists) -> "Model":
        """This model with a user's lists in place of its own. New classes become labels."""
        bundled = bundled_lists()
        own = frozenset(
            hashtag
            for hashtag, listed in lists.items()
            if hashtag not in bundled or bundled[hashtag].emotion != listed.emotion
        )
        classes = (listed.emotion for hashtag, listed in lists.items() if hashtag in own)
        labels = tuple(dict.fromkeys([*self.labels, *classes]))
        return replace(self, labels=labels, hashtags=lists, own_hashtags=own)

    def lists_alone(self) -> "Model":
        return replace(
            self, lexicon=self.lexicon.without_entries(), classifier=None, own_only=False
        )

    def checked_term(self, fields: Fields) -> Entry | Emotion:
        """What `add_term` was given, or an error. This is quick, and changes nothing."""
        faults = Faults("add_term")
        with faults.about(repr("".join(fields["text"]))):
            stated = make_emotion(fields) if is_of_kind(fields, "emotion") else make_entry(fields)
        faults.raise_any()
        if isinstance(stated, Emotion):
            return stated
        emotions = [*self.lexicon.statements.emotions, *self._classes_beside(self.lexicon)]
        names = Lexicon(replace(self.lexicon.statements, emotions=emotions))
        entry = check_entry(names, stated, "add_term")
        if entry.emotion and entry.emotion not in self.labels:
            raise EmotiveError(
                f"add_term: {entry.emotion!r} is not one of this model's {self.labels}."
            )
        return entry

    def with_terms(self, terms: Sequence[Fields]) -> "Model":
        """This model with what `add_term` was given, in order."""
        model, entries = self, []
        for fields in terms:
            stated = model.checked_term(fields)
            if isinstance(stated, Emotion):
                lexicon = extend(model.lexicon, Statements(emotions=[stated]), "add_term")
                labels = tuple(dict.fromkeys([*model.labels, stated.name]))
                model = replace(model, labels=labels, lexicon=lexicon)
            else:
                entries.append(stated)
        lexicon = model.lexicon
        if classes := model._classes_beside(lexicon):
            lexicon = extend(lexicon, Statements(emotions=classes), "add_term")
        lexicon = amend(lexicon, entries, "add_term")
        return replace(model, lexicon=lexicon, added_terms=(*self.added_terms, *terms))

    def _with_fast_classifier(self) -> "Model":
        if not isinstance(self.classifier, ContextClassifier):
            return self
        bundled = bundled_context_classifier()
        if not np.array_equal(self.classifier.output_weights, bundled.output_weights):
            raise EmotiveError(
                "This pipeline has a context model of its own, which the fast model would "
                "replace. Leave out fast, or train again with --fast."
            )
        return replace(self, classifier=bundled_fast_classifier())

    def _classes_beside(self, lexicon: Lexicon) -> list[Emotion]:
        """The labels that came from a hashtag list or from training. Terms may have them too."""
        return [Emotion(label) for label in self.labels if label not in lexicon.labels]

    def _with_ontology(self, file: str, replace_all: bool) -> "Model":
        from spacy_emotive.ontology.files import read_ontology  # it imports rdflib

        statements = read_ontology(file)
        # A file of changes takes the place of an earlier one, but builds on a whole ontology.
        bundled = bundled_lexicon()
        base = bundled if self.ontology_file and not self.ontology_replaced else self.lexicon
        if replace_all or is_other_language(statements, base):
            lexicon = replace_with(bundled, statements, file)
            model = replace(self, labels=lexicon.labels, classifier=None, ontology_replaced=True)
            own = {tag: item for tag, item in self.hashtags.items() if tag in self.own_hashtags}
            model = model.with_hashtags(own)
        else:
            new = [emotion.name for emotion in statements.emotions]
            statements.emotions += self._classes_beside(base)
            lexicon = extend(base, statements, file)
            new = [label for label in new if label not in base.labels]
            model = replace(self, labels=tuple(dict.fromkeys([*self.labels, *new])))
        model = replace(model, lexicon=lexicon, ontology_file=file_key(file), added_terms=())
        if self.added_terms:
            model = model.with_terms(self.added_terms)
        return model._without_idle_labels(e.emotion for e in self.lexicon.statements.entries)

    def _without_idle_labels(self, earlier: Iterable[str]) -> "Model":
        """Drop a user's class that came with an earlier file, if nothing can give it now."""
        idle = set(earlier).difference(
            bundled_lexicon().labels,
            self.classifier.labels if self.classifier else (),
            (entry.emotion for entry in self.lexicon.statements.entries),
            (item.emotion for item in self.hashtags.values()),
        )
        labels = tuple(label for label in self.labels if label not in idle)
        return replace(self, labels=labels or self.labels)


def file_key(path: PathLike) -> str:
    """A file's name, after a digest that tells it from others but shows none of its folders."""
    # spaCy's config doubles a "$" when it is saved.
    plain = os.fspath(path).replace("$", "")
    return f"{zlib.crc32(os.fsencode(plain)):08x}/{PureWindowsPath(plain).name}"


def _bundled_classifier(fast: bool) -> ContextClassifier | FastClassifier:
    if not fast and not has_runtime():
        # Its place is here, whoever calls, so that Python shows it once.
        warnings.warn(f"{NO_RUNTIME} The fast model is used, which is less accurate.", stacklevel=1)
        fast = True
    return bundled_fast_classifier() if fast else bundled_context_classifier()
