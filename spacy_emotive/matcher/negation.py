"""Attaches the negator that stands before a term."""

from spacy_emotive.ontology.entries import CONJUNCTION, NEGATION_BLOCKER, NEGATOR

from .grammar import Grammar, crosses_hashtag
from .match import Match
from .trie import longest

_SCOPE_ENDS = (CONJUNCTION, NEGATION_BLOCKER)


def negate(
    grammar: Grammar,
    match: Match,
    first: int,
    last: int,
    taken: int,
    words: list[str],
    flags: list[int],
) -> None:
    """Attach the nearest negator from `taken` to `first`, if only links stand between."""
    index, is_linked = first, True
    nearest = max(taken + 1, first - grammar.reach)
    while index >= nearest and not flags[index - 1] & grammar.clause_end:
        sense, length = longest(grammar.before, words, index - 1, -1)
        start = index - (length or 1)
        if sense is None:
            is_linked = not grammar.needs_links
        elif crosses_hashtag(flags, start, match.start):
            return
        elif sense.entry.kind == NEGATOR:
            # Such a word stands anywhere from the negator to the end: "couldn't love you more".
            adds_force = not sense.unless.isdisjoint(words[index:last])
            if (is_linked or sense.entry.far) and not adds_force and start >= taken:
                match.negators = ((start, index), *match.negators)
                match.has_custom_negator |= sense.entry.custom
            return
        elif sense.entry.kind in _SCOPE_ENDS and grammar.is_near_only:
            return
        index = start
