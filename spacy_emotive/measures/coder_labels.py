"""What a coder typed in a cell of a sheet that `emotive sample` wrote."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches

from spacy_emotive.posts.columns import NO_VALUE

from .gold import NEUTRAL_NAMES

# A table with this column is such a sheet.
KEY_COLUMN = "sample_key"

_NO_EMOTION = NEUTRAL_NAMES | {"no emotions", "no", "nothing", "nil", "0"}
_PASSED_OVER = NO_VALUE | {"skip", "skipped", "unsure", "unclear", "not sure"}
_SEPARATOR = re.compile(r"[,;|\n]")
# These part two names only if both are known, since a name may hold them: "mixed and unclear".
_WEAK_SEPARATOR = re.compile(r"(?:[\s/+&.]|\band\b)+")
_AROUND_NAME = " []()'\"‘’“”.!?"
# One slip in a word of seven letters passes, and "content" for "contempt" does not.
_MIN_LIKENESS = 0.85


def coder_labels(cell: str, emotion_names: Mapping[str, str]) -> set[str] | None:
    """The labels in a cell: none for `none`, and None if the post was not coded.

    A name that stands for none of `emotion_names` is kept, in lower case.
    """
    parts = _SEPARATOR.split(unicodedata.normalize("NFKC", cell).lower())
    names = {" ".join(part.split()).strip(_AROUND_NAME) for part in parts} - _PASSED_OVER
    if not names:
        return None
    known = dict.fromkeys(_NO_EMOTION, "") | dict(emotion_names)
    return {label for name in names for label in _labels(name, known)} - {""}


def _labels(name: str, known: Mapping[str, str]) -> list[str]:
    if name in known:
        return [known[name]]
    found = [_label(word, known) for word in _WEAK_SEPARATOR.split(name) if word]
    labels = [label for label in found if label is not None]
    # "no anger" is not "none, anger".
    if len(labels) == len(found) and labels and (all(labels) or not any(labels)):
        return labels
    return [name]


def _label(word: str, known: Mapping[str, str]) -> str | None:
    """By the word itself, by its stem ("worried"), or past a slip of the finger ("suprise")."""
    if word in known:
        return known[word]
    import snowballstemmer  # it loads thirty languages

    # With the same first letter, "unashamed" is not taken for "ashamed".
    near = [name for name in known if name[0] == word[0]]
    stem = snowballstemmer.stemmer("english").stemWord
    alike = [name for name in near if stem(name) == stem(word)]
    labels = {known[name] for name in alike or get_close_matches(word, near, cutoff=_MIN_LIKENESS)}
    return labels.pop() if len(labels) == 1 else None
