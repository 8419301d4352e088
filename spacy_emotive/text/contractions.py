"""English contractions, cut where spaCy's models expect and spelled out in full."""

import re

APOSTROPHES = "'’‘ʼ`´"

_CLITICS = {
    "n't": "not",
    "'m": "am",
    "'re": "are",
    "'ve": "have",
    "'ll": "will",
    "'d": "d",
    "'s": "is",
}
# A stem is read again as a word, so an endless "n'tn'tn't" would exhaust the stack.
_MAX_LENGTH = 100
_CUT_STEMS = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_CLITIC = re.compile(f"(?<=.)(?:{'|'.join(_CLITICS)})$")
_STRAIGHTEN = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))

# Typed without an apostrophe. "ill", "well", "were", "its" and "id" are words in their own right.
_BARE_STEMS = {
    "n't": "do does did is are was were has have had could would should must need ca wo ai sha",
    "'m": "i",
    "'re": "you they",
    "'ve": "i you we they could would should",
    "'ll": "you they it",
    "'d": "you they",
    "'s": "that what there he she who where here how",
}

_TAKE_IS = frozenset([*_BARE_STEMS["'s"].split(), "it", "everyone", "everything"])

Parts = tuple[tuple[int, str], ...]

BARE_CONTRACTIONS: dict[str, Parts] = {
    "cannot": ((3, "can"), (3, "not")),
    "gonna": ((3, "going"), (2, "to")),
    "gotta": ((3, "got"), (2, "to")),
} | {
    stem + clitic.replace("'", ""): (
        (len(stem), _CUT_STEMS.get(stem, stem)),
        (len(clitic) - 1, _CLITICS[clitic]),
    )
    for clitic, stems in _BARE_STEMS.items()
    for stem in stems.split()
}


def contraction_parts(word: str) -> Parts:
    """The length and full form of each part of a lower-case word, or () for no contraction."""
    if word.isalnum():
        return BARE_CONTRACTIONS.get(word, ())
    if len(word) > _MAX_LENGTH:
        return ()
    stem = word.translate(_STRAIGHTEN)
    parts: Parts = ()
    # Two rounds, for "shouldn't've".
    while len(parts) < 2 and (found := _CLITIC.search(stem)) and stem[found.start() - 1].isalnum():
        stem = stem[: found.start()]
        parts = ((len(found[0]), _CLITICS[found[0]]), *parts)
    if not parts:
        return ()
    if parts[0][1] == "is" and stem not in _TAKE_IS:
        parts = ((2, "s"), *parts[1:])
    full_stem = _CUT_STEMS.get(stem, stem) if parts[0][1] == "not" else stem
    return ((len(stem), full_stem), *parts)
