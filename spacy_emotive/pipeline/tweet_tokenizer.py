"""The tweet tokenizer, making Docs."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_emotive.errors import EmotiveError
from spacy_emotive.ontology.lexicon import bundled_lexicon
from spacy_emotive.text.hashtag_splitter import HashtagSplitter
from spacy_emotive.text.surrogates import without_surrogates
from spacy_emotive.text.tokenizer import Tokenizer, split_contraction
from spacy_emotive.text.words import PAUSE, WordReader
from spacy_emotive.util.atomic import PathLike
from spacy_emotive.util.dicts import BoundedCache

# As in spaCy, one space belongs to the token before it, and other white space is a token.
_CHUNKS = re.compile(r"(\S+|\s+)( ?)").findall
# spaCy's models were trained with "'s", "'d" and the "ai" of "ain't" as their own norms.
_KEPT_AS_TYPED = ("is", "s", "d")
_NO_WORDS = repeat(("", 0))
_SAVED_KEY = "emotive_emoticons"

# Each token followed by its norm, with "" for spaCy's own. Empty for one token with spaCy's norm.
# A flat tuple of strings is something that the garbage collector soon stops looking at.
Chunk = tuple[str, ...]


class TweetTokenizer:
    """Keeps hashtags, mentions, URLs, emoticons, emoji sequences and HTML entities whole."""

    def __init__(self, vocab: Vocab, emoticons: Iterable[str] = ()) -> None:
        self.vocab = vocab
        self._use_emoticons([*bundled_lexicon().emoticons, *emoticons])

    @classmethod
    def for_pipeline(cls, nlp: Language) -> "TweetTokenizer":
        return cls(nlp.vocab)

    def __reduce__(self) -> tuple[Any, ...]:
        return TweetTokenizer, (self.vocab, self._tokenizer.emoticons)

    def add_emoticons(self, emoticons: Iterable[str]) -> None:
        """Keep these strings whole from now on. They are saved with the pipeline."""
        added = [emoticons] if isinstance(emoticons, str) else list(emoticons)
        for emoticon in added:
            if emoticon.split() != [emoticon]:
                raise EmotiveError(f"The emoticon {emoticon!r} is empty or holds a space.")
        self._use_emoticons([*self._tokenizer.emoticons, *added])

    def _use_emoticons(self, emoticons: Iterable[str]) -> None:
        self._tokenizer = Tokenizer(emoticons)
        counts = HashtagSplitter().words
        self._read_token = WordReader(counts, counts, self._tokenizer.emoticons).read
        self._chunks = BoundedCache(self._read_chunk, item_bytes=40)

    def _read_chunk(self, chunk: str) -> Chunk:
        pieces = self._tokenizer.pieces(chunk)
        if len(pieces) > 1:
            parts = [self._chunks[piece] or (piece, "") for piece in pieces]
            return tuple(chain.from_iterable(parts))
        if not chunk[0].isalnum() or "/" in chunk:
            return ()
        words = self._read_token(chunk)
        if len(words) == 1 and (words[0][0] == chunk.lower() or words[0][1] & PAUSE):
            return ()
        found: Chunk = ()
        for token, (word, _) in zip(
            split_contraction(chunk), chain(words, _NO_WORDS), strict=False
        ):
            found += (token, "" if word in _KEPT_AS_TYPED or word == token.lower() else word)
        return found

    def __call__(self, text: str) -> Doc:
        if not text.isascii():
            # spaCy cannot store a lone surrogate.
            text = without_surrogates(text)
        words: list[str] = []
        spaces: list[bool] = []
        norms: list[tuple[int, str]] = []
        chunks = self._chunks
        for chunk, space in _CHUNKS(text):
            if parts := chunks[chunk]:
                if any(parts[1::2]):
                    norms += enumerate(parts[1::2], len(words))
                words += parts[::2]
                spaces += (False,) * (len(parts) // 2 - 1)
            else:
                words.append(chunk)
            spaces.append(space == " ")
        doc = Doc(self.vocab, words, spaces)
        for index, norm in norms:
            if norm:
                doc[index].norm_ = norm
        return doc

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        return map(self, texts)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps({_SAVED_KEY: self._tokenizer.emoticons})

    def from_bytes(self, content: bytes, *, exclude: Iterable[str] = ()) -> "TweetTokenizer":
        """Rules that spaCy's own tokenizer saved are passed over, so we fit into any model."""
        try:
            saved: Any = srsly.msgpack_loads(content)
        except ValueError as error:
            raise EmotiveError("The saved tokenizer is damaged.") from error
        if _SAVED_KEY in saved:
            self._use_emoticons(saved[_SAVED_KEY])
        return self

    def to_disk(self, path: PathLike, *, exclude: Iterable[str] = ()) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: PathLike, *, exclude: Iterable[str] = ()) -> "TweetTokenizer":
        return self.from_bytes(Path(path).read_bytes())
