"""What the context model is told of each word: how it was typed, and what the rules made of it."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spacy_emotive.classifiers import pieces
from spacy_emotive.classifiers.passages import CUE_KINDS, NEGATED, OPTIONAL, SURE
from spacy_emotive.matcher.match import Match
from spacy_emotive.ontology.entries import DEFAULT_STRENGTH
from spacy_emotive.text.stream import WordStream
from spacy_emotive.text.words import CAPITALS, IN_HASHTAG, STRETCHED, TITLE_CASE

_ALL_FLAGS = np.arange(2 * STRETCHED)
_TRAITS_OF_FLAGS = (
    pieces.TITLE_TRAIT * (_ALL_FLAGS & TITLE_CASE > 0)
    | pieces.CAPITALS_TRAIT * (_ALL_FLAGS & CAPITALS > 0)
    | pieces.STRETCHED_TRAIT * (_ALL_FLAGS & STRETCHED > 0)
    | pieces.HASHTAG_TRAIT * (_ALL_FLAGS & IN_HASHTAG > 0)
).astype(np.int64)
_QUOTATION = re.compile(
    r"(?:[\"“«]|&quot;)[^\"“”«»]{1,300}?(?:[\"”»]|&quot;)|(?<!\w)['‘]\w[^'‘’]{0,100}+['’](?!\w)"
)


def cue_kind(cue: Match) -> int:
    return NEGATED if cue.negators else OPTIONAL if cue.entry.optional else SURE


def word_traits(
    stream: WordStream, cues: list[Match], blocked: list[Match], emotions: Sequence[str]
) -> NDArray[np.int64]:
    """`emotions` are those whose cues the model was trained to read."""
    traits = _TRAITS_OF_FLAGS.take(stream.flags)
    origins = stream.ends.take(stream.text_edges[:-1]).tolist()
    for text, origin in zip(stream.texts, origins, strict=True):
        for quotation in _QUOTATION.finditer(text):
            edges = (origin + quotation.start(), origin + quotation.end())
            first, last = stream.ends.searchsorted(edges, "right")
            traits[first:last] |= pieces.QUOTED_TRAIT
    for match in blocked:
        traits[match.start : match.end] |= pieces.BLOCKED_TRAIT
    for cue in cues:
        if cue.entry.emotion in emotions:
            bit = len(CUE_KINDS) * emotions.index(cue.entry.emotion) + cue_kind(cue)
            traits[cue.start : cue.end] |= (
                1 << pieces.FIRST_CUE_BIT + bit
                | pieces.WEAK_TRAIT * (cue.strength < DEFAULT_STRENGTH)
                | pieces.STRONG_TRAIT * (cue.strength > DEFAULT_STRENGTH)
            )
    return traits
