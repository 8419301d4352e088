"""What the words that hashtags are spelled from say about them."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from spacy_emotive.classifiers.passages import NEGATED, OPTIONAL, SURE
from spacy_emotive.text.pos.tagger import load_tagger
from spacy_emotive.text.stream import FIRST_ROW, WordStream
from spacy_emotive.text.words import IN_HASHTAG

from .encoder import EvidenceEncoder
from .rounds import Flags

# In the ARK tag set: a noun after any adjectives and joining words.
_names_a_thing = re.compile(r"([N^ZSGDP&A]*[N^ZSG])?").fullmatch


@dataclass
class Spellings:
    """A row for each hashtag.

    words: its words by the corpus's columns, less the negated and the blocked.
    other_words: those of its words that are no part of a cue.
    sure, optional: whether the ontology finds such a cue of each emotion in it.
    denied: the emotions that it negates.
    whole: whether cues are all of it.
    blocked: whether it holds a phrase that only looks emotional, as #happyhour does.
    naming: whether it is a noun phrase, as a topic is.
    counting: whether it holds a number, in figures or in words.
    obscure: whether one of its other words is in few of the posts, and unknown to the model.
    """

    words: sparse.csr_array
    other_words: sparse.csr_array
    sure: Flags
    optional: Flags
    denied: Flags
    whole: Flags
    blocked: Flags
    naming: Flags
    counting: Flags
    obscure: Flags


def read_spellings(
    hashtags: Sequence[str],
    encoder: EvidenceEncoder,
    width: int,
    common: NDArray[np.intp],
    known_words: Container[str],
) -> Spellings:
    """`width` is the number of the corpus's columns, and `common` those of its common words."""
    findings = encoder.detector.detect(hashtags)
    stream, rows = findings.stream, findings.passages.rows[:-1]
    owners = np.repeat(np.arange(len(hashtags)), np.diff(stream.text_edges))
    inner = stream.flags[:-1] & IN_HASHTAG > 0
    other = inner.copy()
    for cue in findings.cues:
        for start, end in ((cue.start, cue.end), *cue.intensifiers, *cue.negators):
            other[start:end] = False

    def any_word(chosen: Flags) -> Flags:
        return np.bincount(owners[chosen], minlength=len(hashtags)) > 0

    def by_column(chosen: Flags) -> sparse.csr_array:
        known = chosen & (rows >= FIRST_ROW) & (rows < width)
        cells = (np.ones(known.sum(), bool), (owners[known], rows[known]))
        return sparse.csr_array(cells, (len(hashtags), width)).astype(np.float32)

    cues = np.add.reduceat(findings.passages.cues, findings.first_passages) > 0
    words = list(encoder.vocabulary)
    is_familiar = np.array([word in known_words for word in words])
    is_familiar[common] = True
    tags = _parts_of_speech(stream, words)
    return Spellings(
        words=by_column(inner),
        other_words=by_column(other),
        sure=cues[:, SURE],
        optional=cues[:, OPTIONAL],
        denied=cues[:, NEGATED],
        whole=~any_word(other),
        blocked=any_word(other & (rows == 0)),
        naming=np.array([bool(_names_a_thing(phrase)) for phrase in tags]),
        counting=np.array(["$" in phrase for phrase in tags]),
        obscure=any_word(other & ~is_familiar[rows]),
    )


def _parts_of_speech(stream: WordStream, words: list[str]) -> list[str]:
    # Each text is an edge, the hashtag, and then its words.
    phrases = [
        [words[row] for row in stream.rows[start + 2 : end]]
        for start, end in pairwise(stream.text_edges)
    ]
    return ["".join(tags) for tags in load_tagger().tag(phrases)]
