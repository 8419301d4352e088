"""What posts are about: the targets of an emotion, and the words that mark a set of posts.

A topic is one word in all its forms, and is named as its posts spell it.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from .anonymity import is_widely_said
from .counting import Corpus
from .quotes import Sample, Sampler
from .stats import Array
from .topic_words import Token

MIN_POSTS = 3
_MAX_CANDIDATES = 60
_POSTS_FOR_NAME = 30
_MIN_SHARE_WITH_NAME = 0.45
_MAX_CHARACTERS_READ = 5000
_MAX_ACRONYM = 4
_NOUNS, _BEFORE_NOUNS = "N^SZ#", "N^A"
# A verb as rare as "flooded" names an event as well as a noun does.
_MAX_SHARE_OF_VERB = 2e-4
# The log-likelihood that a word's posts must add up to, lest chance pick it.
_MIN_EVIDENCE = 9


class Topic(NamedTuple):
    """A topic and its posts.

    words: those of its name, as `TopicWords` merges them. The posts all hold the first.
    """

    name: str
    words: tuple[str, ...]
    sample: Sample


class Topics:
    """Posts are given as numbers, in the order of the census.

    anonymous: name only what many separate people wrote.
    """

    def __init__(self, corpus: Corpus, sampler: Sampler, *, anonymous: bool) -> None:
        self._corpus = corpus
        self._sampler = sampler
        self._anonymous = anonymous
        self._totals = np.bincount(corpus.mentions.indices, minlength=len(corpus.words))
        self._is_hashtag = np.array([word[0] == "#" for word in corpus.words], bool)
        cues = {cue for w in corpus.wordings for cue in (w.term, w.text) if cue.isalpha()}
        self._cue_words = cues.union(*map(corpus.topic_words.distinct, cues))
        self._tagged = lru_cache(maxsize=20_000)(self._tag)

    def about(self, label: int, posts: Array, most: int) -> list[Topic]:
        """The commonest targets of an emotion or, if the model gives none, its posts' topics."""
        if self._corpus.own is None:
            return self.mentioned(posts, most)
        rows = self._corpus.targets[self._corpus.targets[:, 1] == label]
        rows = rows[np.isin(rows[:, 0], posts)]
        counts = np.bincount(rows[:, 2], minlength=len(self._totals))
        counts[self._is_hashtag | (counts < MIN_POSTS)] = 0
        return list(islice(self._named(counts, rows[:, 0], rows[:, 2]), most))

    def mentioned(self, posts: Array, most: int, *, hashtags: bool = False) -> list[Topic]:
        """What marks these posts. Cues say which emotion it was, so they are passed over."""
        rows, words = self._corpus.mentions[posts].nonzero()
        weights = self.weights(posts) * (self._is_hashtag == hashtags)
        return list(islice(self._named(weights, posts[rows], words, self._cue_words), most))

    def weights(self, posts: Array) -> Array:
        """For each word, its share of the posts times the log of how much more that is than usual.

        What is usual lies halfway between the other posts and posts on any subject. By the
        first alone, an event that is discussed all week would cancel out.
        """
        counts = np.bincount(self._corpus.mentions[posts].indices, minlength=len(self._totals))
        words = self._corpus.topic_words
        common = np.flatnonzero(counts >= MIN_POSTS)
        share = counts[common] / max(len(posts), 1)
        others = len(self._corpus.census) - len(posts)
        usual = (self._totals[common] - counts[common] + share) / (others + 1)
        if words.is_english:
            anywhere = [words.usual_share(self._corpus.words[word]) for word in common]
            usual = np.sqrt(usual * anywhere)
        surprise = np.log(share / usual)
        weights = np.zeros(len(counts))
        weights[common] = share * surprise * (counts[common] * surprise >= _MIN_EVIDENCE)
        return weights

    def _named(
        self, weights: Array, posts: Array, words: Array, skipped: Container[str] = ()
    ) -> Iterator[Topic]:
        """Topics from the weightiest down. `posts` and `words` say which post holds which word."""
        candidates = np.flatnonzero(weights > 0)
        ranked = candidates[np.argsort(-weights[candidates], kind="stable")][:_MAX_CANDIDATES]
        taken: set[str] = set()
        for number in ranked:
            word, holders = self._corpus.words[number], posts[words == number]
            if word in taken or word.lstrip("#") in skipped or not self._may_be_shown(holders):
                continue
            if found := self._name(word, holders[:_POSTS_FOR_NAME].tolist()):
                name, phrase = found
                taken.update(phrase)
                yield Topic(name, (word, *phrase), self._sampler.draw(holders))

    def _name(self, word: str, posts: list[int]) -> tuple[str, tuple[str, ...]] | None:
        """A word, with a neighbour if many of the posts have that. None if it names nothing."""
        holders: dict[tuple[str, ...], dict[int, None]] = defaultdict(dict)
        spellings: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        tags: Counter[str] = Counter()
        for post in posts:
            tokens, post_tags = self._tagged(post)
            for place in (place for place, token in enumerate(tokens) if token.word == word):
                tags[post_tags[place]] += 1
                for run in _runs_around(place, tokens, post_tags):
                    phrase = tuple(token.word for token in run)
                    holders[phrase][post] = None
                    spelling = " ".join(_unshouted(token.text) for token in run)
                    # A hashtag's words have lost their case, and a sentence's first has gained one.
                    opens = not place or tokens[place - 1].text[0] in ".!?"
                    spellings[phrase][spelling] += 1 if run[0].in_hashtag else 30 if opens else 100
        if not tags or not self._is_name(word, tags):
            return None
        least = max(MIN_POSTS, _MIN_SHARE_WITH_NAME * len(posts))
        common = [phrase for phrase, held in holders.items() if len(held) >= least]
        common = [phrase for phrase in common if self._cue_words.isdisjoint({*phrase} - {word})]
        common = [phrase for phrase in common if self._may_be_shown(np.array([*holders[phrase]]))]
        best = max(common, key=lambda phrase: (len(phrase), len(holders[phrase])), default=(word,))
        return spellings[best].most_common(1)[0][0], best

    def _is_name(self, word: str, tags: Counter[str]) -> bool:
        is_rare = self._corpus.topic_words.usual_share(word) < _MAX_SHARE_OF_VERB
        naming = sum(tags[tag] for tag in _NOUNS + "V" * is_rare)
        return word[0] == "#" or 2 * naming >= tags.total()

    def _may_be_shown(self, posts: Array) -> bool:
        return not self._anonymous or is_widely_said(self._corpus.census, posts)

    def _tag(self, post: int) -> tuple[list[Token], list[str]]:
        words = self._corpus.topic_words
        tokens = words.tokens(self._corpus.census.text(post)[:_MAX_CHARACTERS_READ])
        return tokens, words.tags([tokens])[0]


