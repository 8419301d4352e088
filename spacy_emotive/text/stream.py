"""Turns a batch of texts into one stream of words, as arrays.

All that depends on a chunk alone (its tokens, their normal forms, a hashtag's split, their ids) is
worked out once and kept as packed bytes. A batch is then those bytes joined.
"""

import re
import struct
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_emotive.util.dicts import BoundedCache

from .garbled import mended
from .hashtag_splitter import HashtagSplitter
from .normal import plain_letters
from .tokenizer import Tokenizer
from .words import HASHTAG, IN_HASHTAG, MENTION_WORD, TEXT_END, WordReader, Words, silence_hyphens

# A record is: characters covered, key, row, flags. Only a token's first word covers its characters.
_RECORD = struct.Struct("=4i")
_pack = _RECORD.pack
_SILENT = -1
_SPACE = _pack(1, 0, 0, _SILENT)
# Ids below FIRST_ROW are reserved: 0 for an unknown word, and 1 for the edge of a text.
EDGE_ROW, FIRST_ROW = 1, 2
_TEXT_END = _pack(0, 0, EDGE_ROW, TEXT_END)
_ESCAPED_APOSTROPHE = re.compile(r"(?<=\w)&(?:amp;)?(?:#0?39|#x27|#8217|#x2019|apos|rsquo);(?=\w)")


def rows_of(words: Sequence[str]) -> dict[str, int]:
    return dict(zip(words, range(FIRST_ROW, FIRST_ROW + len(words)), strict=True))


class WordIds(NamedTuple):
    """Numbers normal words. A word's numbers must never change.

    keys: the words that a detector looks for.
    other_key: the key of any other word, which is usually 0.
    row: a word's row, or the given default. A whole hashtag's default is the row of "#".
    """

    keys: Mapping[str, int]
    other_key: Callable[[str], int]
    row: Callable[[str, int], int]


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

    known_words: spellings to prefer when stretching is undone and hashtags are split.
    emoticons: strings to keep whole.
    """

    def __init__(
        self, word_ids: WordIds, known_words: Iterable[str] = (), emoticons: Sequence[str] = ()
    ) -> None:
        preferred = frozenset(known_words)
        splitter = HashtagSplitter(filter(str.isalpha, preferred))
        self._key, self._other_key, self._row = word_ids.keys.get, word_ids.other_key, word_ids.row
        self._hashtag_row = word_ids.row("#", 0)
        self._mention = self._key(MENTION_WORD, 0), word_ids.row(MENTION_WORD, 0), 0
        self._pieces = Tokenizer(emoticons).pieces
        self._split_hashtag = splitter.split
        words = WordReader(preferred, splitter.words, emoticons)
        self._read_token, self._read_word = words.read, words.read_word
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
        if chunk.isalpha() and chunk.isascii():
            words = self._read_word(chunk)
        elif chunk[:1] == "@" and chunk[1:].isalnum() and chunk.isascii():
            # Most handles are new to the cache, and all read alike.
            return _pack(len(chunk), *self._mention)
        elif (repaired := _repaired(chunk)) != chunk:
            return _stretched_over(self._chunk_record(repaired), len(chunk))
        elif len(pieces := self._pieces(chunk)) == 1:
            words = self._read_token(chunk)
            if not words:
                return _pack(len(chunk), 0, 0, _SILENT)
            if words[0][1] == HASHTAG:
                return self._encode_hashtag(chunk, words[0][0])
        else:
            if "-" in pieces:
                silence_hyphens(pieces)
            return b"".join(map(self._chunk_record, pieces))
        return self._encode_words(words, len(chunk), 0)

    def _encode_words(self, words: Words, width: int, more_flags: int) -> bytes:
        packed = b""
        for word, flags in words:
            key = self._key(word) or self._other_key(word)
            packed += _pack(width, key, self._row(word, 0), flags | more_flags)
            width = 0
        return packed

    def _encode_hashtag(self, token: str, normal: str) -> bytes:
        body = plain_letters(token)[1:]
        parts: Iterable[str] = self._split_hashtag(body)
        if body.isupper():
            parts = map(str.upper, parts)
        head = _pack(
            len(token), self._key(normal, 0), self._row(normal, self._hashtag_row), HASHTAG
        )
        return head + b"".join(map(self._hashtag_word_record, parts))

    def _encode_hashtag_word(self, part: str) -> bytes:
        return self._encode_words(self._read_word(part), 0, IN_HASHTAG)


def _repaired(chunk: str) -> str:
    """Without the harm that exports do: `don&#39;t`, and `donâ€™t`."""
    return mended(_ESCAPED_APOSTROPHE.sub("'", chunk) if "&" in chunk else chunk)


def _stretched_over(records: bytes, width: int) -> bytes:
    """The words of these records as one token of that width."""
    words = [record[1:] for record in _RECORD.iter_unpack(records) if record[3] != _SILENT]
    first, *others = words or [(0, 0, _SILENT)]
    return _pack(width, *first) + b"".join(_pack(0, *word) for word in others)
