"""Regular English inflection. Forms are generated once, so that nothing is ever stemmed."""

import re
from collections.abc import Mapping

_ENDS_CONSONANT_Y = re.compile(r"[^aeiou]y$")
_ENDS_IN_HISS = re.compile(r"(?:s|x|z|ch|sh|[^o]o)$")
_SHORT_LAST_SYLLABLE = re.compile(r"(?:^|[^aeiou])[aeiou][^aeiouwxy]$")
_VOWELS = re.compile(r"[aeiouy]+")


def inflect(
    words: list[str], inflection: str, irregular_verbs: Mapping[str, tuple[str, ...]]
) -> list[list[str]]:
    """The other forms of a phrase: a verb changes its first word, all else its last."""
    word = words[0 if inflection == "verb" else -1]
    if not (word.isascii() and word.lstrip("-").isalpha()):
        return []
    if inflection == "verb":
        forms = list(irregular_verbs.get(word) or _verb_forms(word))
        forms += [form[:-1] for form in forms if form.endswith("ing") and len(form) > 5]
        return [[form, *words[1:]] for form in forms]
    if inflection == "noun":
        return [[*words[:-1], _with_s(word)]]
    return [[*words[:-1], stem + ending] for stem in _stems(word) for ending in ("er", "est")]


def _verb_forms(verb: str) -> list[str]:
    if verb.endswith("ie"):
        participle_stems = [verb[:-2] + "y"]
    elif verb.endswith(("y", "ee")):
        participle_stems = [verb]
    else:
        participle_stems = _stems(verb)
    return [
        _with_s(verb),
        *(stem + "ed" for stem in _stems(verb)),
        *(stem + "ing" for stem in participle_stems),
    ]


def _with_s(word: str) -> str:
    if _ENDS_CONSONANT_Y.search(word):
        return word[:-1] + "ies"
    return word + ("es" if _ENDS_IN_HISS.search(word) else "s")


def _stems(word: str) -> list[str]:
    """What a word becomes before an ending that starts with "e"."""
    if word.endswith("e"):
        return [word[:-1]]
    if _ENDS_CONSONANT_Y.search(word):
        return [word[:-1] + "i"]
    if word.endswith("ic"):
        return [word + "k"]
    if not _SHORT_LAST_SYLLABLE.search(word):
        return [word]
    # In a longer word the doubling depends on stress and on the country, so both are listed.
    doubled = word + word[-1]
    return [doubled] if len(_VOWELS.findall(word)) == 1 else [word, doubled]
