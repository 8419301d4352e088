"""Attaches intensifiers, negators and conjunctions to terms, and works out their strengths.

Every step is a multiple of a half, so that totals add up exactly.
"""

from spacy_emotive.text.words import (
    BREAK,
    CAPITALS,
    HASHTAG,
    IN_HASHTAG,
    PAUSE,
    SENTENCE_END,
    STRETCHED,
    SYMBOL,
    TEXT_END,
)

from .entries import (
    AFTER,
    ALTERNATIVE,
    BEFORE,
    CLAUSE_WORD,
    CONJUNCTION,
    CONTRAST,
    FROM_ONTOLOGY,
    INSIDE,
    INTENSIFIER,
    LINK,
    MODIFIER_KINDS,
    NEGATION_BLOCKER,
    NEGATOR,
)
from .lexicon import Lexicon
from .match import Match
from .settings import MatchSettings
from .trie import Node, Sense, build_trie, comes_after, longest

STRETCH_BOOST = 1.0
CAPITALS_BOOST = 0.5
EXCLAMATION_BOOST = 0.5
REPEAT_BOOST = 0.5
CONTRAST_SHIFT = 1.0
LOWEST_STRENGTH = 0.5
HIGHEST_STRENGTH = 10.0

_EXCLAMATIONS = ("!", "!!", "?!")
_SCOPE_ENDS = (CONJUNCTION, NEGATION_BLOCKER)
_MAX_OBJECT_WORDS = 3
# With the window lifted, this keeps the time linear in a text that has no full stop.
_FURTHEST_REACH = 100


