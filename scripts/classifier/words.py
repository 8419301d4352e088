"""Chooses the words that the bundled classifier may see."""

import numpy as np

from spacy_emotive.ontology.entries import TERM
from spacy_emotive.ontology.lexicon import Lexicon
from spacy_emotive.text.capitals import count_capitals
from spacy_emotive.text.words import CAPITALS, IN_HASHTAG, TITLE_CASE
from spacy_emotive.training.reading import Reading, passage_of_word, passages_holding

from .sources import IDENTITY_WORDS

MIN_POSTS = 15
# A word is a name if it has a capital this often where an ordinary word has none.
NAME_SHARE = 0.5
MIN_TELLING_USES = 3


def choose_words(corpus: Reading, words: list[str], lexicon: Lexicon) -> np.ndarray:
    """The rows of the words that many posts have, less names, numbers and identities."""
    passages, size = corpus.passages, len(words)
    rows, flags = passages.rows[:-1], corpus.flags[:-1]
    posts = passages_holding(passages, rows, size)

    is_word = np.array([word.isalpha() for word in words])
    is_plain = is_word[rows] & (flags & (TITLE_CASE | CAPITALS | IN_HASHTAG) == 0)
    telling, capitals = count_capitals(
        rows,
        passage_of_word(passages),
        is_titled=flags & TITLE_CASE > 0,
        is_prose=is_plain,
        size=size,
    )
    is_name = is_word & ((capitals > NAME_SHARE * telling) | (telling < MIN_TELLING_USES))

    terms = {form for _, forms in lexicon.of_kinds(TERM) for tier in forms[:2] for form in tier}
    lines = IDENTITY_WORDS.read_text(encoding="utf-8").splitlines()
    identities = {word for line in lines if not line.startswith("#") for word in line.split()}
    return np.array(
        [
            row
            for row in (posts >= MIN_POSTS).nonzero()[0].tolist()
            if (word := words[row])
            and word not in identities
            and (word in terms or not (is_name[row] or word[0].isdigit()))
        ]
    )
