"""Attaches a modifier that follows a term or its object: "scared af", "miss my dog so much"."""

from spacy_emotive.ontology.entries import INTENSIFIER, NEGATOR
from spacy_emotive.text.words import BREAK, HASHTAG, IN_HASHTAG

from .grammar import Grammar
from .match import Match
from .trie import Sense, comes_after, longest

MAX_OBJECT_WORDS = 3


def modify_after(grammar: Grammar, match: Match, words: list[str], flags: list[int]) -> int:
    """Returns where the modifier ends, or else where the term does."""
    for index in range(match.end, match.end + MAX_OBJECT_WORDS + 1):
        if flags[index] & (BREAK | HASHTAG):
            break
        if flags[index] & IN_HASHTAG != flags[match.end - 1] & IN_HASHTAG and index > match.end:
            break
        if words[index] not in grammar.after:
            if words[index] in grammar.conjunctions:
                break
            continue
        sense, length = longest(grammar.after, words, index, 1)
        if sense is None or (index > match.end and not sense.entry.far):
            continue
        if _looks_back(grammar, sense, index, index + length, words, flags):
            if sense.entry.kind == NEGATOR:
                match.negators = ((index, index + length),)
                match.has_custom_negator = sense.entry.custom
            else:
                match.intensifiers += ((index, index + length),)
                match.strength += sense.entry.boost
            return index + length
    return match.end


def _looks_back(
    grammar: Grammar, sense: Sense, start: int, end: int, words: list[str], flags: list[int]
) -> bool:
    """Whether a modifier goes with the words before it, unlike that in "happy no more school"."""
    if sense.follows:
        return comes_after(sense.follows, words, start)
    if sense.entry.kind == INTENSIFIER:
        if not sense.entry.far or words[start - 1] in grammar.objects:
            return True
        if words[start - 1] in grammar.quantities:
            return False
    following = words[end]
    ends_phrase = flags[end] & (BREAK | HASHTAG) or following in grammar.conjunctions
    return bool(ends_phrase) or following in grammar.clause_words
