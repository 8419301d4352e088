"""Reads a token as the normal words that detectors see, each with flags for how it was typed."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence

from .contractions import BARE_CONTRACTIONS, contraction_parts
from .normal import SHORT_FORMS, looks_odd, normal_symbol, plain_letters, respell, unmask
from .tokenizer import MASKED_WORD, URL

TEXT_END = 1
SENTENCE_END = 2
PAUSE = 4  # ends a clause: a comma, a bracket, an emoji
SYMBOL = 8  # an emoji or an emoticon
HASHTAG = 16  # a whole hashtag, which its words follow
IN_HASHTAG = 32
TITLE_CASE = 64
CAPITALS = 128
STRETCHED = 256
BREAK = TEXT_END | SENTENCE_END | PAUSE

MENTION_WORD = "<mention>"
URL_WORD = "<url>"

Words = Sequence[tuple[str, int]]

_SHORTENED = frozenset([*BARE_CONTRACTIONS, *SHORT_FORMS])
_SOFT_HYPHEN = "\xad"
# Quotes and marks of emphasis are passed over: `not "happy"` reads as `not happy`.
# So are the control characters that exports leave.
_SILENT = "\"'“”«»*_\u200d \t\r\f\v\x7f" + "".join(map(chr, [*range(9), *range(14, 28)]))
_PUNCTUATION = frozenset(",;:()[]{}-–—|/")
_is_url = re.compile(URL).match
_is_masked = re.compile(MASKED_WORD).fullmatch
_is_wordlike = re.compile(r"\w[\w'.,:/\u0300-\u0eff]*").fullmatch


def is_hashtag(token: str) -> bool:
    """Whether a token in plain letters is a hashtag, and not a face or a keycap."""
    return len(token) > 1 and token[0] == "#" and (token[1].isalnum() or token[1] == "_")


def hashtag_end(flags: Sequence[int], index: int) -> int:
    """The first place from `index` on that holds no word of a hashtag."""
    while flags[index] & IN_HASHTAG:
        index += 1
    return index


def silence_hyphens(pieces: list[str]) -> list[str]:
    """Make "grief-stricken" read as "grief stricken", where a dash would end the clause."""
    for index in range(1, len(pieces) - 1):
        if pieces[index] == "-" and pieces[index - 1].isalnum() and pieces[index + 1][0].isalnum():
            pieces[index] = _SOFT_HYPHEN
    return pieces


class WordReader:
    """Gives the normal words of a token: none for a quote mark, two for "don't", usually one.

    preferred: spellings that win when stretching is undone, such as an ontology's words.
    counts: how often each known word is used.
    emoticons: faces that could be taken for words or folded together, such as "o_O" and "O_O".
    """

    def __init__(
        self, preferred: Container[str], counts: Mapping[str, int], emoticons: Iterable[str]
    ) -> None:
        self._preferred = preferred
        self._counts = counts
        self._emoticons = {face: plain_letters(face) for face in emoticons if not face.isalnum()}

    def read(self, token: str) -> Words:
        if token.isascii() and token.isalnum():
            return self.read_word(token)
        if token in self._emoticons:
            return ((self._emoticons[token], SYMBOL | PAUSE),)
        plain = plain_letters(token)
        if len(plain) > 1:
            if is_hashtag(plain):
                return ((plain.lower(), HASHTAG),)
            # "@_" is no handle, but the start of the face "@_@".
            if plain[0] == "@" and plain.lstrip("@_")[:1].isalnum():
                return ((MENTION_WORD, 0),)
            if plain.startswith(("http:/", "https:/")) or ("." in plain and _is_url(plain)):
                return ((URL_WORD, PAUSE),)
        if not plain.strip(_SILENT):
            return ()
        if _is_wordlike(plain):
            # "R.I.P." is "RIP", but "U.S." is not "us".
            is_initials = plain[1:4:2] == ".." and plain[4:5].isalpha()
            return self.read_word(plain.replace(".", "") if is_initials else plain.strip("_"))
        if _is_masked(plain):
            return ((unmask(plain.lower()), CAPITALS if plain.isupper() else 0),)
        return (_read_symbol(plain),)

    def read_word(self, word: str) -> Words:
        """Read a word that is in plain letters already."""
        lower = word.lower()
        flags = 0
        if lower != word and len(word) > 1:
            flags = CAPITALS if word.isupper() else TITLE_CASE if word[0].isupper() else 0
        if lower in _SHORTENED or "'" in lower:
            if lower in SHORT_FORMS:
                return ((SHORT_FORMS[lower], flags),)
            if parts := contraction_parts(lower):
                stem = self.read_word(parts[0][1]) if parts[0][1][1:] else ((parts[0][1], 0),)
                return [*stem, *[(clitic, 0) for _, clitic in parts[1:]]]
        if not looks_odd(lower) or lower in self._preferred:
            return ((lower, flags),)
        spelling, stretched = respell(lower, self._preferred, self._counts)
        return ((SHORT_FORMS.get(spelling, spelling), flags | STRETCHED if stretched else flags),)


def _read_symbol(symbol: str) -> tuple[str, int]:
    if symbol.isspace():
        return "\n", SENTENCE_END
    if symbol in ("&", "+"):
        return symbol, 0
    form, stretched = normal_symbol(symbol)
    if not form.strip(".!?。"):
        return form, SENTENCE_END
    if form in _PUNCTUATION:
        return form, PAUSE
    return form, SYMBOL | PAUSE | (STRETCHED if stretched else 0)
