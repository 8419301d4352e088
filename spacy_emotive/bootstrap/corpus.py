"""Posts as one sparse matrix, which every round reads."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from spacy_emotive.posts import Post
from spacy_emotive.text.words import is_hashtag

from .filters import PostFilter
from .presets import Settings

BATCH_POSTS = 4096


class Encoder(Protocol):
    vocabulary: dict[str, int]

    def encode(self, texts: Sequence[str]) -> tuple[NDArray[np.integer], NDArray[np.integer]]:
        """The post and the column of every word in a batch."""


@dataclass
class Corpus:
    """The posts that passed the filters.

    matrix: 1 where a post holds a word. The posts with a hashtag come first, then the random ones.
    pool_size: the number of the former.
    left_out, promoted: see `PostFilter`.
    """

    matrix: sparse.csr_array
    vocabulary: dict[str, int]
    pool_size: int
    left_out: Counter[str]
    promoted: Counter[str]

    @cached_property
    def hashtags(self) -> list[str]:
        return [word for word in self.vocabulary if is_hashtag(word)]

    @cached_property
    def hashtag_numbers(self) -> dict[str, int]:
        return {hashtag: number for number, hashtag in enumerate(self.hashtags)}

    @cached_property
    def hashtag_columns(self) -> NDArray[np.intp]:
        return np.array([self.vocabulary[hashtag] for hashtag in self.hashtags], np.intp)

    @cached_property
    def tagged(self) -> sparse.csr_array:
        """The matrix by post and hashtag."""
        return self.matrix[:, self.hashtag_columns]

    @cached_property
    def in_pool(self) -> NDArray[np.bool_]:
        return np.arange(self.matrix.shape[0]) < self.pool_size

    def digest(self) -> str:
        digest = hashlib.sha256(" ".join(self.vocabulary).encode(errors="replace"))
        digest.update(self.matrix.indptr)
        digest.update(self.matrix.indices)
        return digest.hexdigest()


def read_corpus(posts: Iterable[Post], encoder: Encoder, settings: Settings) -> Corpus:
    wanted = PostFilter(settings)
    blocks = list(_blocks(wanted.with_hashtags(posts), encoder))
    pool_size = sum(block.shape[0] for block in blocks)
    blocks += _blocks(wanted.random_sample(), encoder)
    width = len(encoder.vocabulary)
    for block in blocks:
        block.resize(block.shape[0], width)
    matrix = sparse.vstack(blocks, "csr") if blocks else sparse.csr_array((0, width))
    return Corpus(matrix, dict(encoder.vocabulary), pool_size, wanted.left_out, wanted.promoted)


def _blocks(texts: Iterator[str], encoder: Encoder) -> Iterator[sparse.csr_array]:
    while batch := list(islice(texts, BATCH_POSTS)):
        posts, columns = (part.astype(np.int32) for part in encoder.encode(batch))
        shape = (len(batch), len(encoder.vocabulary))
        held = sparse.csr_array((np.ones(len(posts), bool), (posts, columns)), shape)
        yield held.astype(np.float32)
