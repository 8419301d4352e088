"""What is known of each candidate before any classifier has read it."""

import re
from collections.abc import Container
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from .corpus import Corpus
from .encoder import EvidenceEncoder
from .likeness import WordClassifier
from .rounds import Candidates, Flags, Scores
from .spelling import read_spellings
from .topics import has_subject, topic_costs

# What the ontology's reading is worth, on the scale on which a seed's posts are worth 1.
SURE_CUE, WHOLE_OPTIONAL_CUE, OPTIONAL_CUE = 1.0, 0.95, 0.6
# A few posts are often one person's, so a hashtag needs more unless it is all cues.
LEAST_POSTS = 3
# A word that neither the posts nor the model know well is mostly a name, or a bad split.
OBSCURE_COST, COMMON_WORD_SHARE = 0.3, 0.0003

# A year, an age or a shirt marks a topic. A longer number may be someone's own.
_holds_number, _holds_long_number = re.compile(r"\d\d").search, re.compile(r"(?:\d_?){5}").search


@dataclass
class Priors:
    """All but `spelled` are by candidate and class. A user's own class may well be a topic, so
    only the ontology's emotions have any but the first two.

    spelled: each candidate's words, by the corpus's columns.
    barred: whether no evidence can list it.
    cue: what the ontology's cue of the class in it is worth.
    whole: whether cues are all of it.
    unread: whether the ontology finds no cue in it that is not negated.
    naming: whether it is a noun phrase.
    too_rare: whether it has too few posts for what it is.
    cost: what its signs of a topic take off its score.
    """

    spelled: sparse.csr_array
    barred: Flags
    cue: Scores
    whole: Flags
    unread: Flags
    naming: Flags
    too_rare: Flags
    cost: Scores

    @classmethod
    def blank(cls, corpus: Corpus, candidates: Candidates, classes: int) -> "Priors":
        count = len(candidates.hashtags)
        barred, whole, unread, naming, too_rare = np.zeros((5, count, classes), bool)
        barred[[bool(_holds_long_number(hashtag)) for hashtag in candidates.hashtags]] = True
        cue, cost = np.zeros((2, count, classes))
        spelled = sparse.csr_array((count, corpus.matrix.shape[1]), dtype=np.float32)
        return cls(spelled, barred, cue, whole, unread, naming, too_rare, cost)


def english_priors(
    corpus: Corpus,
    candidates: Candidates,
    classes: tuple[str, ...],
    encoder: EvidenceEncoder,
    classifier: WordClassifier,
    known_words: Container[str],
) -> Priors:
    """Only English hashtags can be split into words. `known_words` are the model's."""
    width = corpus.matrix.shape[1]
    common = classifier.words[classifier.features.mean(axis=0) >= COMMON_WORD_SHARE]
    spellings = read_spellings(candidates.hashtags, encoder, width, common, known_words)
    optional = np.where(spellings.whole, WHOLE_OPTIONAL_CUE, OPTIONAL_CUE)[:, None]
    cues = np.maximum(SURE_CUE * spellings.sure, optional * spellings.optional)
    is_read = cues.any(axis=1)
    is_topic = has_subject(candidates, classifier.features) | spellings.counting
    barred = spellings.blocked | np.where(is_read, spellings.denied.any(axis=1), is_topic)
    barred |= [bool(_holds_number(hashtag)) for hashtag in candidates.hashtags]
    costs = topic_costs(corpus, candidates, spellings, encoder) + OBSCURE_COST * spellings.obscure

    priors = Priors.blank(corpus, candidates, len(classes))
    priors.spelled = spellings.words
    for column, name in enumerate(classes):
        if name in encoder.known_emotions:
            emotion = encoder.detector.emotions.index(name)
            priors.cue[:, column] = cue = cues[:, emotion]
            # A list never contradicts the ontology.
            priors.barred[:, column] |= barred | spellings.denied[:, emotion] | is_read & (cue == 0)
            priors.whole[:, column] = spellings.whole & is_read
            priors.unread[:, column] = ~is_read
            priors.naming[:, column] = spellings.naming
            priors.too_rare[:, column] = ~priors.whole[:, column] & (
                candidates.counts < LEAST_POSTS
            )
            priors.cost[:, column] = costs
    return priors