def _unshouted(word: str) -> str:
    """A short word in capitals may be an acronym."""
    return word.lower() if word.isupper() and len(word) > _MAX_ACRONYM else word


def _runs_around(place: int, tokens: list[Token], tags: list[str]) -> Iterator[list[Token]]:
    """The token at a place, and the noun phrases of two words that hold it."""
    yield tokens[place : place + 1]
    for start in range(max(0, place - 1), min(place + 1, len(tokens) - 1)):
        first, second = pair = tokens[start : start + 2]
        are_words = all(token.word and token.word[0] != "#" for token in pair)
        is_phrase = tags[start] in _BEFORE_NOUNS and tags[start + 1] in _NOUNS
        if are_words and is_phrase and first.in_hashtag == second.in_hashtag:
            yield pair


def without_repeats(topics: list[Topic]) -> list[Topic]:
    """Leave out "rain" where "heavy rain" is there too. The longer name takes the earlier place."""
    kept: list[Topic] = []
    for topic in topics:
        words = set(topic.words)
        if any(words <= set(other.words) for other in kept):
            continue
        shorter = [place for place, other in enumerate(kept) if set(other.words) < words]
        kept = [other for place, other in enumerate(kept) if place not in shorter]
        kept.insert(shorter[0] if shorter else len(kept), topic)
    return kept
