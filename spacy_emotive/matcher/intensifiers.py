"""Attaches the intensifiers that stand before a term or inside it."""

from spacy_emotive.text.words import CAPITALS, STRETCHED

from .grammar import Grammar, crosses_hashtag
from .match import REPEAT_BOOST, Match
from .trie import longest


def add_inner_boosts(grammar: Grammar, match: Match, words: list[str]) -> None:
    for start, _ in match.intensifiers:
        if sense := longest(grammar.inside, words, start, 1)[0]:
            match.strength += sense.entry.boost


def intensify(
    grammar: Grammar,
    match: Match,
    first: int,
    taken: int,
    cues: list[Match],
    words: list[str],
    flags: list[int],
) -> tuple[int, int]:
    """Attach the run of intensifiers that ends at `first`. Returns `first` and `taken` anew."""
    index, found = first, []
    while first - index < grammar.reach and not flags[index - 1] & grammar.clause_end:
        sense, length = longest(grammar.intensifiers, words, index - 1, -1)
        start = index - length
        if sense is None or crosses_hashtag(flags, start, first):
            if grammar.is_near_only or index <= taken:
                break
            index -= 1
            continue
        if start < taken:
            # In "fucking furious", the first word looked like a cue of its own.
            if not (cues and start <= cues[-1].start and cues[-1].end == index):
                break
            swallowed = cues.pop()
            taken = cues[-1].end if cues else 0
            match.conjunctions = swallowed.conjunctions
        found.append((start, index))
        match.strength += sense.entry.boost
        if flags[start] & (STRETCHED | CAPITALS) and sense.entry.boost > 0:
            match.strength += REPEAT_BOOST
        index = start
        if grammar.is_near_only:
            first = index
    match.intensifiers = (*reversed(found), *match.intensifiers)
    return first, taken
