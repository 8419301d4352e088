"""Which posts are copies of earlier ones.

Many people write "I am so disgusted" without copying anyone. So the same words make a copy only
if the record shows it, or if they are too unlikely for two people to have hit on them.
For reworded copies, MinHash proposes pairs in near-linear time, and their texts then decide.
"""

from collections.abc import Sequence
from functools import cache
from hashlib import blake2b
from itertools import pairwise
from math import log2
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from spacy_emotive.analyzer import Analyzer
from spacy_emotive.text.word_counts import read_word_counts

from .post_words import words_of
from .spool import Spool

Array = NDArray[Any]

# About nine everyday words, or seven rare ones.
MIN_BITS_OF_COPY = 80
MIN_WORDS_OF_NEAR_COPY = 8
MIN_SIMILARITY = 0.7
# A word that the counts lack, such as an emoji or a hashtag, may be common in these posts.
_MAX_BITS_OF_WORD = 13
_DAY = 86_400

# Two posts of the least similarity share a band with probability 1 - (1 - 0.7³)¹², or 0.99.
BANDS, _HASHES_PER_BAND = 12, 3

FINGERPRINT = np.dtype(
    [("key", "u8"), ("is_unlikely", "?"), ("is_long", "?"), ("bands", "u4", BANDS)]
)
# `id` and `author` are hashes. `author` is 0, and `time` NaN, where the record has none.
RECORD = np.dtype([("time", "f8"), ("id", "u8"), ("author", "u8"), ("is_repost", "?")])


def stable_hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())


def fingerprints(texts: Sequence[str]) -> Array:
    """Texts with the same words share a key, and long ones that are alike share a band."""
    posts = [words_of(text) for text in texts]
    prints = np.zeros(len(posts), FINGERPRINT)
    prints["key"] = [stable_hash(" ".join(words)) for words in posts]
    prints["is_unlikely"] = list(map(_is_unlikely, posts))
    prints["is_long"] = [len(words) >= MIN_WORDS_OF_NEAR_COPY for words in posts]
    if long := np.flatnonzero(prints["is_long"]).tolist():
        prints["bands"][long] = _bands([posts[number] for number in long])
    return prints


def _is_unlikely(words: list[str]) -> bool:
    bits = _bits_of_words()
    return sum([bits.get(word, _MAX_BITS_OF_WORD) for word in set(words)]) >= MIN_BITS_OF_COPY


@cache
def _bits_of_words() -> dict[str, float]:
    """How surprising each common word is, by the share of the counted words that it makes up."""
    groups = read_word_counts().words.items()
    total = sum(posts * len(words) for posts, words in groups)
    by_bits = ((log2(total / posts), words) for posts, words in groups)
    return {word: bits for bits, words in by_bits if bits < _MAX_BITS_OF_WORD for word in words}


def _bands(posts: list[list[str]]) -> Array:
    words = np.array([crc32(word.encode(errors="replace")) for p in posts for word in p], "u8")
    ends = np.cumsum([len(post) for post in posts])
    pairs = words << np.uint64(32) | np.roll(words, -1)
    pairs[ends - 1] = pairs[ends - 2]  # a post's last word starts no pair
    starts = np.r_[0, ends[:-1]]
    bands = np.empty((len(posts), BANDS), "u4")
    for band in range(BANDS):
        digest = np.zeros(len(posts), "u8")
        for _ in range(_HASHES_PER_BAND):
            pairs = _mixed(pairs)
            digest = _mixed(digest ^ np.minimum.reduceat(pairs, starts))
        bands[:, band] = digest >> np.uint64(32)
    return bands


def _mixed(values: Array) -> Array:
    values = (values ^ values >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15)
    return values ^ values >> np.uint64(29)


def originals(prints: Array, records: Array, texts: Spool) -> Array:
    """The numbers of the posts that copy no earlier one."""
    order = np.lexsort((records["is_repost"], records["time"]))
    keys, records = prints["key"][order], records[order]
    may_be_own = ~prints["is_unlikely"][order] & ~records["is_repost"]
    may_be_own &= _is_first(keys ^ records["id"])
    days = _mixed((records["time"] // _DAY).view("u8"))
    has_author_and_day = (records["author"] > 0) & ~np.isnan(records["time"])
    may_be_own &= ~has_author_and_day | _is_first(keys ^ records["author"] ^ days)
    kept = order[_is_first(keys) | may_be_own]
    long = kept[prints["is_long"][kept] & prints["is_unlikely"][kept]]
    return np.setdiff1d(kept, _near_copies(long, prints["bands"], texts))


def _first_with_same(values: Array) -> Array:
    _, firsts, kinds = np.unique(values, return_index=True, return_inverse=True)
    return firsts[kinds]


def _is_first(values: Array) -> Array:
    return _first_with_same(values) == np.arange(len(values))


def _near_copies(posts: Array, bands: Array, texts: Spool) -> Array:
    """`posts` are in order of time. Each is compared with the earliest in each of its bands."""
    shares_band = np.zeros(len(posts), bool)
    for band in bands.T:
        earliest = _first_with_same(band[posts])
        shares_band |= np.bincount(earliest, minlength=len(posts))[earliest] > 1
    posts = posts[shares_band]
    stated = _stated_emotions(posts, texts)
    is_copy = np.zeros(len(bands), bool)
    for band in bands.T:
        earliest = posts[_first_with_same(band[posts] ^ stated)]
        undecided = (earliest != posts) & ~is_copy[posts]
        for post, earlier in zip(posts[undecided], earliest[undecided], strict=True):
            is_copy[post] = similarity(texts[post], texts[earlier]) >= MIN_SIMILARITY
    return np.flatnonzero(is_copy)


def _stated_emotions(posts: Array, texts: Spool) -> Array:
    """A hash of the emotions that each post's terms name: "happy" for "scared" makes a new post.

    The terms are always the bundled ones, whatever model the user chose.
    """
    if not len(posts):
        return np.zeros(0, "u8")
    analyses = Analyzer(fast=True, detectors=["ontology"]).pipe(texts[post] for post in posts)
    stated = ({cue.emotion for cue in analysis.cues if not cue.negated} for analysis in analyses)
    return np.fromiter((stable_hash(",".join(sorted(names))) for names in stated), "u8")


def similarity(first: str, second: str) -> float:
    """The share of their word pairs that both texts have."""
    ours, theirs = set(pairwise(words_of(first))), set(pairwise(words_of(second)))
    return len(ours & theirs) / (len(ours | theirs) or 1)
