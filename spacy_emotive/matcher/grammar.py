"""An ontology's modifiers and function words, as the tables that the matcher's rules share."""

from spacy_emotive.ontology.entries import (
    AFTER,
    BEFORE,
    CLAUSE_WORD,
    CONJUNCTION,
    INSIDE,
    INTENSIFIER,
    LINK,
    MODIFIER_KINDS,
    NEGATOR,
)
from spacy_emotive.ontology.lexicon import Lexicon
from spacy_emotive.text.words import IN_HASHTAG, PAUSE, SENTENCE_END, TEXT_END

from .settings import MatchSettings
from .trie import SENSES, Node, build_trie, longest

# With the window lifted, this keeps the time linear in a text that has no full stop.
_FURTHEST_REACH = 100


class Grammar:
    """A trie of modifiers that stand before a term is read backwards, from the term."""

    def __init__(self, lexicon: Lexicon, settings: MatchSettings) -> None:
        pairs = lexicon.of_kinds(*MODIFIER_KINDS)

        def trie(position: str, *kinds: str) -> Node:
            chosen = (
                (entry, forms)
                for entry, forms in pairs
                if entry.kind in kinds
                and (entry.removed or position in (entry.positions or (BEFORE,)))
            )
            return build_trie(chosen, backwards=position == BEFORE)

        self.intensifiers = trie(BEFORE, INTENSIFIER)
        self.conjunctions = trie(BEFORE, CONJUNCTION)
        self.negators = trie(BEFORE, NEGATOR)
        self.before = trie(BEFORE, *MODIFIER_KINDS)
        self.inside = trie(INSIDE, INTENSIFIER)
        self.after = trie(AFTER, INTENSIFIER, NEGATOR)

        # A word of each negator, by which to tell quickly that none is near. "to" would not do.
        self.negator_marks = {
            max(
                phrase.split(" "),
                key=lambda word: (SENSES in self.negators.get(word, ()), len(word)),
            )
            for _, forms in lexicon.of_kinds(NEGATOR)
            for phrase in forms.listed + forms.generated
        }
        self.after_marks = frozenset(self.after)
        self.conjunction_marks = frozenset(self.conjunctions)

        openers = lexicon.of_kinds(CLAUSE_WORD)
        self.clause_words = {word for _, forms in openers for word in forms.listed}
        # grammar.ttl says what each of these classes is for.
        self.objects, self.quantities, self.last_words, self.names = (
            frozenset(lexicon.statements.word_classes.get(label, ()))
            for label in ("me", "quantity", "last-word", "proper-name")
        )
        self.class_words = self.objects | self.quantities | self.last_words | self.names

        self.is_near_only = settings.window > 0
        self.needs_links = self.is_near_only and any(entry.kind == LINK for entry, _ in pairs)
        self.reach = min(settings.window or _FURTHEST_REACH, _FURTHEST_REACH)
        self.sentence_end = TEXT_END | (SENTENCE_END if settings.use_sentences else 0)
        self.clause_end = self.sentence_end | (PAUSE if self.is_near_only else 0)

    def length_before(self, words: list[str], index: int) -> int:
        """The length of an intensifier or negator that ends just before `index`, or 0."""
        tries = (self.intensifiers, self.negators)
        return max(longest(trie, words, index - 1, -1)[1] for trie in tries)


def crosses_hashtag(flags: list[int], start: int, term_start: int) -> bool:
    """Whether a modifier at `start` is in a hashtag that the term is not in: "#nofilter happy"."""
    if not flags[start] & IN_HASHTAG:
        return False
    return not all(flag & IN_HASHTAG for flag in flags[start : term_start + 1])
