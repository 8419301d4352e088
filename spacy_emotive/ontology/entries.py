"""What an ontology states, whichever file it came from."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

TERM = "term"
BLOCKER = "blocker"
INTENSIFIER = "intensifier"
NEGATOR = "negator"
NEGATION_BLOCKER = "negation_blocker"
CONJUNCTION = "conjunction"
LINK = "link"
CLAUSE_WORD = "clause_word"
HASHTAG_WORD = "hashtag_word"

MATCHED_KINDS = (TERM, BLOCKER)
MODIFIER_KINDS = (INTENSIFIER, NEGATOR, NEGATION_BLOCKER, CONJUNCTION, LINK)
GRAMMAR_KINDS = (*MODIFIER_KINDS, CLAUSE_WORD, HASHTAG_WORD)
KINDS = (*MATCHED_KINDS, *GRAMMAR_KINDS)

BEFORE, AFTER, INSIDE = POSITIONS = ("before", "after", "inside")
ADDITION, CONTRAST, ALTERNATIVE = RELATIONS = ("addition", "contrast", "alternative")
INFLECTIONS = ("verb", "noun", "adjective")
ARK_TAGS = {"adjective": "A", "adverb": "R", "exclamation": "!", "noun": "N", "verb": "V"}

MIN_STRENGTH, DEFAULT_STRENGTH, MAX_STRENGTH = 1, 3, 5

GAP = "_"
AFFIX = re.compile(r"-[^\W\d_]{3,}|[^\W\d_]{3,}-")

FROM_ONTOLOGY = "ontology"
FROM_HASHTAG_LIST = "hashtag_list"


class Entry(NamedTuple):
    """A term or a modifier. docs/ontology.md explains each field."""

    kind: str
    text: str
    emotion: str = ""
    strength: float = 0.0
    aliases: tuple[str, ...] = ()
    inflections: tuple[str, ...] = ()
    parts_of_speech: tuple[str, ...] = ()
    follows: str = ""
    slang: bool = False
    optional: bool = False
    interjection: bool = False
    boost: float = 0.0
    positions: tuple[str, ...] = ()
    far: bool = False
    unless: str = ""
    relation: str = ""
    removed: bool = False
    # Not stated in a file: whether a user gave the entry, and which detector holds it.
    custom: bool = False
    source: str = FROM_ONTOLOGY


class Emotion(NamedTuple):
    name: str
    other_names: tuple[str, ...] = ()
    # IRIs of the same emotion in other vocabularies.
    close_matches: tuple[str, ...] = ()


@dataclass
class Statements:
    """The content of ontology files, before patterns are expanded."""

    language: str | None = None
    # A full copy stands for the whole bundled ontology, so what it lacks was deleted.
    full_copy: bool = False
    emotions: list[Emotion] = field(default_factory=list)
    word_classes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    irregular_verbs: dict[str, tuple[str, ...]] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