class Modifiers:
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

        self.inside = trie(INSIDE, INTENSIFIER)
        self._intensifiers = trie(BEFORE, INTENSIFIER)
        self._conjunctions = trie(BEFORE, CONJUNCTION)
        self._negators = trie(BEFORE, NEGATOR)
        self._before = trie(BEFORE, *MODIFIER_KINDS)
        self._after = trie(AFTER, INTENSIFIER, NEGATOR)
        openers = lexicon.of_kinds(CLAUSE_WORD)
        self._clause_words = {word for _, forms in openers for word in forms.listed}
        self._lists_links = any(entry.kind == LINK for entry, _ in pairs)
        self._is_near_only = settings.window > 0
        self._reach = min(settings.window or _FURTHEST_REACH, _FURTHEST_REACH)
        self._sentence_end = TEXT_END | (SENTENCE_END if settings.use_sentences else 0)
        self._clause_end = self._sentence_end | (PAUSE if self._is_near_only else 0)

    def length_before(self, words: list[str], index: int) -> int:
        """The length of an intensifier or negator that ends just before `index`, or 0."""
        tries = (self._intensifiers, self._negators)
        return max(longest(trie, words, index - 1, -1)[1] for trie in tries)

    def attach(self, matches: list[Match], words: list[str], flags: list[int]) -> list[Match]:
        """The matches that are cues, each with its modifiers and final strength."""
        cues: list[Match] = []
        taken = 0  # no word before this is free to be a modifier
        negator_words, after_words = self._negators.keys(), self._after.keys()
        look_back = self._reach + 3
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
                    self._add_inner_boosts(match, words)
                first = start - 1 if flags[start - 1] & HASHTAG else start
                if words[first - 1] in self._intensifiers or not self._is_near_only:
                    first, taken = self._intensify(match, first, taken, cues, words, flags)
                if not entry.interjection:
                    if not after_words.isdisjoint(words[end : end + _MAX_OBJECT_WORDS + 1]):
                        end = self._modify_after(match, words, flags)
                    if not negator_words.isdisjoint(words[max(taken, first - look_back) : first]):
                        self._negate(match, first, end, taken, words, flags)
                if cues and start - cues[-1].end <= 2 * look_back:
                    self._join(cues[-1], match, first, taken, words, flags)
                if style & CAPITALS:
                    match.strength += CAPITALS_BOOST
                if words[end] in _EXCLAMATIONS:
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

    def _add_inner_boosts(self, match: Match, words: list[str]) -> None:
        for start, _ in match.intensifiers:
            if sense := longest(self.inside, words, start, 1)[0]:
                match.strength += sense.entry.boost

    def _intensify(
        self,
        match: Match,
        first: int,
        taken: int,
        cues: list[Match],
        words: list[str],
        flags: list[int],
    ) -> tuple[int, int]:
        """Attach the run of intensifiers that ends at `first`. Returns `first` and `taken` anew."""
        index, found = first, []
        while first - index < self._reach and not flags[index - 1] & self._clause_end:
            sense, length = longest(self._intensifiers, words, index - 1, -1)
            start = index - length
            if sense is None or _crosses_hashtag(flags, start, first):
                if self._is_near_only or index <= taken:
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
            if self._is_near_only:
                first = index
        match.intensifiers = (*reversed(found), *match.intensifiers)
        return first, taken

    def _modify_after(self, match: Match, words: list[str], flags: list[int]) -> int:
        """Attach a modifier that follows the term or its object. Returns where it ends."""
        for index in range(match.end, match.end + _MAX_OBJECT_WORDS + 1):
            if flags[index] & (BREAK | HASHTAG) or words[index] in self._conjunctions:
                break
            if flags[index] & IN_HASHTAG != flags[match.end - 1] & IN_HASHTAG and index > match.end:
                break
            sense, length = longest(self._after, words, index, 1)
            if sense and self._fits_after(sense, match, index, index + length, words, flags):
                if sense.entry.kind == NEGATOR:
                    match.negators = ((index, index + length),)
                else:
                    match.intensifiers += ((index, index + length),)
                    match.strength += sense.entry.boost
                return index + length
        return match.end

    def _fits_after(
        self, sense: Sense, match: Match, start: int, end: int, words: list[str], flags: list[int]
    ) -> bool:
        if start > match.end and not sense.entry.far:
            return False
        if sense.follows:
            return comes_after(sense.follows, words, start)
        if sense.entry.kind == INTENSIFIER and not sense.entry.far:
            return True
        # In "happy no more school" and "love a lot of them" the modifier goes with what follows.
        ends_phrase = flags[end] & (BREAK | HASHTAG) or words[end] in self._conjunctions
        return bool(ends_phrase) or words[end] in self._clause_words

    def _negate(
        self, match: Match, first: int, last: int, taken: int, words: list[str], flags: list[int]
    ) -> None:
        """Attach the nearest negator before `first`, if only links stand between."""
        index, distance, is_linked = first, 0, True
        reach = self._reach
        if flags[match.start] & (IN_HASHTAG | HASHTAG) and self._is_near_only:
            reach = min(reach, _reach_into_hashtag(match, flags))
        while index > taken and distance <= reach and not flags[index - 1] & self._clause_end:
            sense, length = longest(self._before, words, index - 1, -1)
            start = index - (length or 1)
            if _crosses_hashtag(flags, start, match.start):
                return
            if sense is None:
                is_linked = not (self._lists_links and self._is_near_only)
            elif sense.entry.kind == NEGATOR:
                # Such a word stands anywhere from the negator to the end: "couldn't love you more".
                adds_force = not sense.unless.isdisjoint(words[index:last])
                if (is_linked or sense.entry.far) and not adds_force and start >= taken:
                    match.negators = ((start, index), *match.negators)
                return
            elif sense.entry.kind in _SCOPE_ENDS and self._is_near_only:
                return
            distance += index - start
            index = start

    def _join(
        self, left: Match, right: Match, first: int, taken: int, words: list[str], flags: list[int]
    ) -> None:
        """Attach a conjunction that stands between two cues of one sentence."""
        if self._conjunctions.keys().isdisjoint(words[taken:first]) or flags[left.start] & SYMBOL:
            return
        if any(flags[index] & self._sentence_end for index in range(left.end, first)):
            return
        for index in range(first, taken, -1):
            sense, length = longest(self._conjunctions, words, index - 1, -1)
            if sense:
                break
        else:
            return
        relation = sense.entry.relation
        # "and" joins all sorts of things, so it must be next to both cues. "but" may be further.
        reach = self._reach if relation == CONTRAST or not self._is_near_only else 1
        opening = right.negators[0][0] if right.negators else first
        if max(index - length - taken, min(first, opening) - index) > reach:
            return
        right.conjunctions = ((index - length, index),)
        if relation == CONTRAST:
            left.strength = max(left.strength - CONTRAST_SHIFT, LOWEST_STRENGTH)
            right.strength += CONTRAST_SHIFT
        elif relation == ALTERNATIVE and not right.negators:
            right.negators = left.negators


def _crosses_hashtag(flags: list[int], start: int, term_start: int) -> bool:
    """Whether a modifier at `start` is in a hashtag that the term is not in: "#nofilter happy"."""
    if not flags[start] & IN_HASHTAG:
        return False
    return not all(flag & IN_HASHTAG for flag in flags[start : term_start + 1])


def _repeats_in_hashtag(earlier: Match, match: Match, flags: list[int]) -> bool:
    """Whether two cues of one emotion share a hashtag, which counts only once."""
    return earlier.entry.emotion == match.entry.emotion and all(
        flag & IN_HASHTAG for flag in flags[earlier.end - 1 : match.start + 1]
    )


def _reach_into_hashtag(match: Match, flags: list[int]) -> int:
    """A hashtag at the end of a clause is usually an aside: "I don't want to go #sad"."""
    is_inner = flags[match.start - 1] & IN_HASHTAG
    return _FURTHEST_REACH if is_inner or not flags[match.end] & (BREAK | HASHTAG) else 1
