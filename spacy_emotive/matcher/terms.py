"""Finds terms and blockers by longest match."""

from collections.abc import Sequence

from spacy_emotive.ontology.entries import (
    ARK_TAGS,
    BLOCKER,
    GAP,
    HASHTAG_WORD,
    MATCHED_KINDS,
    MODIFIER_KINDS,
    Entry,
)
from spacy_emotive.ontology.lexicon import Lexicon
from spacy_emotive.text.pos.tagger import load_tagger
from spacy_emotive.text.stream import WordStream
from spacy_emotive.text.words import BREAK, CAPITALS, HASHTAG, IN_HASHTAG, TITLE_CASE, hashtag_end

from .grammar import Grammar
from .match import Match, WordSpan
from .openings import Openings
from .trie import SENSES, Node, Sense, build_trie, comes_after, longest

# Where a phrase ends, its senses, and the intensifiers passed over inside it.
Candidate = tuple[int, Sequence[Sense], tuple[WordSpan, ...]]

_MAX_INNER_INTENSIFIERS = 2
_MAX_MODIFIERS_SKIPPED = 4
_TAGGER_REACH = 3
_HEADLINE_REACH = 6

_PART_OF_NAME = Entry(BLOCKER, "a name")


class TermFinder:
    """`keys` numbers the lexicon's words, as the streams to be searched do."""

    def __init__(
        self, lexicon: Lexicon, keys: dict[str, int], grammar: Grammar, use_pos: bool
    ) -> None:
        self._grammar = grammar
        self._use_pos = use_pos
        self._trie = build_trie(lexicon.of_kinds(*MATCHED_KINDS))
        self._openings = Openings(self._trie, grammar.inside, keys)
        self._beside_in_hashtag = {word for word, node in self._trie.items() if SENSES in node}
        self._vouching_in_hashtag: set[str] = set()
        for entry, forms in lexicon.of_kinds(HASHTAG_WORD, *MODIFIER_KINDS):
            if entry.kind == HASHTAG_WORD and entry.far:
                self._vouching_in_hashtag.update(forms.listed)
            self._beside_in_hashtag.update(phrase.split(" ")[0] for phrase in forms.listed)

    def find(self, stream: WordStream, words: list[str], flags: list[int]) -> list[Match]:
        """The matches of a stream, in order and without overlap."""
        trie, matches, done = self._trie, [], 0
        candidates: list[Candidate]
        for start, is_phrase in zip(*self._openings.find(stream.keys), strict=True):
            if start < done:
                continue
            node = trie[words[start]]
            if is_phrase:
                candidates = []
                self._walk(node, words, flags, start + 1, (), candidates)
                if len(candidates) > 1:
                    candidates.sort(key=_longest_first)
            else:
                candidates = [(start + 1, node[SENSES], ())]
            for end, senses, inner in candidates:
                for entry, follows, _ in senses:
                    if follows and not self._follows(entry, follows, words, flags, start):
                        continue
                    if entry.parts_of_speech and not self._has_pos(entry, stream, start):
                        continue
                    break
                else:
                    continue
                if flags[start] & (HASHTAG | IN_HASHTAG | TITLE_CASE):
                    counted, end = self._in_context(entry, words, flags, start, end)
                    if counted is None:
                        break
                    entry = counted
                matches.append(Match(entry, start, end, inner))
                done = end
                break
        return matches

    def _walk(
        self,
        node: Node,
        words: list[str],
        flags: list[int],
        index: int,
        inner: tuple[WordSpan, ...],
        found: list[Candidate],
    ) -> None:
        """Add every phrase that goes on from `node` at `index` to `found`."""
        while True:
            if SENSES in node and not (inner and inner[-1][1] == index):
                found.append((index, node[SENSES], inner))
            word = words[index]
            if GAP in node and not flags[index] & (BREAK | HASHTAG):
                self._walk(node[GAP], words, flags, index + 1, inner, found)
            if word in node:
                node = node[word]
                index += 1
            elif word in self._grammar.inside and len(inner) < _MAX_INNER_INTENSIFIERS:
                sense, length = longest(self._grammar.inside, words, index, 1)
                if sense is None:
                    return
                inner += ((index, index + length),)
                index += length
            else:
                return

    def _follows(
        self, entry: Entry, phrases: frozenset[str], words: list[str], flags: list[int], index: int
    ) -> bool:
        """A term looks past its modifiers. A blocker doesn't: "I'm so afraid" is no formula."""
        for _ in range(_MAX_MODIFIERS_SKIPPED):
            if flags[index - 1] & HASHTAG:
                index -= 1
            if comes_after(phrases, words, index):
                return True
            if not (entry.emotion and (length := self._grammar.length_before(words, index))):
                break
            index -= length
        return False

    def _has_pos(self, entry: Entry, stream: WordStream, index: int) -> bool:
        if not self._use_pos:
            return True
        tag = load_tagger().tag_at(*stream.tokens_around(index, _TAGGER_REACH))
        return any(ARK_TAGS[name] == tag for name in entry.parts_of_speech)

    def _in_context(
        self, entry: Entry, words: list[str], flags: list[int], start: int, end: int
    ) -> tuple[Entry | None, int]:
        """What a term counts as in a hashtag or in title case, where it is often part of a name."""
        if flags[start] & HASHTAG:
            end = hashtag_end(flags, end)
        elif entry.custom or not entry.emotion:
            pass
        elif not flags[start] & IN_HASHTAG:
            is_name = _is_name(flags, start, end, words[start] in self._grammar.names)
            if is_name and not self._grammar.length_before(words, start):
                return _PART_OF_NAME, end
        elif words[start - 1] not in self._vouching_in_hashtag:
            beside = self._beside_in_hashtag
            if flags[end] & IN_HASHTAG and words[end] not in beside and end - start == 1:
                return None, end
            # A compound is usually a kind of its last word (#examstress), but not always.
            if flags[start - 1] & IN_HASHTAG and words[start - 1] not in beside:
                return (None if entry.optional else entry._replace(optional=True)), end
        return entry, end


def _longest_first(candidate: Candidate) -> tuple[int, bool]:
    return -candidate[0], not candidate[1][0].entry.custom


def _is_name(flags: list[int], start: int, end: int, is_known_name: bool) -> bool:
    """Whether a term in title case is a name.

    A known name, such as Joy, is one unless it stands alone. Any other term is one if it is
    within a sentence, beside another word in title case, and in no headline.
    """
    if is_known_name and end == start + 1:
        return not (flags[start - 1] & BREAK and flags[end] & (BREAK | HASHTAG))
    if flags[start - 1] & BREAK:
        return False
    after_name = flags[start - 1] & TITLE_CASE and not flags[start - 2] & BREAK
    if not (after_name or flags[end] & TITLE_CASE):
        return False
    lower_case = 0
    for index, step in ((start - 1, -1), (end, 1)):
        for place in range(index, index + step * _HEADLINE_REACH, step):
            if flags[place] & (BREAK | HASHTAG):
                break
            lower_case += not flags[place] & (TITLE_CASE | CAPITALS)
    return lower_case >= 3
