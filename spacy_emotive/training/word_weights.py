"""Gives the fast model room for the words of a user's posts, and then their weights."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from spacy_emotive.classifiers.fast import FastClassifier
from spacy_emotive.classifiers.pairs import pair_codes
from spacy_emotive.classifiers.passages import CUE_KINDS
from spacy_emotive.engine.model import Model
from spacy_emotive.text.normal import plain_letters
from spacy_emotive.text.stream import FIRST_ROW

from .heads import Heads
from .reading import Vocabulary, frequent_pairs, passages_holding

MIN_POSTS = 2
# A street's name stands beside its number: "Hauptstraße 12", "221B Upper Baker Street".
BEFORE_NUMBER, AFTER_NUMBER = 1, 4
_is_number = re.compile(r"\W*\d").match
# Such as "@ann-lee", "u/ann", "ann_lee", "ann.lee" and "ann99", which the tokenizer would cut up.
_may_identify = re.compile(r"\d\w|\w\d|@\w|\w@|\w[./_]\w").search
_STAND_IN = "@someone"


def blank_classifier(cue_labels: tuple[str, ...]) -> FastClassifier:
    """Knows no word and no label, for a model whose ontology was replaced."""
    inputs = len(CUE_KINDS) * len(cue_labels)
    return FastClassifier(
        labels=(),
        cue_labels=cue_labels,
        words=[],
        pairs=np.zeros((0, 2), np.int32),
        vectors=np.zeros((FIRST_ROW, 0), np.float32),
        hidden_weights=np.zeros((inputs, 0)),
        hidden_bias=np.zeros(0),
        output_weights=np.zeros((inputs, 0)),
        output_bias=np.zeros(0),
    )


def widened(old: FastClassifier, model: Model, texts: Iterable[str]) -> FastClassifier:
    """`old` with a zero vector for each word and pair that several different texts add."""
    vocabulary = Vocabulary(replace(model, classifier=old), old.words)
    passages = vocabulary.read(list(map(_shareable, dict.fromkeys(texts)))).passages
    words, first_pair = vocabulary.words, FIRST_ROW + len(old.words)
    is_kept = passages_holding(passages, passages.rows[:-1], len(words)) >= MIN_POSTS
    is_kept[:first_pair] = True
    new_rows = ((is_kept.cumsum() - 1) * is_kept).astype(np.int32)
    pairs = frequent_pairs(passages._replace(rows=new_rows[passages.rows]), MIN_POSTS)
    pairs = pairs[~np.isin(pair_codes(*pairs.T), pair_codes(*old.pairs.T))]
    added_words = [words[row] for row in is_kept.nonzero()[0][first_pair:]]
    vectors = np.insert(old.vectors, [first_pair] * len(added_words), 0, axis=0)
    return replace(
        old,
        words=old.words + added_words,
        pairs=np.vstack([old.pairs, pairs]),
        vectors=np.pad(vectors, [(0, len(pairs)), (0, 0)]),
    )


def with_heads(base: FastClassifier, labels: tuple[str, ...], heads: Heads) -> FastClassifier:
    """Each label gets one more column of the vectors, which passes straight to its output."""
    count, width = len(labels), base.vectors.shape[1]
    vectors = np.hstack([base.vectors, heads.row_weights])
    after_vectors = len(base.hidden_bias) + width
    return replace(
        base,
        labels=labels,
        # Rounded as saving will round them, so that saving changes no score.
        vectors=vectors.astype(np.float16).astype(np.float32),
        hidden_weights=np.insert(base.hidden_weights, [width] * count, 0, axis=0),
        output_weights=np.insert(heads.feature_weights, after_vectors, np.eye(count), axis=0),
        output_bias=heads.bias,
    )


def _shareable(text: str) -> str:
    """A text without what may be a number, an address or a handle. A model is passed around."""
    chunks = text.split()
    shown = chunks.copy()
    for place, chunk in enumerate(map(plain_letters, chunks)):
        if _is_number(chunk) and not chunk.startswith(("<3", ":3")):
            hidden = slice(max(place - BEFORE_NUMBER, 0), place + AFTER_NUMBER + 1)
            shown[hidden] = [_STAND_IN] * len(shown[hidden])
        elif _may_identify(chunk):
            shown[place] = _STAND_IN
    return " ".join(shown)
