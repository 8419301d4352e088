"""Small word vectors from unlabelled posts, which put words of one part of speech together."""

from array import array
from collections.abc import Iterable

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from spacy_emotive.errors import EmotiveError
from spacy_emotive.text.capitals import count_capitals
from spacy_emotive.text.pos.word_features import plain_form, word_key
from spacy_emotive.util.dicts import numbering

MIN_POSTS = 10
CONTEXT_WORDS = 5000
DIMENSIONS = 48
_EDGE = ""


def learn_word_vectors(sentences: Iterable[list[str]]) -> tuple[list[str], np.ndarray]:
    """The keys of the common words, and a row of 8-bit numbers for each.

    A row is the reduced square roots of the shares of the word's left and right neighbours
    (Hellinger PCA), then how often it has a capital within a sentence, and how common it is.
    """
    spellings, stream = _number_words(sentences)
    forms = [plain_form(spelling) for spelling in spellings]
    keys, key_of_spelling = np.unique(
        np.array(list(map(word_key, forms)), object), return_inverse=True
    )
    tokens = key_of_spelling[stream]
    post_of_token = np.cumsum(stream == 0)
    ones = np.ones(len(tokens), np.float32)
    posts = sparse.csr_array((ones, (tokens, post_of_token))).count_nonzero(axis=1)
    is_kept = (posts >= MIN_POSTS) & (keys != _EDGE)
    if is_kept.sum() <= DIMENSIONS:
        raise EmotiveError("These posts are too few to learn word vectors from. Give more posts.")

    neighbours = sparse.csr_array((ones[1:], (tokens[:-1], tokens[1:])), shape=(len(keys),) * 2)
    contexts = np.argsort(-posts, kind="stable")[:CONTEXT_WORDS]
    # Without this weight, "the" and a few other neighbours would drown the rest.
    rarity = sparse.diags_array(posts[contexts] ** -0.5)
    sides = [
        normalize((side[is_kept][:, contexts] @ rarity).sqrt())
        for side in (neighbours, neighbours.T.tocsr())
    ]
    left, strengths, _ = randomized_svd(sparse.hstack(sides), DIMENSIONS, random_state=0)
    vectors = normalize(left * np.sqrt(strengths))

    is_capital = np.array([form[:1].isupper() for form in forms])[stream]
    is_lower = np.array([form.islower() and form.isalpha() for form in forms])[stream]
    telling, capitals = count_capitals(
        tokens, post_of_token, is_titled=is_capital, is_prose=is_lower, size=len(keys)
    )
    capital_share = (capitals + 0.3) / (telling + 1)
    commonness = np.log(posts) / np.log(posts.max())
    rows = np.column_stack([vectors, capital_share[is_kept], commonness[is_kept]])
    return keys[is_kept].tolist(), np.round(rows * 127).astype(np.int8)


def _number_words(sentences: Iterable[list[str]]) -> tuple[list[str], np.ndarray]:
    """The distinct words, and all the sentences as their numbers, with 0 before each."""
    numbers = numbering()
    stream = array("i")
    for words in sentences:
        stream.extend(map(numbers.__getitem__, [_EDGE, *words]))
    return list(numbers), np.array(stream, np.intp)
