"""Turns matched terms into cues: applies each kind of modifier, and settles the strength."""

from spacy_emotive.ontology.entries import FROM_ONTOLOGY
from spacy_emotive.text.words import (
    BREAK,
    CAPITALS,
    HASHTAG,
    IN_HASHTAG,
    STRETCHED,
    SYMBOL,
    hashtag_end,
)

from .conjunctions import join
from .grammar import Grammar
from .intensifiers import add_inner_boosts, intensify
from .match import (
    CAPITALS_BOOST,
    EXCLAMATION_BOOST,
    HIGHEST_STRENGTH,
    LOWEST_STRENGTH,
    REPEAT_BOOST,
    STRETCH_BOOST,
    Match,
)
from .negation import negate
from .trailing import MAX_OBJECT_WORDS, modify_after

EXCLAMATIONS = ("!", "!!", "?!")


def attach_modifiers(
    grammar: Grammar, matches: list[Match], words: list[str], flags: list[int]
) -> list[Match]:
    """The matches that are cues, each with its modifiers and final strength."""
    cues: list[Match] = []
    taken = 0  # no word before this is free to be a modifier
    # Most cues have no modifier, so a rule is called only when one of its words is near.
    no_negator = grammar.negator_marks.isdisjoint
    nothing_after = grammar.after_marks.isdisjoint
    no_conjunction = grammar.conjunction_marks.isdisjoint
    look_back = grammar.reach + 3
    for match in matches:
        start, end, entry = match.start, match.end, match.entry
        # "happy as hell" has taken "hell" for an intensifier.
        if not entry.emotion or end <= taken:
            taken = max(taken, end)
            continue
        style = flags[start] if end == start + 1 else flags[start] | flags[end - 1]
        if style & SYMBOL:
            if cues and cues[-1].end == start and cues[-1].entry is entry:
                match = cues.pop()
                match.end = end
                match.strength += REPEAT_BOOST
        else:
            if match.intensifiers:
                add_inner_boosts(grammar, match, words)
            first = start - 1 if style & IN_HASHTAG and flags[start - 1] & HASHTAG else start
            if words[first - 1] in grammar.last_words and _is_aside(grammar, first, flags):
                taken = first
            if not entry.interjection:
                if words[first - 1] in grammar.intensifiers or not grammar.is_near_only:
                    first, taken = intensify(grammar, match, first, taken, cues, words, flags)
                if not nothing_after(words[end : end + MAX_OBJECT_WORDS + 1]):
                    end = modify_after(grammar, match, words, flags)
                earliest = first - look_back
                if not no_negator(words[taken if taken > earliest else earliest : first]):
                    negate(grammar, match, first, end, taken, words, flags)
            is_near = cues and start - cues[-1].end <= 2 * look_back
            if is_near and not no_conjunction(words[taken:first]):
                join(grammar, cues[-1], match, first, taken, words, flags)
            if style & CAPITALS:
                match.strength += CAPITALS_BOOST
            if words[end] in EXCLAMATIONS:
                match.strength += EXCLAMATION_BOOST
        if style & STRETCHED:
            match.strength += STRETCH_BOOST
        if not LOWEST_STRENGTH <= match.strength <= HIGHEST_STRENGTH:
            match.strength = min(max(match.strength, LOWEST_STRENGTH), HIGHEST_STRENGTH)
        if style & IN_HASHTAG and cues and _repeats_in_hashtag(cues[-1], match, flags):
            match = cues.pop()
            match.end = end
        cues.append(match)
        # A listed hashtag leaves its words to the ontology: #nothappy has a negated cue too.
        taken = end if entry.source == FROM_ONTOLOGY else start + 1
    return cues


def _is_aside(grammar: Grammar, index: int, flags: list[int]) -> bool:
    """Whether a hashtag starts here and closes the clause, as in "they left without me #sad"."""
    if not (flags[index] & HASHTAG and grammar.is_near_only):
        return False
    return bool(flags[hashtag_end(flags, index + 1)] & (BREAK | HASHTAG))


def _repeats_in_hashtag(earlier: Match, match: Match, flags: list[int]) -> bool:
    """Whether two cues of one emotion share a hashtag, which counts only once."""
    return (
        earlier.entry.emotion == match.entry.emotion
        and HASHTAG not in flags[earlier.end : match.start + 1]
    )
