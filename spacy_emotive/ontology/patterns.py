"""Expands the text of an entry into every sequence of normal words that it stands for."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from math import prod

from spacy_emotive.errors import EmotiveError
from spacy_emotive.text.tokenizer import EMOJI, Tokenizer
from spacy_emotive.text.words import MENTION_WORD, URL_WORD, WordReader, silence_hyphens

from .entries import AFFIX, GAP, Entry
from .inflect import inflect
from .lexicon import Forms

MAX_GAPS = 4
MAX_WORDS = 20
MAX_FOLLOWED_WORDS = 3
MAX_EXPANSIONS = 5000

_BRACES = re.compile(r"\{([^{}]*\w[^{}]*)\}")
_GAPS = re.compile(r"(?<!\S)(_(?: +_)*)(?!\S)")
_PLAIN_WORDS = re.compile(r"[#@]?[^\W_]+(?:[-'’&/][^\W_]+)*[.,!?]*|-\w{3,}|\w{3,}-")
_THREE_LETTERS = re.compile(r"[A-Za-z]{3}")
_EMOJI_RUN = re.compile(f"(?:{EMOJI})+")


class _EveryWord:
    """An entry is taken as it is spelled: its stretched letters are meant."""

    def __contains__(self, word: object) -> bool:
        return True


def emoticons_of(entries: Iterable[Entry]) -> list[str]:
    """The entries that the tokenizer must keep whole."""
    spellings = {text for entry in entries for text in (entry.text, *entry.aliases)}
    return sorted(filter(is_emoticon, spellings))


def is_emoticon(text: str) -> bool:
    return not (
        len(text) < 2
        or " " in text
        or _PLAIN_WORDS.fullmatch(text)
        or _BRACES.search(text)
        or _THREE_LETTERS.search(text)
        or _EMOJI_RUN.fullmatch(text)
    )


class PatternExpander:
    def __init__(
        self,
        word_classes: Mapping[str, tuple[str, ...]],
        irregular_verbs: Mapping[str, tuple[str, ...]],
        emoticons: list[str],
    ) -> None:
        self._word_classes = word_classes
        self._irregular_verbs = irregular_verbs
        self._emoticons = frozenset(emoticons)
        self._pieces = Tokenizer(emoticons).pieces
        self._read_token = WordReader(_EveryWord(), {}, emoticons).read

    def forms(self, entry: Entry) -> Forms:
        listed = [words for text in (entry.text, *entry.aliases) for words in self._expand(text)]
        generated = [
            form
            for words, inflection in product(listed, entry.inflections)
            for form in inflect(words, inflection, self._irregular_verbs)
        ]
        follows, unless = (
            list(self._expand(text)) if text else [] for text in (entry.follows, entry.unless)
        )
        if entry.custom:
            _refuse_misleading(listed, follows, unless)
        return Forms(*map(_joined, (listed, generated, follows, unless)))

    def _expand(self, pattern: str) -> Iterator[list[str]]:
        if AFFIX.fullmatch(pattern):
            yield [pattern.lower()]
            return
        phrases = [pattern] if pattern in self._emoticons else self._phrases(pattern)
        for phrase in filter(str.strip, phrases):
            words = [word for chunk in phrase.split() for word in self._words(chunk)]
            if not words:
                raise EmotiveError(f"{pattern!r} holds nothing to match")
            if GAP in (words[0], words[-1]):
                raise EmotiveError(f"{pattern!r} starts or ends with a gap")
            if len(words) > MAX_WORDS:
                raise EmotiveError(f"it is longer than {MAX_WORDS} words")
            yield words

    def _phrases(self, pattern: str) -> Iterator[str]:
        choices: list[list[str]] = []
        for index, part in enumerate(_BRACES.split(pattern)):
            if index % 2:
                choices.append(self._alternatives(part))
            elif "{" in part or "}" in part:
                raise EmotiveError(f"{pattern!r} has unmatched braces")
            else:
                stretches = enumerate(_GAPS.split(part))
                choices += [_gap_widths(text) if n % 2 else [text] for n, text in stretches]
        if prod(map(len, choices)) > MAX_EXPANSIONS:
            raise EmotiveError(f"{pattern!r} stands for more than {MAX_EXPANSIONS:,} phrases")
        return map("".join, product(*choices))

    def _alternatives(self, braced: str) -> list[str]:
        names = [name.strip() for name in braced.split("|")]
        if len(names) == 1 and names[0] not in self._word_classes:
            raise EmotiveError(f"there is no word class {{{names[0]}}}")
        return [word for name in names for word in self._word_classes.get(name, (name,))]

    def _words(self, chunk: str) -> list[str]:
        if chunk == GAP:
            return [GAP]
        pieces = silence_hyphens(self._pieces(chunk))
        return [word for piece in pieces for word, _ in self._read_token(piece)]


def _refuse_misleading(
    listed: list[list[str]], follows: list[list[str]], unless: list[list[str]]
) -> None:
    """Refuse what would be taken, and then match far more than was meant, or never."""
    if not listed:
        raise EmotiveError("it holds nothing to match")
    if [MENTION_WORD] in listed or [URL_WORD] in listed:
        raise EmotiveError("all mentions read alike, as do all links, so it would match every one")
    if any(len(words) > MAX_FOLLOWED_WORDS or GAP in words for words in follows):
        raise EmotiveError(f"follows takes up to {MAX_FOLLOWED_WORDS} words, and no gap")
    if any(len(words) > 1 for words in unless):
        raise EmotiveError("unless takes single words")


def _gap_widths(gaps: str) -> list[str]:
    count = gaps.count(GAP)
    if count > MAX_GAPS:
        raise EmotiveError(f"it has more than {MAX_GAPS} gaps in a row")
    return [" ".join(GAP * width) for width in range(1, count + 1)]


def _joined(phrases: Iterable[list[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(" ".join, phrases)))
