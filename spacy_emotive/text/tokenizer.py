"""Cuts informal text into tokens without losing a character.

Every repeat in these patterns is bounded, or is consumed by the token that scanned it. That keeps
the time linear in the length of the text.
"""

import re
from collections.abc import Iterable

from .contractions import APOSTROPHES, contraction_parts

# `\w` leaves out combining marks, without which Arabic, Indic and Thai words fall apart.
_MARKS = "\u0300-\u036f\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0900-\u0963\u0971-\u0eff"
_LETTER = rf"[\w{_MARKS}]"
_PICTURES = "\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_EMOJI_TAIL = "[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"

_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_KEYCAP = "[0-9#*]\ufe0f?\u20e3"
EMOJI = (
    f"(?:[{_PICTURES}]|[©®‼⁉™〰〽㊗㊙](?=\ufe0f)){_EMOJI_TAIL}(?:\u200d[{_PICTURES}]{_EMOJI_TAIL})*"
)

_URL_STOP = rf"\s<>\"“”‘’«»…{_PICTURES}"
_URL_REST = rf"[^{_URL_STOP}]*[^{_URL_STOP}.,;:!?'()\[\]]"
_DOMAIN = r"(?:[A-Za-z0-9-]{1,63}+\.){1,4}"
_TOP_LEVEL = "com|org|net|edu|gov|info|io|uk|social"
URL = (
    rf"(?:(?i:https?)://|www\.(?=\w)){_URL_REST}"
    r"|https?://?"  # a link that a retweet cut off, whose ":/" is no face
    rf"|(?=\w){_DOMAIN}(?:[a-z]{{2,6}}/{_URL_REST}|(?:{_TOP_LEVEL})\b)"
    rf"|(?=\w)[\w.+-]{{1,64}}+@{_DOMAIN}[a-z]{{2,12}}\b"
)
# A handle with one dot is usually a handle and the next sentence, unless it ends like a domain.
_MENTION = (
    rf"[@＠](?:\w[\w.-]{{0,63}}+@{_DOMAIN}[a-z]{{2,12}}\b"
    rf"|{_DOMAIN}(?:{_TOP_LEVEL}|app|dev)\b|\w+)"
)
HASHTAG = rf"[#＃]{_LETTER}+(?:[{APOSTROPHES}](?i:t|m|re|ve|ll){_LETTER}*)?"
_ENTITY = r"&(?:[A-Za-z]{2,8}|#\d{1,7}|#x[0-9A-Fa-f]{1,6});"
MASKED_WORD = (
    r"[A-Za-z]{1,7}+(?:\*[*#@$%!]{0,6}[a-zA-Z]{1,6}|[#@$%][*#@$%&!]{1,5}[a-zA-Z]{0,6})(?!\w)"
    r"|(?<!\*)[A-Za-z]{1,2}+\*{2,7}(?![\w*])|(?i:(?:bull)?sh!t(?:ty)?|b!tch)\b"
)
_FACE = (
    r"(?:>|&gt;)?[:;=]['’\"]?[-^]?"
    r"(?:\)+|\(+|(?:D+|[Pp]+|[Oo]+|[Ss3]|[/\\]+|[|\[\]*$@])(?!\w))"
)
_HEART = r"(?:<|&lt;)/?3+(?![\d%]|[.,]\d)"
_LEVEL_FACE = r"-_+-|\^_*\^|\._+\."
_NUMBER = r"\d+(?:[.,:]\d+)+"
_INITIALS = r"(?:[A-Za-z]\.){2,8}(?:[A-Z]\b)?(?![\w.])"
_TITLE = r"(?:Mrs?|Ms|Dr|St|Jr|Sr|vs|Prof|Gov|Sen)\.(?!\.)|[wW]/[oO]?(?!\w)|[sS]/[oO]\b|[bB]/[cC]\b"
_WORD = rf"{_LETTER}+(?:[{APOSTROPHES}]{_LETTER}+)*"
_PUNCTUATION = r"[!?]+|\.+|-+|\*+|_+|>+|<+(?!/?3)|~+"

# What most chunks are made of comes first, to spare the search through the other rules.
_COMMON = (
    r"[A-Za-z]{5,}+(?=[.,!?:\")]*+$)"
    r"|[A-Za-z]++(?:['’][a-z]++)?(?=[,!?\"”…]++$|\.\.|[\s\U0001f000-\U0001faff]|$)"
    r"|[,\"“”…]|[.!?]$|@\w++(?![.@-])"
)

_ESCAPED = {"<": "(?:<|&lt;)", ">": "(?:>|&gt;)", "&": "(?:&amp;|&)", "'": "['’]"}


class Tokenizer:
    """The tweet tokenizer, on plain strings.

    emoticons: strings to keep whole, beside the faces that it knows by shape.
    """

    def __init__(self, emoticons: Iterable[str] = ()) -> None:
        self.emoticons = tuple(sorted(set(emoticons), key=lambda face: (-len(face), face)))
        rules = (
            _COMMON,
            _KEYCAP,
            HASHTAG,
            _MENTION,
            URL,
            _listed_faces(self.emoticons),
            _FLAG,
            EMOJI,
            _FACE,
            _HEART,
            _LEVEL_FACE,
            _ENTITY,
            MASKED_WORD,
            _NUMBER,
            _INITIALS,
            _TITLE,
            _WORD,
            _PUNCTUATION,
            r"\s+|.",
        )
        self._find_all = re.compile("|".join(filter(None, rules))).findall

    def pieces(self, chunk: str) -> list[str]:
        """The tokens of a chunk of text that holds no space, with contractions left whole."""
        return [chunk] if chunk.isalpha() else self._find_all(chunk)

    def words(self, text: str) -> list[str]:
        """The tokens of a text, without its white space."""
        pieces = (piece for chunk in text.split() for piece in self.pieces(chunk))
        return [token for piece in pieces for token in split_contraction(piece)]


def split_contraction(piece: str) -> list[str]:
    """Cut "don't" into "do" and "n't". Any other piece is one token."""
    lower = piece.lower()
    # Lower-casing lengthens a few letters, such as İ, and would misplace the cut.
    if not piece[0].isalnum() or len(lower) != len(piece) or "/" in piece:
        return [piece]
    tokens = []
    for length, _ in contraction_parts(lower)[:-1]:
        tokens.append(piece[:length])
        piece = piece[length:]
    return [*tokens, piece]


def _listed_faces(emoticons: tuple[str, ...]) -> str:
    """A pattern for the emoticons, grouped by first character so that a miss is quick."""
    groups: dict[str, list[str]] = {}
    for face in emoticons:
        last = face[-1]
        repeat = "+" if last in ")(D3" and len(face) > 1 else ""
        boundary = r"(?![^\W_]|[.,]\d)" if last.isalnum() or last in ":;=/@$*" else ""
        groups.setdefault(face[0], []).append(_literal(face[1:]) + repeat + boundary)
    # "(AP):" and "plan D:" hold no face, so one that opens with a bracket or letter stands alone.
    return "|".join(
        f"{_literal(first)}{r'(?<![^ ].)' if first.isalnum() or first in ')]/' else ''}"
        f"(?:{'|'.join(rests)})"
        for first, rests in groups.items()
    )


def _literal(text: str) -> str:
    return "".join(_ESCAPED.get(character) or re.escape(character) for character in text)
