"""All that an Analyzer knows, and how settings and users' files change it."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from . import data
from .classifier.network import Classifier, bundled_classifier
from .errors import EmotiveError
from .hashtags.lists import HashtagLists, bundled_lists, read_lists
from .ontology.entries import Statements
from .ontology.lexicon import Lexicon, bundled_lexicon
from .ontology.settings import MatchSettings

ONTOLOGY, HASHTAGS, CLASSIFIER = DETECTORS = ("ontology", "hashtags", "classifier")
# For probabilities, F is highest at a threshold near half of that F.
DEFAULT_THRESHOLD = 0.35

PathLike = str | os.PathLike[str]
TermFields = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Model:
    """
    labels: what the model reports, in order. Its detectors may know other emotions too.
    own_hashtags: the listed hashtags that a user gave, which win over the ontology.
    ontology_file, hashtag_file: where the user's data was read from. The content is kept, too.
    added_terms: what `add_term` was given, which outlives a change of ontology file.
    """

    labels: tuple[str, ...]
    lexicon: Lexicon
    hashtags: HashtagLists = field(default_factory=dict)
    classifier: Classifier | None = None
    threshold: float = DEFAULT_THRESHOLD
    settings: MatchSettings = MatchSettings()
    own_hashtags: frozenset[str] = frozenset()
    ontology_file: str | None = None
    hashtag_file: str | None = None
    added_terms: tuple[TermFields, ...] = ()

    @classmethod
    def bundled(cls, detectors: Collection[str] = DETECTORS) -> "Model":
        if not detectors or not set(detectors) <= set(DETECTORS):
            raise EmotiveError(f"detectors is {detectors!r}, not some of {DETECTORS}.")
        lexicon = bundled_lexicon()
        return cls(
            lexicon.labels,
            lexicon if ONTOLOGY in detectors else lexicon.without_entries(),
            bundled_lists() if HASHTAGS in detectors else {},
            bundled_classifier() if CLASSIFIER in detectors and data.CLASSIFIER.exists() else None,
        )

    @property
    def emotion_names(self) -> dict[str, str]:
        """The label that each name in a user's file stands for."""
        return self.lexicon.emotion_names | {label: label for label in self.labels}

    def configured(
        self,
        *,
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
        given = {name: value for name, value in rules.items() if value is not None}
        model = replace(self, settings=MatchSettings(**vars(self.settings) | given))
        if threshold is not None:
            if not (isinstance(threshold, int | float) and 0 <= threshold <= 1):
                raise EmotiveError(f"threshold is {threshold!r}, not a number from 0 to 1.")
            model = replace(model, threshold=threshold)
        if ontology is not None:
            model = model._with_ontology(os.fspath(ontology), replace_ontology)
        elif replace_ontology:
            raise EmotiveError("replace_ontology needs an ontology file.")
        if hashtag_list is not None:
            lists = read_lists(hashtag_list, model.emotion_names)
            model = replace(model.with_hashtags(lists), hashtag_file=os.fspath(hashtag_list))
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
        return replace(self, lexicon=self.lexicon.without_entries(), classifier=None)

    def with_term(self, fields: TermFields) -> "Model":
        from .faults import Faults
        from .ontology.compile import extend
        from .ontology.entries import Emotion
        from .ontology.fields import make_entry

        faults = Faults("add_term")
        with faults.about(repr(fields["text"][0])):
            entry = make_entry(fields)
        faults.raise_any()
        own_classes = [Emotion(label) for label in self.labels if label not in self.lexicon.labels]
        lexicon = extend(
            self.lexicon, Statements(emotions=own_classes, entries=[entry]), "add_term"
        )
        emotion = lexicon.emotion_names.get(entry.emotion.lower())
        if emotion and emotion not in self.labels:
            raise EmotiveError(f"add_term: {emotion!r} is not one of this model's {self.labels}.")
        return replace(self, lexicon=lexicon, added_terms=(*self.added_terms, fields))

    def _with_ontology(self, file: str, replace_all: bool) -> "Model":
        from .ontology.compile import extend, is_other_language, replace_with
        from .ontology.entries import Emotion
        from .ontology.files import read_ontology

        statements = read_ontology(file)
        # A new file takes the place of an earlier one.
        base = bundled_lexicon() if self.ontology_file else self.lexicon
        if replace_all or is_other_language(statements, base):
            lexicon = replace_with(base, statements, file)
            model = replace(self, labels=lexicon.labels, classifier=None)
            model = model.with_hashtags({tag: self.hashtags[tag] for tag in self.own_hashtags})
        else:
            statements.emotions += [Emotion(x) for x in self.labels if x not in base.labels]
            lexicon = extend(base, statements, file)
            new = (label for label in lexicon.labels if label not in base.labels)
            model = replace(self, labels=tuple(dict.fromkeys([*self.labels, *new])))
        model = replace(model, lexicon=lexicon, ontology_file=file, added_terms=())
        for fields in self.added_terms:
            model = model.with_term(fields)
        return model
