"""Splits the body of a hashtag into its most probable words."""

import re
from collections.abc import Iterable
from itertools import accumulate, pairwise
from math import inf, log

from .contractions import APOSTROPHES
from .word_counts import JOINER, prefixes_of, read_word_counts

# Costs are negative log probabilities.
WORD_COST = 2.0
UNKNOWN_WORD_COST = 6.0
UNKNOWN_LETTER_COST = 2.9
# A short unknown hashtag is more often a name or an acronym than two rare words.
NAME_LETTER_COST = 2.6
MAX_NAME_LETTERS = 8
HINT_BONUS = 4.0
STRETCH_COST = 3.0
EXTRA_WORD_COUNT = 30
# No word is looked for from a place within another, unless reaching it is this much cheaper.
BEAM = 1.0

# Rare words are often a known one and an affix. Cut off, "un" would turn #unamused into amusement.
_PREFIXES = frozenset({"un", "re"})
_SUFFIXES = frozenset({"s", "es", "ed", "er", "ers", "ing", "ish", "ize", "ly", "ness"})
_ONE_LETTER_WORDS = "aiu"

STRETCH = re.compile(r"(.)\1\1+")
_HINTED_PIECE = re.compile(
    r"(?:(?<![^\W_])[a-z]|(?<![A-Z])[A-Z])\d+"  # t20, E3
    r"|\d+(?:(?<=1)st|(?<=2)nd|(?<=3)rd|th(?![aeiu])|(?<=0)s(?![a-z]))?"  # 2012, 4th, 90s
    r"|[A-Z]+s?(?![^\W\d_A-Z])"  # "TV" in "TVShows", DVDs
    r"|[A-Z]?[^\W\d_A-Z]+"
)
_APOSTROPHE = re.compile(f"[{APOSTROPHES}]")


def split_at_hints(body: str) -> list[str]:
    """Cut where the writer marked a boundary with a capital, a digit or an underscore."""
    return _HINTED_PIECE.findall(body)


def without_apostrophes(text: str) -> str:
    """Spell contractions as hashtags do: "dont"."""
    return _APOSTROPHE.sub("", text)


class HashtagSplitter:
    """A unigram model of the words and set phrases of tweets, searched by dynamic programming.

    extra_words: words to know however rare they are, such as those of an ontology.

    `words` maps each known lower-case word to its count, so higher means more frequent.
    """

    def __init__(self, extra_words: Iterable[str] = ()) -> None:
        counts = read_word_counts()
        base_cost = WORD_COST + log(sum(n * len(words) for n, words in counts.words.items()))
        self.words: dict[str, int] = {}
        # Prefixes are listed at an infinite cost, so that a miss ends the search for longer words.
        self._costs = dict.fromkeys(counts.prefixes, inf)
        self._phrase_cuts: dict[str, int] = {}
        for count, words in counts.words.items():
            self.words.update(dict.fromkeys(words, count))
            self._costs.update(dict.fromkeys(words, base_cost - log(count)))
        for count, phrases in counts.phrases.items():
            cuts = {phrase.replace(JOINER, ""): phrase.index(JOINER) for phrase in phrases}
            self._phrase_cuts.update(cuts)
            self._costs.update(dict.fromkeys(cuts, base_cost - log(count)))

        rare = {w for w in map(str.lower, extra_words) if self.words.get(w, 0) < EXTRA_WORD_COUNT}
        self._costs.update(dict.fromkeys(prefixes_of(rare).difference(self._costs), inf))
        self._costs.update(dict.fromkeys(rare, base_cost - log(EXTRA_WORD_COUNT)))
        self.words.update(dict.fromkeys(rare, EXTRA_WORD_COUNT))
        for word in rare:
            self._phrase_cuts.pop(word, None)

    def split(self, body: str) -> list[str]:
        """The lower-case words of a hashtag, given without its "#"."""
        if not body.isalpha():
            body = without_apostrophes(body)
        lower = body.lower()
        if body[1:] == lower[1:] and body.isalpha():
            return self._split_piece(lower)
        pieces = " ".join(split_at_hints(body)).lower().split()
        if lower in self.words:
            # "YouTube" is one word in spite of its capitals, and "ILoveYou" is three.
            apart = sum(self._costs.get(piece, inf) - HINT_BONUS for piece in pieces) + HINT_BONUS
            if self._costs[lower] <= apart:
                return [lower]
        return [word for piece in pieces for word in self._split_piece(piece)]

    def _split_piece(self, piece: str) -> list[str]:
        if piece in self.words or not piece.isalpha():
            return [piece]
        cuts = self._cut_stretched(piece) if STRETCH.search(piece) else self._cut(piece)[1]
        starts = [0]
        for start, end in pairwise(cuts[1:]):
            word = piece[start:end]
            # The doubled last letter of "happyy" belongs to it, as an affix does.
            is_bound = word in _SUFFIXES or (
                word == piece[start - 1] and word not in _ONE_LETTER_WORDS
            )
            if not is_bound and (
                start - starts[-1] > 2 or piece[starts[-1] : start] not in _PREFIXES
            ):
                starts.append(start)
        return [piece[start:end] for start, end in pairwise([*starts, len(piece)])]

    def _cut(self, text: str) -> tuple[float, list[int]]:
        """The cost and the word boundaries, ends included, of the cheapest reading."""
        look_up = self._costs.get
        size = len(text)
        best = [0.0] + [inf] * size
        previous = [0] * (size + 1)
        if size <= MAX_NAME_LETTERS:
            best[size] = UNKNOWN_WORD_COST + NAME_LETTER_COST * size
        unknown_cost, unknown_start = inf, 0
        # The furthest that a known word has reached, and at what cost.
        furthest, furthest_cost = 0, inf
        for start in range(size):
            so_far = best[start]
            if so_far + UNKNOWN_WORD_COST < unknown_cost:
                unknown_cost, unknown_start = so_far + UNKNOWN_WORD_COST, start
            unknown_cost += UNKNOWN_LETTER_COST
            end = start + 1
            if unknown_cost < best[end]:
                best[end], previous[end] = unknown_cost, unknown_start
            if start < furthest and so_far > furthest_cost - BEAM:
                continue
            while end <= size and (cost := look_up(text[start:end])):
                if so_far + cost < best[end]:
                    best[end], previous[end] = so_far + cost, start
                    if end >= furthest:
                        furthest, furthest_cost = end, so_far + cost
                end += 1
        cuts = [size]
        while end := cuts[-1]:
            start = previous[end]
            if inner := self._phrase_cuts.get(text[start:end]):
                cuts.append(start + inner)
            cuts.append(start)
        return best[size], cuts[::-1]

    def _cut_stretched(self, text: str) -> list[int]:
        """Read runs of a letter as typed ("stilllove"), as two letters and as one."""
        readings = [self._cut(text)]
        for kept in (2, 1):
            widths = [1] * len(text)
            for run in STRETCH.finditer(text):
                # The first letter stands for those dropped, so the last can start the next word.
                dropped = len(run[0]) - kept
                widths[run.start() : run.start() + dropped + 1] = [dropped + 1] + [0] * dropped
            offsets = [0, *accumulate(filter(None, widths))]
            cost, cuts = self._cut("".join(text[offset] for offset in offsets[:-1]))
            readings.append((cost + STRETCH_COST, [offsets[cut] for cut in cuts]))
        return min(readings)[1]
