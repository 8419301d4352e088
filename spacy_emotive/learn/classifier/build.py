"""Teachers learn from the labels; a smaller student learns from their answers on a large corpus."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from spacy_emotive.classifier.network import Classifier, Passages, cue_features
from spacy_emotive.classifier.pairs import PairTable
from spacy_emotive.errors import EmotiveError
from spacy_emotive.learn.reading import Reading, Vocabulary, bags, frequent_pairs
from spacy_emotive.model import HASHTAGS, ONTOLOGY, Model
from spacy_emotive.text.stream import FIRST_ROW

from .calibration import calibrated
from .descent import Examples, Network, Schedule
from .priors import cloze_vectors, context_vectors
from .sources import XED_LABELS, Labelled, read_goemotions, read_model_labels, read_xed
from .words import choose_words

MIN_PAIR_POSTS = 25
MIN_LABELLED_POSTS = 1000
PRIOR_SCALE = 0.3
TARGET_OF_LEVEL = (0, 0.6, 0.9, 1)

TEACHERS = 4
TEACHER_PLAN = Schedule(
    width=48, hidden=96, epochs=3, vector_rate=0.04, word_dropout=0.25, unit_dropout=0.1
)
STUDENT_PLAN = Schedule(
    width=24, hidden=48, epochs=2, batch=512, vector_rate=0.07, word_dropout=0.05
)
STUDENT_POSTS = 700_000
GOEMOTIONS_REPEATS = 5


class Corpus:
    """Unlabelled posts, and the words, pairs and prior vectors that they give."""

    def __init__(self, texts: Sequence[str], model: Model) -> None:
        self.labels = model.labels
        self._vocabulary = Vocabulary(model)
        reading = self._vocabulary.read(texts)
        all_words = self._vocabulary.words
        chosen = choose_words(reading, all_words, model.lexicon)
        self.words = [all_words[row] for row in chosen]
        word_count = FIRST_ROW + len(chosen)
        # The last item serves every word that is first met in a later text.
        self._new_rows = np.zeros(len(all_words) + 1, np.int32)
        self._new_rows[[*range(FIRST_ROW), *chosen]] = range(word_count)
        reading = self._renumbered(reading)
        self.passages = reading.passages
        self.pairs = frequent_pairs(self.passages, MIN_PAIR_POSTS)
        self._pair_table = PairTable(self.pairs, word_count)
        self._size = word_count + len(self.pairs)
        self.prior = PRIOR_SCALE * np.hstack(
            [
                context_vectors(reading, word_count, self._size),
                cloze_vectors(reading, self.labels, self._pair_table, self._size),
            ]
        )

    def examples(self, texts: Sequence[str], targets: np.ndarray) -> Examples:
        reading = self._renumbered(self._vocabulary.read(texts))
        return self.examples_of(reading.passages, targets[reading.text_of_passage])

    def examples_of(self, passages: Passages, targets: np.ndarray) -> Examples:
        targets = targets.astype(np.float32)
        matrix = bags(passages, self._pair_table, self._size)
        return Examples(matrix, cue_features(passages), targets, np.ones_like(targets))

    def _renumbered(self, reading: Reading) -> Reading:
        rows = self._new_rows.take(reading.passages.rows, mode="clip")
        return reading._replace(passages=reading.passages._replace(rows=rows))


def build_classifier(texts: Sequence[str], goemotions: Path, xed: Path) -> Classifier:
    model = Model.bundled([ONTOLOGY, HASHTAGS])
    tweets = read_model_labels(texts)
    if len(tweets) < MIN_LABELLED_POSTS:
        raise EmotiveError(
            f"Only {len(tweets):,} of these posts have model labels, and {MIN_LABELLED_POSTS:,} "
            "are needed. docs/model-card.md names the collections that were labelled."
        )
    comments = read_goemotions(goemotions, model.emotion_names)
    subtitles = read_xed(xed, model.emotion_names)
    corpus = Corpus(texts, model)

    levels = np.array([[found.get(label, 0) for label in model.labels] for _, found in tweets])
    tweet_examples = corpus.examples([text for text, _ in tweets], np.take(TARGET_OF_LEVEL, levels))
    comment_examples, subtitle_examples = _examples(corpus, comments), _examples(corpus, subtitles)
    in_xed = {model.emotion_names[name] for name in XED_LABELS.values()}
    xed_weights = np.array([0.4 * (label in in_xed) for label in model.labels], np.float32)
    lessons = Examples.join(
        [
            tweet_examples,
            tweet_examples,
            comment_examples._replace(weights=0.5 * comment_examples.weights),
            subtitle_examples._replace(weights=xed_weights * subtitle_examples.weights),
        ]
    )
    taught = teach(corpus, lessons)
    return distil(corpus, taught, comment_examples)


def teach(corpus: Corpus, lessons: Examples) -> Examples:
    """The corpus, with the mean answer of the teachers as its targets."""
    posts = corpus.examples_of(corpus.passages, np.zeros((len(corpus.passages.cues), 1)))
    answers = [
        _fitted(corpus, lessons, TEACHER_PLAN, seed).predict(posts.bags, posts.cues)
        for seed in range(TEACHERS)
    ]
    targets = np.mean(answers, axis=0)
    return posts._replace(targets=targets, weights=np.ones_like(targets))


def distil(corpus: Corpus, taught: Examples, comments: Examples) -> Classifier:
    targets = calibrated(taught.targets, corpus.passages.cues, corpus.labels)
    chosen = np.random.default_rng(0).permutation(len(targets))[:STUDENT_POSTS]
    posts = taught._replace(targets=targets).take(chosen)
    student = _fitted(
        corpus, Examples.join([posts, *[comments] * GOEMOTIONS_REPEATS]), STUDENT_PLAN
    )
    return Classifier(
        corpus.labels,
        corpus.labels,
        corpus.words,
        corpus.pairs,
        student.vectors(),
        student.hidden_weights.astype(float),
        student.hidden_bias.astype(float),
        student.output_weights.astype(float),
        student.output_bias.astype(float),
    )


def _examples(corpus: Corpus, labelled: Labelled) -> Examples:
    targets = np.array([[label in found for label in corpus.labels] for _, found in labelled])
    return corpus.examples([text for text, _ in labelled], targets)


def _fitted(corpus: Corpus, examples: Examples, plan: Schedule, seed: int = 0) -> Network:
    network = Network(corpus.prior, examples.cues.shape[1], len(corpus.labels), plan, seed)
    return network.fit(examples)
