"""The words of a post, without what changes when it is copied: handles, links and punctuation."""

import re

from spacy_emotive.text.normal import plain_letters
from spacy_emotive.text.tokenizer import URL, Tokenizer
from spacy_emotive.util.dicts import BoundedCache

TOKENIZER = Tokenizer()
# A repost that is cut short often ends in the stump of a link.
_NOISE = re.compile(rf"rt|@\w.*|https?|htt|:/+|[.…!?*_~-]*|[^\w\u2190-\U0001faff]|{URL}")
_WORD_BYTES = 60


def _chunk_words(chunk: str) -> tuple[str, ...]:
    words = (plain_letters(token).lower() for token in TOKENIZER.pieces(chunk))
    return tuple(word for word in words if not _NOISE.fullmatch(word))


_CHUNK_WORDS = BoundedCache(_chunk_words, _WORD_BYTES)


def words_of(text: str) -> list[str]:
    """Words, hashtags, emoji and faces, in lower case."""
    return [word for chunk in text.split() for word in _CHUNK_WORDS[chunk]]
