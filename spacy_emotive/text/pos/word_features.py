"""What the part-of-speech tagger sees of one word."""

import re
from string import ascii_lowercase, ascii_uppercase, digits

from spacy_emotive.text.contractions import APOSTROPHES
from spacy_emotive.text.hashtag_splitter import STRETCH

FEATURES_PER_WORD = 8
MAX_CHARACTERS = 30

_STRAIGHTEN = str.maketrans(APOSTROPHES + "“”", "'" * len(APOSTROPHES) + '""')
_SHAPES = bytes.maketrans(
    (ascii_lowercase + ascii_uppercase + digits).encode(), b"x" * 26 + b"X" * 26 + b"d" * 10
)
_REPEAT = re.compile(rb"(.)(?=\1)")
_DIGIT = re.compile(r"\d")
_LINK = re.compile(
    r"(?i)https?:|www\.|[\w.+-]++@\w|[\w.-]+\.(?:(?:com|org|net|edu|gov|uk)\b|\w\w/)"
)
_EMOJI = re.compile("[\u2600-\u27bf\u2b50\ufe0f\U0001f000-\U0001faff]")


def plain_form(word: str) -> str:
    """The word, or a stand-in for its whole kind where the spelling says nothing more."""
    word = word[:MAX_CHARACTERS]
    if word.isalpha():
        return word
    if word[:1] == "@" and len(word) > 1:
        return "@user"
    if _LINK.match(word):
        return "http://url"
    if word.isascii():
        return word
    # The tagged tweets are older than emoji, which do the job of emoticons.
    return ":)" if _EMOJI.match(word) else word.translate(_STRAIGHTEN)


def word_key(form: str) -> str:
    """The name under which a plain form has its weights and its vector."""
    key = form.lower()
    if not key.isalpha():
        key = _DIGIT.sub("0", key)
    return STRETCH.sub(r"\1\1", key) if STRETCH.search(key) else key


def word_features(form: str, key: str) -> tuple[str, ...]:
    return (
        "w" + key,
        "p" + key[:1],
        "q" + key[:3],
        "a" + key[-1:],
        "b" + key[-2:],
        "c" + key[-3:],
        "d" + key[-4:],
        "s" + _shape(form),
    )


def _shape(form: str) -> str:
    """The classes of the characters, such as "Xx" for "Paris" and "d:d" for "10:30"."""
    if form.isalpha():
        if form.islower():
            return "x"
        if form.istitle() and len(form) > 1:
            return "Xx"
    classes = form.encode("ascii", "replace").translate(_SHAPES)
    return _REPEAT.sub(b"", classes)[:5].decode()
