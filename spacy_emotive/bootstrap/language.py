"""Tells whether a post is in another language than the one to be learned.

CLD2 is the quicker by far, but has wheels for only some systems. Elsewhere py3langid stands in,
so that installing never needs a compiler.
"""

import re
from collections.abc import Callable, Collection
from importlib.util import find_spec

from spacy_emotive.errors import EmotiveError

_drop_tags = re.compile(r"[#@]\w+").sub

_CLD2_CODES = {"he": "iw", "jv": "jw", "nb": "no"}
_LANGID_CODES = {"nb": "no"}
# Below this, py3langid often takes informal English for another language.
_LANGID_CONFIDENCE = 0.7


def foreign_test(lang: str) -> Callable[[str], bool]:
    """A test for texts that are surely not in `lang`. Many are too short to tell."""
    looks_foreign = _by_cld2(lang) if find_spec("pycld2") else _by_langid(lang)
    return lambda text: looks_foreign(_drop_tags(" ", text))


def _by_cld2(lang: str) -> Callable[[str], bool]:
    import pycld2

    code = _known(_CLD2_CODES.get(lang, lang), {code for _, code in pycld2.LANGUAGES})

    def looks_foreign(text: str) -> bool:
        try:
            reliable, _, guesses = pycld2.detect(text, isPlainText=True)
        except (pycld2.error, UnicodeEncodeError):  # control characters, or half an emoji
            return False
        return reliable and guesses[0][1].partition("-")[0] != code

    return looks_foreign


def _by_langid(lang: str) -> Callable[[str], bool]:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    code = _known(_LANGID_CODES.get(lang, lang), identifier.labels)

    def looks_foreign(text: str) -> bool:
        guess, confidence = identifier.classify(text)
        return confidence >= _LANGID_CONFIDENCE and guess != code

    return looks_foreign


def _known(code: str, codes: Collection[str]) -> str:
    if code not in codes:
        raise EmotiveError(f"{code!r} is no language code. Give one such as en or de.")
    return code
