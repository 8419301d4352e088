"""Which posts are copies of earlier ones.

MinHash proposes pairs in near-linear time, and their texts then decide.
"""

from collections.abc import Sequence
from hashlib import blake2b
from itertools import pairwise
from zlib import crc32

import numpy as np

from .post_words import words_of
from .spool import Spool
from .stats import Array

# Many people write "so scared" without copying anyone.
MIN_WORDS_OF_COPY = 4
MIN_WORDS_OF_NEAR_COPY = 8
MIN_SIMILARITY = 0.7

# Two posts of the least similarity share a band with probability 1 - (1 - 0.7³)¹², or 0.99.
BANDS, _HASHES_PER_BAND = 12, 3

FINGERPRINT = np.dtype([("key", "u8"), ("words", "u4"), ("bands", "u4", BANDS)])


def stable_hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())


def fingerprints(texts: Sequence[str], emotions: Sequence[Sequence[str]]) -> Array:
    """Texts with the same words share a key. Like texts with the same emotions share a band."""
    posts = [words_of(text) for text in texts]
    prints = np.zeros(len(posts), FINGERPRINT)
    prints["key"] = [stable_hash(" ".join(words)) for words in posts]
    prints["words"] = [len(words) for words in posts]
    long = [number for number, words in enumerate(posts) if len(words) >= MIN_WORDS_OF_NEAR_COPY]
    if long:
        salts = [stable_hash(",".join(sorted(emotions[number]))) for number in long]
        prints["bands"][long] = _bands([posts[number] for number in long], np.array(salts, "u8"))
    return prints


def _bands(posts: list[list[str]], salts: Array) -> Array:
    words = np.array([crc32(word.encode(errors="replace")) for p in posts for word in p], "u8")
    ends = np.cumsum([len(post) for post in posts])
    pairs = words << np.uint64(32) | np.roll(words, -1)
    pairs[ends - 1] = pairs[ends - 2]  # a post's last word starts no pair
    starts = np.r_[0, ends[:-1]]
    bands = np.empty((len(posts), BANDS), "u4")
    for band in range(BANDS):
        digest = salts
        for _ in range(_HASHES_PER_BAND):
            pairs = _mixed(pairs)
            digest = _mixed(digest ^ np.minimum.reduceat(pairs, starts))
        bands[:, band] = digest >> np.uint64(32)
    return bands


def _mixed(values: Array) -> Array:
    values = (values ^ values >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15)
    return values ^ values >> np.uint64(29)


def originals(prints: Array, times: Array, is_repost: Array, ids: Array, texts: Spool) -> Array:
    """The numbers of the posts that copy no earlier one. `ids` are hashes of the posts' own IDs."""
    order = np.lexsort((is_repost, times))
    keys = prints["key"][order]
    may_be_own = (prints["words"][order] < MIN_WORDS_OF_COPY) & ~is_repost[order]
    kept = order[_is_first(keys) | (may_be_own & _is_first(keys ^ ids[order]))]
    long = kept[prints["words"][kept] >= MIN_WORDS_OF_NEAR_COPY]
    return np.setdiff1d(kept, _near_copies(long, prints["bands"], texts))


def _first_with_same(values: Array) -> Array:
    _, firsts, kinds = np.unique(values, return_index=True, return_inverse=True)
    return firsts[kinds]


def _is_first(values: Array) -> Array:
    return _first_with_same(values) == np.arange(len(values))


def _near_copies(posts: Array, bands: Array, texts: Spool) -> Array:
    """`posts` are in order of time. Each is compared with the earliest in each of its bands."""
    is_copy = np.zeros(len(bands), bool)
    for band in bands.T:
        earliest = posts[_first_with_same(band[posts])]
        undecided = (earliest != posts) & ~is_copy[posts]
        for post, earlier in zip(posts[undecided], earliest[undecided], strict=True):
            is_copy[post] = _similarity(texts[post], texts[earlier]) >= MIN_SIMILARITY
    return np.flatnonzero(is_copy)


def _similarity(first: str, second: str) -> float:
    ours, theirs = set(pairwise(words_of(first))), set(pairwise(words_of(second)))
    return len(ours & theirs) / len(ours | theirs)
