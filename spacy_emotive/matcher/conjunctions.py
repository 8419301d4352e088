"""Attaches a conjunction that stands between two cues of one sentence."""

from spacy_emotive.ontology.entries import ALTERNATIVE, CONTRAST
from spacy_emotive.text.words import SYMBOL

from .grammar import Grammar
from .match import CONTRAST_SHIFT, LOWEST_STRENGTH, Match
from .trie import longest


def join(
    grammar: Grammar,
    left: Match,
    right: Match,
    first: int,
    taken: int,
    words: list[str],
    flags: list[int],
) -> None:
    """Attach the last conjunction from `taken` to `first` to the right cue."""
    if flags[left.start] & SYMBOL:
        return
    if any(flags[index] & grammar.sentence_end for index in range(left.end, first)):
        return
    for index in range(first, taken, -1):
        sense, length = longest(grammar.conjunctions, words, index - 1, -1)
        if sense:
            break
    else:
        return
    relation = sense.entry.relation
    # "and" joins all sorts of things, so it must be next to both cues. "but" may be further.
    reach = grammar.reach if relation == CONTRAST or not grammar.is_near_only else 1
    opening = right.negators[0][0] if right.negators else first
    if max(index - length - taken, min(first, opening) - index) > reach:
        return
    right.conjunctions = ((index - length, index),)
    if relation == CONTRAST:
        left.strength = max(left.strength - CONTRAST_SHIFT, LOWEST_STRENGTH)
        right.strength += CONTRAST_SHIFT
    elif relation == ALTERNATIVE and not right.negators:
        right.negators = left.negators
        right.has_custom_negator = left.has_custom_negator
