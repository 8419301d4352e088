"""The baseline for the matcher: the ontology's single words, looked up one token at a time."""

from functools import cache

import snowballstemmer

from spacy_emotive.engine.model import Model
from spacy_emotive.ontology.entries import TERM
from spacy_emotive.text.normal import plain_letters
from spacy_emotive.text.tokenizer import Tokenizer

from .spans import Found


class WordLookup:
    """Knows no phrase, part of speech or modifier, and reads a hashtag as one word.

    stemmed: compare Porter stems, as the EMOTIVE paper did for its baseline.
    """

    def __init__(self, model: Model, *, stemmed: bool) -> None:
        self._tokenizer = Tokenizer(model.lexicon.emoticons)
        self._stem = cache(snowballstemmer.stemmer("porter").stemWord) if stemmed else str
        self._words = {
            _plain(form): entry.emotion
            for entry, forms in model.lexicon.of_kinds(TERM)
            for form in (*forms.generated, *forms.listed)
            if " " not in form and entry.emotion in model.labels
        }
        # Of words that share a stem, the shortest gives it its emotion.
        longest_first = sorted(self._words, key=len, reverse=True)
        self._stems = {self._stem(word): self._words[word] for word in longest_first}

    def __call__(self, text: str) -> list[Found]:
        found, end = [], 0
        for token in self._tokenizer.words(text):
            start = text.index(token, end)
            end = start + len(token)
            word = _plain(token)
            if emotion := self._words.get(word) or self._stems.get(self._stem(word)):
                found.append(Found((start, end), emotion))
        return found


def _plain(token: str) -> str:
    return plain_letters(token).lower().removeprefix("#")
