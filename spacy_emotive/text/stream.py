"""Turns a batch of texts into one stream of words, as arrays.

All that depends on a chunk alone (its tokens, their normal forms, a hashtag's split, their ids) is
worked out once and kept as packed bytes. A batch is then those bytes joined.
"""

import struct
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .cache import BoundedCache
from .hashtag_splitter import HashtagSplitter
from .normal import plain_letters
from .tokenizer import Tokenizer
from .words import HASHTAG, IN_HASHTAG, TEXT_END, WordReader, silence_hyphens

# A record is: characters covered, key, row, flags. Only a token's first word covers its characters.
_pack = struct.Struct("=4i").pack
_SILENT = -1
_SPACE = _pack(1, 0, 0, _SILENT)
# Ids below FIRST_ROW are reserved: 0 for an unknown word, and 1 for the edge of a text.
FIRST_ROW = 2
_TEXT_END = _pack(0, 0, 1, TEXT_END)

WordIds = Callable[[str], tuple[int, int]]


@dataclass(slots=True)
class WordStream:
    """The words of a batch, with a TEXT_END word before each text and after the last.

    `keys` and `rows` are the two ids that the reader's owner gave to each word. `starts` and
    `ends` count characters from the start of the batch. Words that come from one token, a
    contraction or a hashtag, all have that token's offsets.
    """

    texts: Sequence[str]
    keys: NDArray[np.int32]
    rows: NDArray[np.int32]
    flags: NDArray[np.int32]
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    text_edges: NDArray[np.intp]

    def tokens_around(self, index: int, reach: int) -> tuple[list[str], int]:
        """The tokens as typed within `reach` words of one word, and that word's place in them."""
        number = bisect_right(self.text_edges, index) - 1
        before, after = self.text_edges[number : number + 2].tolist()
        window = slice(max(before + 1, index - reach), min(after, index + reach + 1))
        origin, text = self.ends.item(before), self.texts[number]
        spans = dict(zip(self.starts[window].tolist(), self.ends[window].tolist(), strict=True))
        tokens = [text[start - origin : end - origin] for start, end in spans.items()]
        return tokens, list(spans).index(self.starts.item(index))


class StreamReader:
    """Reads texts as a WordStream.

    word_ids: gives a normal word's key and row, which must never change.
    known_words: spellings to prefer when stretching is undone and hashtags are split.
    emoticons: strings to keep whole.
    """

    def __init__(
        self, word_ids: WordIds, known_words: Iterable[str] = (), emoticons: Sequence[str] = ()
    ) -> None:
        preferred = frozenset(known_words)
        splitter = HashtagSplitter(filter(str.isalpha, preferred))
        self._word_ids = word_ids
        self._pieces = Tokenizer(emoticons).pieces
        self._split_hashtag = splitter.split
        self._read_token = WordReader(preferred, splitter.words, emoticons).read
        self._chunk_record = BoundedCache(self._encode_chunk).__getitem__
        self._hashtag_word_record = BoundedCache(
            self._encode_hashtag_word, max_bytes=4_000_000
        ).__getitem__

    def read(self, texts: Sequence[str]) -> WordStream:
        record, join = self._chunk_record, _SPACE.join
        packed = [join(map(record, text.split(" "))) for text in texts]
        records = np.frombuffer(_TEXT_END.join([b"", *packed, b""]), np.int32).reshape(-1, 4)
        spoken = (records[:, 3] != _SILENT).nonzero()[0]
        ends = records[:, 0].cumsum(dtype=np.int64).take(spoken)
        widths, keys, rows, flags = records.take(spoken, axis=0).T
        starts = np.maximum.accumulate((ends - widths) * (widths > 0))
        return WordStream(texts, keys, rows, flags, starts, ends, (flags == TEXT_END).nonzero()[0])

    def _encode_chunk(self, chunk: str) -> bytes:
        pieces = self._pieces(chunk)
        if len(pieces) != 1:
            if "-" in pieces:
                silence_hyphens(pieces)
            return b"".join(map(self._chunk_record, pieces))
        packed, width = b"", len(chunk)
        for word, flags in self._read_token(chunk):
            key, row = self._word_ids(word)
            packed += _pack(width, key, row, flags)
            width = 0
            if flags == HASHTAG:
                body = plain_letters(chunk)[1:].replace("'", "")
                parts = self._split_hashtag(body)
                if body.isupper():
                    parts = [part.upper() for part in parts]
                packed += b"".join(map(self._hashtag_word_record, parts))
        return packed or _pack(width, 0, 0, _SILENT)

    def _encode_hashtag_word(self, part: str) -> bytes:
        return b"".join(
            _pack(0, *self._word_ids(word), flags | IN_HASHTAG)
            for word, flags in self._read_token(part)
        )
