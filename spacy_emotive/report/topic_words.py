"""The words by which posts and targets are merged: "#HeavyRain" and "the rains" share one.

No number, address or handle is ever such a word.
"""

import re
from functools import cache
from typing import NamedTuple

from spacy_emotive.census.post_words import TOKENIZER
from spacy_emotive.text.hashtag_splitter import HashtagSplitter
from spacy_emotive.text.normal import plain_letters
from spacy_emotive.text.pos.tagger import load_tagger
from spacy_emotive.util.dicts import BoundedCache

# Nouns that say nothing of what a post is about, and what is left of links and reposts.
_VAGUE = """
    thing stuff way lot bit kind sort part point reason place people ppl person guy man dude god
    everybody anybody somebody yall time moment minute hour day week year today tonight tomorrow
    yesterday morning afternoon evening night thought heart life world shit fuck hell ass
    monday tuesday wednesday thursday friday saturday sunday rt mt http https htt amp user url"""
# Any script's letters, with the marks that `\w` lacks.
_WORD = re.compile(r"#?(?:[^\W\d_]|[\u0300-\u036f\u0591-\u065f\u0900-\u0963\u0971-\u0eff]){2,40}")
_ENDINGS = (("ies", "y"), ("s", ""), ("es", ""))
_VERB_ENDINGS = (("ing", ""), ("ing", "e"), ("ed", ""), ("ed", "e"))
_NO_PLURALS = ("ss", "us", "is", "news")
# Shares of posts. "Evening" is no form of a word as common as "even".
_RARE_WORD, _COMMON_WORD = 5e-6, 2e-3
# "Gett" is a slip, and no stem of "getting".
_MAX_RARITY_OF_STEM = 30
_WORDS_IN_A_POST = 12
_TOKEN_BYTES = 200


class Token(NamedTuple):
    """A token of a post. A hashtag comes whole, and then as its words.

    word: what it is merged by, or "" if it can be no topic.
    """

    text: str
    word: str = ""
    in_hashtag: bool = False


class TopicWords:
    """Only English words are reduced to a stem, tagged, and weighed by how common they are."""

    def __init__(self, lang: str | None, stop_words: frozenset[str]) -> None:
        self.is_english = lang == "en"
        self._stop_words = stop_words.union(_VAGUE.split())
        self._splitter = HashtagSplitter()
        self._counts = self._splitter.words if self.is_english else {}
        self._posts = sum(self._splitter.words.values()) / _WORDS_IN_A_POST
        self._chunks = BoundedCache(self._chunk_tokens, _TOKEN_BYTES)

    def tokens(self, text: str) -> list[Token]:
        return [token for chunk in text.split() for token in self._chunks[chunk]]

    def distinct(self, text: str) -> list[str]:
        return [word for word in dict.fromkeys([token[1] for token in self.tokens(text)]) if word]

    def tags(self, posts: list[list[Token]]) -> list[list[str]]:
        """Parts of speech, in the tag set of Gimpel et al. In other languages all are nouns."""
        if not self.is_english:
            return [["N"] * len(tokens) for tokens in posts]
        # A hashtag's words follow it, and read as a sentence of their own.
        return load_tagger().tag(
            [["." if token.text[0] == "#" else token.text for token in post] for post in posts]
        )

    def usual_share(self, word: str) -> float:
        """The share of posts on any subject that hold a word, by the bundled counts."""
        return max(self._counts.get(word, 0) / self._posts, _RARE_WORD)

    def _chunk_tokens(self, chunk: str) -> list[Token]:
        tokens = []
        for text in filter(None, map(plain_letters, TOKENIZER.pieces(chunk))):
            if text[0] == "#" and len(text) > 1:
                tokens.append(Token(text, text.lower() if _WORD.fullmatch(text) else ""))
                pieces = self._splitter.split(text[1:60]) if self.is_english else []
                tokens += [Token(piece, self._word(piece), True) for piece in pieces]
            else:
                name = text.removesuffix("'s").removesuffix("'S")
                word = self._word(name.lower())
                tokens.append(Token(name if word else text, word))
        return tokens

    def _word(self, lower: str) -> str:
        if lower in self._stop_words or not _WORD.fullmatch(lower):
            return ""
        if not lower.endswith(_NO_PLURALS):
            lower = self._without(lower, _ENDINGS, 1)
        if lower in self._stop_words:
            return ""
        return self._without(lower, _VERB_ENDINGS, _COMMON_WORD)

    def _without(self, word: str, endings: tuple[tuple[str, str], ...], max_share: float) -> str:
        stems = [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]
        least = self._counts.get(word, 0) / _MAX_RARITY_OF_STEM
        known = [stem for stem in stems if len(stem) > 2 and self._counts.get(stem, 0) > least]
        stem = max(known, key=self._counts.__getitem__, default=word)
        return stem if self.usual_share(stem) < max_share else word


# Each process makes its own, from stop words that it is sent, since spaCy is slow to import.
topic_words = cache(TopicWords)


def stop_words(lang: str | None) -> frozenset[str]:
    from spacy.util import get_lang_class

    try:
        return frozenset(get_lang_class(lang or "xx").Defaults.stop_words)
    except ImportError:  # spaCy does not know the language
        return frozenset()
