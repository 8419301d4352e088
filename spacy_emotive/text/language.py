"""Which texts are clearly not in a language: by what their records state, or else by their words.

A mistake costs more in one direction: a post that is set aside loses its emotions. So a text
that is short or mixed counts as in the language.
"""

import locale
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from spacy_emotive.errors import EmotiveError

from .word_counts import read_word_counts

# What `locale` does not know: codes of three letters, some names, and Twitter's old "in".
_ALIASES = {
    alias: code
    for code, aliases in {
        "ar": "ara",
        "de": "deu ger",
        "en": "eng",
        "es": "spa español",
        "fa": "fas per persian",
        "fr": "fra fre",
        "he": "heb iw",
        "hi": "hin hindi",
        "id": "in ind indonesian",
        "it": "ita",
        "ja": "jpn",
        "ko": "kor",
        "nl": "nld dut",
        "no": "nb nn nor",
        "pl": "pol",
        "pt": "por",
        "ru": "rus",
        "tl": "fil tgl filipino tagalog",
        "tr": "tur",
        "uk": "ukr ukrainian",
        "zh": "zho chi cmn chinese",
    }.items()
    for alias in [code, *aliases.split()]
}

_SAMPLE_CHARACTERS = 1000
_MIN_WORDS = 3
# A text is set aside when the identifier gives the language less than this probability.
_MAX_PROBABILITY = 0.01
# The identifier is not asked about a text with more than this share of common English words.
_MIN_ENGLISH_SHARE = 0.25
# The bundled counts come from tweets that were not filtered, so rarer words include Spanish ones.
_MIN_POSTS_OF_ENGLISH_WORD = 300
_SHORT_ENGLISH_WORDS = "i to is it my of be we at up if by i'm it's don't can't"

_NOT_PROSE = re.compile(r"[#@]\w+|\b(?:https?\b|www\.)\S*|\brt\b|&\w+;")
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_STRETCHED = re.compile(r"(.)\1\1+")
# One word of these is enough, and some of them put no spaces between words. Greek to Sinhala,
# then Thai, kana, Han and Hangul: a face such as ノಠ益ಠ mixes the two groups.
_OTHER_SCRIPT = re.compile(
    r"[\u0370-\u0dff]{4}|[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]{4}"
)


def in_other_language(
    texts: Sequence[str], lang: str | None, stated: Iterable[Any] | None = None
) -> list[bool]:
    """For each text, whether it is clearly not in `lang`. None is, if `lang` is None.

    stated: for each text, what its record gives as its language, in any form that
        `language_codes` takes. Only a text with none is identified.
    """
    languages = [()] * len(texts) if stated is None else list(map(language_codes, stated))
    if len(languages) != len(texts):
        raise EmotiveError(f"There are {len(texts):,} texts, but {len(languages):,} languages.")
    if not lang:
        return [False] * len(texts)
    wanted = next(iter(language_codes(lang)), lang)
    return [
        wanted not in codes if codes else _looks_foreign(text[:_SAMPLE_CHARACTERS], wanted)
        for text, codes in zip(texts, languages, strict=True)
    ]


def language_codes(stated: Any) -> tuple[str, ...]:
    """The languages in a field such as "en-GB", "Spanish" or ["en", "fr"], as two-letter codes.

    What names no language gives none: None, NaN, Twitter's "und" and "qme", or "Python".
    """
    if hasattr(stated, "as_py"):  # an Arrow scalar
        stated = stated.as_py()
    if not isinstance(stated, str):
        stated = ",".join(map(str, stated)) if isinstance(stated, Iterable) else ""
    return _split_codes(stated[:100])


def can_identify(lang: str) -> bool:
    return _ALIASES.get(lang, lang) in _identifier().labels


@lru_cache(maxsize=1024)
def _split_codes(stated: str) -> tuple[str, ...]:
    names = re.findall(
        r"(?:^|[,;|])\W*([^\W\d_]{2,})", unicodedata.normalize("NFKC", stated).lower()
    )
    return tuple(dict.fromkeys(filter(None, map(_code, names))))


def _code(name: str) -> str | None:
    if name in _ALIASES:
        return _ALIASES[name]
    if name == "nan":  # an empty cell far more often than Min Nan
        return None
    code, has_region, _ = locale.normalize(name).partition("_")
    if has_region:
        return _ALIASES.get(code, code)
    return name if name in _codes_of_locales() else None


@cache
def _codes_of_locales() -> set[str]:
    return {name.partition("_")[0] for name in locale.locale_alias if "_" in name}


def _looks_foreign(text: str, lang: str) -> bool:
    text = text.lower()
    # Most English posts end here, before any pattern is run.
    if lang == "en" and _is_mostly_english(text.split()):
        return False
    prose = _NOT_PROSE.sub(" ", unicodedata.normalize("NFKC", text).lower())
    prose = _STRETCHED.sub(r"\1", prose)
    words = _WORD.findall(prose)
    if len(set(words)) < _MIN_WORDS and not _OTHER_SCRIPT.search(prose):
        return False
    if lang == "en" and _is_mostly_english(words):
        return False
    return dict(_identifier().rank(prose)).get(lang, 1.0) < _MAX_PROBABILITY


def _is_mostly_english(words: list[str]) -> bool:
    return sum(map(_english_words().__contains__, words)) > _MIN_ENGLISH_SHARE * len(words)


@cache
def _english_words() -> frozenset[str]:
    """Other short words, such as "me", "no" and "a", are common in many languages."""
    groups = read_word_counts().words.items()
    common = (words for posts, words in groups if posts >= _MIN_POSTS_OF_ENGLISH_WORD)
    longer = (word for words in common for word in words if len(word) > 2)
    return frozenset([*longer, *_SHORT_ENGLISH_WORDS.split()])


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
