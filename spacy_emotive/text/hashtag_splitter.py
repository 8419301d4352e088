"""Splits the body of a hashtag into its most probable words."""

import re
from collections.abc import Iterable
from itertools import accumulate, pairwise
from math import inf, log

from spacy_emotive.text.word_counts import read_word_counts

# Costs are negative log probabilities.
UNKNOWN_WORD_COST = 5.0
UNKNOWN_LETTER_COST = 2.9
CUT_COST = 2.0
STRETCH_COST = 3.0
EXTRA_WORD_COUNT = 30

STRETCH = re.compile(r"(.)\1\1+")
_HINTED_PIECE = re.compile(
    r"\d+(?:(?:st|nd|rd|th|s)(?![a-z]))?"  # 2012, 4th, 90s
    r"|[A-Z]+s?(?![^\W\d_A-Z])"  # "TV" in "TVShows", "DVDs"
    r"|[A-Z]?[^\W\d_A-Z]+"
)


def split_at_hints(body: str) -> list[str]:
    """Cut where the writer marked a boundary with a capital, a digit or an underscore."""
    return _HINTED_PIECE.findall(body)


class HashtagSplitter:
    """A unigram model of tweets' words, searched by dynamic programming.

    extra_words: Words to know however rare they are, such as those of an ontology.

    `words` maps each known lower-case word to its count, so higher means more frequent.
    """

    def __init__(self, extra_words: Iterable[str] = ()) -> None:
        groups = read_word_counts()
        log_total = log(sum(count * len(words) for count, words in groups.items()))
        self.words: dict[str, int] = {}
        for count, words in groups.items():
            self.words.update(dict.fromkeys(words, count))
        for word in map(str.lower, extra_words):
            self.words[word] = max(self.words.get(word, 0), EXTRA_WORD_COUNT)
        costs = {count: log_total - log(count) + CUT_COST for count in {*groups, EXTRA_WORD_COUNT}}
        self._costs = dict(
            zip(self.words, map(costs.__getitem__, self.words.values()), strict=True)
        )
        # Every other prefix of a word is listed too, so that a miss ends the search for longer ones.
        prefixes: Iterable[str] = self.words
        while prefixes := {prefix[:-1] for prefix in prefixes}.difference(self._costs):
            self._costs.update(dict.fromkeys(prefixes, inf))

    def split(self, body: str) -> list[str]:
        """Return the lower-case words of a hashtag, given without its "#"."""
        lower = body.lower()
        if lower in self.words:
            return [lower]
        words = []
        for piece in map(str.lower, split_at_hints(body)):
            if piece in self.words or piece[0].isdigit():
                words.append(piece)
            else:
                cuts = self._cut_stretched(piece) if STRETCH.search(piece) else self._cut(piece)[1]
                words += [piece[start:end] for start, end in pairwise(cuts)]
        return words

    def _cut(self, text: str) -> tuple[float, list[int]]:
        """Return the cost and the word boundaries, ends included, of the cheapest reading."""
        look_up = self._costs.get
        size = len(text)
        best = [0.0] + [inf] * size
        previous = [0] * (size + 1)
        unknown_cost, unknown_start = inf, 0
        for start in range(size):
            so_far = best[start]
            if so_far + UNKNOWN_WORD_COST < unknown_cost:
                unknown_cost, unknown_start = so_far + UNKNOWN_WORD_COST, start
            unknown_cost += UNKNOWN_LETTER_COST
            end = start + 1
            if unknown_cost < best[end]:
                best[end], previous[end] = unknown_cost, unknown_start
            while end <= size and (cost := look_up(text[start:end])):
                if so_far + cost < best[end]:
                    best[end], previous[end] = so_far + cost, start
                end += 1
        cuts = [size]
        while cuts[-1]:
            cuts.append(previous[cuts[-1]])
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
