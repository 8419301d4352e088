"""Normal forms: one spelling for the many ways in which people type a word or a face."""

import html
import re
import unicodedata
from collections.abc import Container, Mapping
from itertools import product

from .contractions import APOSTROPHES

# Skin tones, gender signs, presentation selectors and invisible characters change no meaning.
# Nor does a broken character, whether it is still a lone surrogate or has been replaced.
_DECORATION = re.compile(
    "\u200d[♀♂]|[\ufe0e\ufe0f\u200b\u200c\u2060\ufeff\xad\U0001f3fb-\U0001f3ff\ud800-\udfff\ufffd]"
)
# Small capitals and boxed letters are styles too, but Unicode gives them no plain equivalent.
_ALPHABET = "abcdefghijklmnopqrstuvwxyz"
_PLAIN = str.maketrans(
    dict.fromkeys(APOSTROPHES, "'")
    | dict(zip("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡxʏᴢ", _ALPHABET, strict=True))
    | {chr(a + n): letter for a in (0x1F150, 0x1F170) for n, letter in enumerate(_ALPHABET)}
)

# In order of likelihood, because a mask such as "s***" fits several.
_SWEARING = (
    "fuck fucking fuckin fucked fucker fuckers fucks shit shitty shitting shits shite shitless"
    " bullshit bitch bitches bastard bastards damn ass arse asshole assholes arsehole piss pissed"
    " pissing hell crap cunt cunts dick dickhead twat wanker wankers prick motherfucker bollocks"
)
_MASK = re.compile(r"[*#@$%&!]+")

SHORT_FORMS = {"u": "you", "r": "are", "ur": "your"}

_STRETCH = re.compile(r"([a-z])\1\1+|(?<=\w\w)([a-z])\2$")
_MAX_STRETCHES = 4
# "tooo" is "too", although "to" is a dozen times as common.
_DOUBLE_LETTER_BONUS = 25
_LAUGHS = (
    (re.compile(r"(?:[bm][uw]?)?a*+(?:h++a++){2,}+h*|a+h+a+h+a*"), "haha"),
    (re.compile(r"e*+(?:h++e++){2,}+h*"), "hehe"),
    (re.compile(r"l++(?:o++l++){2,}+o*"), "lol"),
)
# Whether `respell` could change a word: it has a run of one letter, or a piece of a laugh.
looks_odd = re.compile(r"(.)(?:\1(?:\1|$)|[aeho]\1(?:(?<=hah)|(?<=heh)|(?<=lol)|(?<=aha)))").search


def plain_letters(token: str) -> str:
    """Undo HTML entities, styled letters, curly quotes and emoji variants. Case is kept."""
    if "&" in token:
        token = html.unescape(token)
    if token.isascii():
        return token.replace("`", "'")
    undecorated = _DECORATION.sub("", token).translate(_PLAIN)
    # A lone accent, as in ¯\_(ツ)_/¯, decomposes to a space and a mark.
    return unicodedata.normalize("NFKC", undecorated).replace(" ", "")


def unmask(word: str) -> str:
    """The swear word behind a lower-case word such as "f***ing", or the word itself."""
    exact = _MASK.sub(lambda mask: rf"\w{{{len(mask[0])}}}", word)
    for pattern in (exact, _MASK.sub(r"\\w+", word)):
        if found := re.search(rf"\b{pattern}\b", _SWEARING):
            return found[0]
    return word


def respell(word: str, preferred: Container[str], counts: Mapping[str, int]) -> tuple[str, bool]:
    """The usual spelling of a lower-case word, and whether it was stretched.

    preferred: spellings that win over all others, such as an ontology's words.
    counts: how often each known word is used.
    """
    for pattern, laugh in _LAUGHS:
        if pattern.fullmatch(word):
            return laugh, len(word) > 7
    runs = list(_STRETCH.finditer(word))
    if not 0 < len(runs) <= _MAX_STRETCHES:
        return word, False
    if runs[0][2]:
        # A doubled last letter is often plain spelling ("bell"), so it needs good evidence.
        shorter = word[:-1]
        is_slip = shorter in preferred and counts.get(shorter, 0) > 3 * counts.get(word, 0)
        return (shorter, True) if is_slip else (word, False)

    def likelihood(spelling: str) -> tuple[bool, int]:
        return spelling in preferred, counts.get(spelling, 0) * _DOUBLE_LETTER_BONUS ** (
            len(spelling) - len(shortest)
        )

    shortest, *_ = spellings = [
        _with_run_lengths(word, runs, lengths) for lengths in product((1, 2), repeat=len(runs))
    ]
    return max(spellings, key=likelihood), True


def _with_run_lengths(word: str, runs: list[re.Match[str]], lengths: tuple[int, ...]) -> str:
    for run, length in zip(reversed(runs), lengths, strict=True):
        word = word[: run.start() + length] + word[run.end() :]
    return word


def normal_symbol(symbol: str) -> tuple[str, bool]:
    """The usual form of punctuation or a face in plain letters, and whether it was stretched."""
    if not symbol.strip("!?"):
        return ("?!" if len(set(symbol)) > 1 else symbol[:2]), False
    if not symbol.strip("."):
        return ("." if symbol == "." else "..."), False
    if symbol[0] in "-^." and "__" in symbol:
        return f"{symbol[0]}_{symbol[-1]}", True
    single = symbol.rstrip(symbol[-1]) + symbol[-1]
    # ":p" is ":P", but "o_O" is not "O_O".
    return (single.upper() if single[0] in ":;=" else single), single != symbol
