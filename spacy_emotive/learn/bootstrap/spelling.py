"""What the words that hashtags are spelled from say about them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from spacy_emotive.classifier.network import NEGATED, OPTIONAL, SURE
from spacy_emotive.text.stream import FIRST_ROW
from spacy_emotive.text.tagger import load_tagger
from spacy_emotive.text.words import IN_HASHTAG

from .evidence import EvidenceEncoder
from .rounds import Flags

# In the ARK tag set: nouns, names and numbers, after any adjectives and joining words.
_is_noun_phrase = re.compile(r"([N^ZS$GDP&A]*[N^ZS$G])?").fullmatch


@dataclass
class Spellings:
    """A row for each hashtag.

    words: its words by the corpus's columns, less the negated and the blocked.
    sure, optional, negated: whether the ontology finds such a cue of each emotion in it.
    whole: whether such a cue is all of it.
    blocked: whether it holds a phrase that only looks emotional, as #happyhour does.
    naming: whether it is a noun phrase, as a topic is.
    obscure: whether it has a word that few of the posts use.
    """

    words: sparse.csr_array
    sure: Flags
    optional: Flags
    negated: Flags
    whole: Flags
    blocked: Flags
    naming: Flags
    obscure: Flags


def read_spellings(
    hashtags: Sequence[str], encoder: EvidenceEncoder, width: int, common: NDArray[np.intp]
) -> Spellings:
    """`width` is the number of the corpus's columns, and `common` those of its common words."""
    findings = encoder.detector.detect(hashtags)
    stream, passages = findings.stream, findings.passages
    owners = np.repeat(np.arange(len(hashtags)), np.diff(stream.text_edges))
    inner = stream.flags[:-1] & IN_HASHTAG > 0
    rows = passages.rows[:-1]
    known = inner & (rows >= FIRST_ROW) & (rows < width)
    cells = (np.ones(known.sum(), np.float32), (owners[known], rows[known]))
    cues = np.add.reduceat(passages.cues, findings.first_passages) > 0
    covered = np.zeros(len(rows), bool)
    for cue in findings.cues:
        covered[cue.start : cue.end] = True
        for start, end in cue.intensifiers:
            covered[start:end] = True

    def any_word(chosen: Flags) -> Flags:
        return np.bincount(owners[inner & chosen], minlength=len(hashtags)) > 0

    return Spellings(
        sparse.csr_array(cells, (len(hashtags), width)),
        cues[:, SURE],
        cues[:, OPTIONAL],
        cues[:, NEGATED],
        ~any_word(~covered),
        any_word(rows == 0) & ~cues.any(axis=(1, 2)),
        _naming(stream.rows, stream.text_edges, list(encoder.vocabulary)),
        any_word(~np.isin(rows, common)),
    )


def _naming(rows: NDArray[np.int32], edges: NDArray[np.intp], words: list[str]) -> Flags:
    # Each text is an edge, the hashtag, and then its words.
    phrases = [[words[row] for row in rows[start + 2 : end]] for start, end in pairwise(edges)]
    return np.array([bool(_is_noun_phrase("".join(tags))) for tags in load_tagger().tag(phrases)])
