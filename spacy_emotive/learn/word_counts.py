"""Counts the words of posts, for splitting hashtags and for undoing stretched spellings."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from spacy_emotive.text.hashtag_splitter import STRETCH, split_at_hints

MIN_POSTS = 6
MAX_LETTERS = 20
# The share of the uses of a phrase in which people leave out the space ("loveyou").
GLUED_SHARE = 0.03
# "soo" is a stretched spelling because "sooo" is about as common; "tooo" is far rarer than "too".
STRETCHED_SHARE = 0.15

_ADDRESS_OR_ENTITY = re.compile(
    r"(?:https?:|www\.|@)\S*|(?<!\S)\S*\.(?:com?|ly|org|net)\b\S*|&\w+;"
)
_HASHTAG = re.compile(r"#(\w+)")
_WORD = re.compile(r"\b[^\W\d_]+\b")
_APOSTROPHE = re.compile("['’]")
_DOUBLE = re.compile(r"(.)\1")


def count_words(texts: Iterable[str], min_posts: int = MIN_POSTS) -> dict[str, int]:
    """Return the number of posts that hold each word, without rare, glued or stretched ones."""
    counts: Counter[str] = Counter()
    pair_counts: Counter[str] = Counter()
    for text in texts:
        words = _words(text)
        counts.update(set(words))
        pair_counts.update(set(map(" ".join, pairwise(words))))
    stretched = _stretched_spellings(counts)
    kept = {}
    for word, count in counts.items():
        if count >= min_posts and len(word) <= MAX_LETTERS and word not in stretched:
            spaced = sum(pair_counts[f"{word[:cut]} {word[cut:]}"] for cut in range(1, len(word)))
            if (own_count := count - round(GLUED_SHARE * spaced)) >= min_posts:
                kept[word] = own_count
    return kept


def _words(text: str) -> list[str]:
    """Return a post's words as a hashtag would spell them: "don't" is "dont"."""
    text = _HASHTAG.sub(_marked_words, _ADDRESS_OR_ENTITY.sub(" ", text))
    return _WORD.findall(_APOSTROPHE.sub("", text).lower())


def _marked_words(hashtag: re.Match[str]) -> str:
    """Keep a hashtag only if its writer showed where the words are."""
    pieces = split_at_hints(hashtag[1])
    is_marked = len(pieces) > 1 and all(piece.istitle() for piece in pieces)
    return f" {' '.join(pieces)} " if is_marked else " "


def _stretched_spellings(counts: Counter[str]) -> set[str]:
    stretched = set(filter(STRETCH.search, counts))
    longer: Counter[str] = Counter()
    for word in stretched:
        longer[STRETCH.sub(r"\1\1", word)] += counts[word]
    for word, count in longer.items():
        shorter = (
            word[: pair.start()] + word[pair.start() + 1 :] for pair in _DOUBLE.finditer(word)
        )
        if count >= STRETCHED_SHARE * counts[word] and any(
            counts[w] > counts[word] for w in shorter
        ):
            stretched.add(word)
    return stretched
