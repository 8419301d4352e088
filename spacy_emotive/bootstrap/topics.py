"""Signs, in the way that a hashtag is used, that it names a topic and expresses no feeling."""

import numpy as np
from scipy import sparse

from .corpus import Corpus
from .encoder import EvidenceEncoder
from .rounds import Candidates, Flags, Scores
from .spelling import Spellings

# For each sign: the share of uses that is normal, and the cost in score of a share beyond it.
IN_SENTENCE = (0.25, 0.7)
PROMOTED = (0.5, 0.6)
NAME = (0.35, 2.0)
# A bare term is often used as a topic is: "so #happy". A slogan that holds one gets no such grace.
BARE_TERM_SHARE = 0.2
# A word seen in title case once or twice is not yet a name.
PRIOR_LOWER_CASE_USES = 2

RARE_WORD_SHARE = 0.005
SUBJECT_SHARE = 0.34


def topic_costs(
    corpus: Corpus, candidates: Candidates, spellings: Spellings, encoder: EvidenceEncoder
) -> Scores:
    """Topics stand inside sentences, come with links and crowds of hashtags, and hold names."""
    inside, titled, in_sentence = encoder.counts()[:, : corpus.matrix.shape[1]]
    uses = corpus.matrix.sum(axis=0)[candidates.columns]
    promoted = np.array([corpus.promoted[hashtag] for hashtag in candidates.hashtags])
    name_shares = titled / (inside + PRIOR_LOWER_CASE_USES)
    # A name may be part of a sure cue (#thankgod), but not of a greeting (#merrychristmas).
    is_phrase = ~spellings.sure.any(axis=1) & (spellings.words.sum(axis=1) > 1)
    names = np.where(
        is_phrase,
        _row_max(spellings.words * name_shares),
        _row_max(spellings.other_words * name_shares),
    )
    costs = _cost(in_sentence[candidates.columns] / uses, *IN_SENTENCE) + _cost(
        promoted / (promoted + uses), *PROMOTED
    )
    return np.where(spellings.whole, BARE_TERM_SHARE * costs, costs) + _cost(names, *NAME)


def has_subject(candidates: Candidates, words: sparse.csr_array) -> Flags:
    """Whether many of a hashtag's posts share a word that other posts seldom use."""
    is_rare = words.mean(axis=0) < RARE_WORD_SHARE
    shared = _row_max(candidates.posts @ (words * is_rare))
    return shared > np.maximum(SUBJECT_SHARE * candidates.counts, 1)


def _row_max(matrix: sparse.sparray) -> Scores:
    return matrix.max(axis=1).toarray().ravel() if matrix.shape[1] else np.zeros(matrix.shape[0])


def _cost(shares: Scores, normal: float, rate: float) -> Scores:
    return rate * np.maximum(shares - normal, 0)
