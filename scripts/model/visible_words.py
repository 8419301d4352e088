"""Chooses the words that the bundled models may see."""

import re

import numpy as np

from spacy_emotive.ontology.entries import TERM
from spacy_emotive.ontology.lexicon import Lexicon
from spacy_emotive.text.capitals import count_capitals
from spacy_emotive.text.words import CAPITALS, IN_HASHTAG, TITLE_CASE
from spacy_emotive.training.reading import Reading, passage_of_word, passages_holding

from .sources import read_word_list

MIN_POSTS = 5
# A word is a name if it has a capital this often where an ordinary word has none.
NAME_SHARE = 0.5
MIN_TELLING_USES = 3
# Longer numbers, and flags, which stand for a nation.
_UNSEEN = re.compile(r"(?!\d\d?$).*\d\d|\d.|[\U0001f1e6-\U0001f1ff]")


def choose_words(corpus: Reading, words: list[str], lexicon: Lexicon) -> dict[str, int]:
    """The words that several posts have, less names and identities, with their counts of posts."""
    passages, size = corpus.passages, len(words)
    rows, flags = passages.rows[:-1], corpus.flags[:-1]
    posts = passages_holding(passages, rows, size)

    is_word = np.array([word.isalpha() for word in words])
    is_plain = is_word[rows] & (flags & (TITLE_CASE | CAPITALS | IN_HASHTAG) == 0)
    owners, is_titled = passage_of_word(passages), flags & TITLE_CASE > 0
    telling, capitals = count_capitals(
        rows, owners, is_titled=is_titled, is_prose=is_plain, size=size
    )
    is_name = is_word & ((capitals > NAME_SHARE * telling) | (telling < MIN_TELLING_USES))

    counts = dict(zip(words, posts.tolist(), strict=True))
    common = (words[row] for row in ((posts >= MIN_POSTS) & ~is_name).nonzero()[0].tolist())
    terms = (form for _, forms in lexicon.of_kinds(TERM) for form in forms.listed + forms.generated)
    chosen = {word for word in common if word and not _UNSEEN.match(word)}
    chosen |= {term for term in terms if " " not in term} | read_word_list("plain_words.txt")
    chosen -= read_word_list("identity_words.txt")
    return {word: counts.get(word, 0) for word in sorted(chosen)}
