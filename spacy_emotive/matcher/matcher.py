"""The EMOTIVE matcher: terms first, then their modifiers."""

from collections.abc import Callable
from itertools import chain

import numpy as np

from spacy_emotive.ontology.entries import AFFIX, GAP
from spacy_emotive.ontology.lexicon import Lexicon
from spacy_emotive.text.stream import WordStream

from .grammar import Grammar
from .match import Match
from .modifiers import EXCLAMATIONS, attach_modifiers
from .settings import MatchSettings
from .terms import TermFinder


class Matcher:
    """Finds a lexicon's entries in streams whose words are numbered by `keys` or `affix_key`."""

    def __init__(self, lexicon: Lexicon, settings: MatchSettings) -> None:
        phrases = chain.from_iterable(chain.from_iterable(lexicon.forms))
        self._grammar = Grammar(lexicon, settings)
        # A word without a key reads as "", so those that only the rules look for need one too.
        others = {*EXCLAMATIONS, *self._grammar.class_words}
        words = sorted(others.union(" ".join(phrases).split(" ")) - {GAP, ""})
        self.keys = {word: key for key, word in enumerate(words, 1)}
        self._word_of_key = np.array(["", *words], object)
        affixes = sorted(filter(AFFIX.fullmatch, words), key=len, reverse=True)
        self._suffixes = tuple(affix[1:] for affix in affixes if affix[0] == "-")
        self._prefixes = tuple(affix[:-1] for affix in affixes if affix[0] != "-")
        self._terms = TermFinder(lexicon, self.keys, self._grammar, settings.use_pos)

    def affix_key(self, word: str) -> int:
        """The key of the longest affix that a word has, or 0."""
        if word.endswith(self._suffixes) and word.isalpha():
            return self.keys["-" + next(filter(word.endswith, self._suffixes))]
        if word.startswith(self._prefixes) and word.isalpha():
            return self.keys[next(filter(word.startswith, self._prefixes)) + "-"]
        return 0

    def match(
        self, stream: WordStream, add_others: Callable[[WordStream, list[Match]], list[Match]]
    ) -> tuple[list[Match], list[Match]]:
        """The cues of a stream, and its blocked stretches. Keys below zero are unknown words.

        add_others: merges in the matches of another detector, which then get modifiers too.
        """
        words = self._word_of_key.take(stream.keys, mode="clip").tolist()
        flags = stream.flags.tolist()
        matches = add_others(stream, self._terms.find(stream, words, flags))
        blocked = [match for match in matches if not match.entry.emotion]
        return attach_modifiers(self._grammar, matches, words, flags), blocked
