"""Teachers learn from the labels; a smaller student learns from their answers on a large corpus."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_emotive.classifiers.network import Classifier
from spacy_emotive.engine.model import HASHTAGS, ONTOLOGY, Model
from spacy_emotive.errors import EmotiveError

from .calibration import calibrated_bias, calibrated_comments, calibrated_posts
from .corpus import Corpus
from .descent import Examples, Network, Schedule
from .sources import (
    XED_LABELS,
    Labelled,
    read_goemotions,
    read_model_labels,
    read_written_examples,
    read_xed,
)

MIN_LABELLED_POSTS = 1000
TARGET_OF_LEVEL = (0, 0.6, 0.9, 1)

TEACHERS = 4
TWEET_TEACHER_PLAN = Schedule(
    48, 96, epochs=3, vector_rate=0.04, word_dropout=0.25, unit_dropout=0.1
)
COMMENT_TEACHER_PLAN = replace(TWEET_TEACHER_PLAN, epochs=4, vector_rate=0.08, word_dropout=0.15)
TEACHERS_SHARE = 0.65

STUDENT_PLAN = Schedule(width=24, hidden=64, epochs=2, batch=512, rate=0.008, vector_rate=0.07)
STUDENT_POSTS = 700_000
COMMENT_REPEATS = 6
WRITTEN_REPEATS = 5


class Lessons(NamedTuple):
    tweets: Examples
    comments: Examples
    subtitles: Examples
    written: Examples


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
    in_xed = {model.emotion_names[name] for name in XED_LABELS.values()}
    lessons = Lessons(
        corpus.examples([text for text, _ in tweets], np.take(TARGET_OF_LEVEL, levels)),
        _examples(corpus, comments),
        _examples(corpus, subtitles).weighted([label in in_xed for label in model.labels]),
        _examples(corpus, read_written_examples()),
    )
    return distil(corpus, *teach(corpus, lessons), lessons.written)


def teach(corpus: Corpus, lessons: Lessons) -> tuple[Examples, Examples]:
    """The corpus and the comments, each with the answers of its own teachers as targets."""
    tweets, comments, subtitles, written = lessons
    posts = corpus.examples_of(corpus.passages, np.zeros((len(corpus.passages.cues), 1)))
    for_tweets = [tweets, tweets, comments.weighted(0.5), subtitles.weighted(0.4), written]
    for_comments = [comments, tweets.weighted(0.15), written.weighted(0.5)]
    on_posts = _mean_answer(corpus, for_tweets, TWEET_TEACHER_PLAN, posts)
    # Most comments had one label picked for them, though more would fit. Teachers fill those in.
    on_comments = _mean_answer(corpus, for_comments, COMMENT_TEACHER_PLAN, comments)
    mixed = TEACHERS_SHARE * on_comments + (1 - TEACHERS_SHARE) * comments.targets
    posts = posts._replace(targets=on_posts, weights=np.ones_like(on_posts))
    return posts, comments._replace(targets=mixed)


def distil(corpus: Corpus, posts: Examples, comments: Examples, written: Examples) -> Classifier:
    posts = posts._replace(
        targets=calibrated_posts(posts.targets, corpus.passages.cues, corpus.labels)
    )
    chosen = np.random.default_rng(0).permutation(len(posts.targets))[:STUDENT_POSTS]
    comments = comments._replace(targets=calibrated_comments(comments.targets, corpus.labels))
    parts = [posts.take(chosen), *[comments] * COMMENT_REPEATS, *[written] * WRITTEN_REPEATS]
    student = _fitted(corpus, Examples.join(parts), STUDENT_PLAN)
    return Classifier(
        corpus.labels,
        corpus.labels,
        corpus.words,
        corpus.pairs,
        student.vectors(),
        student.hidden_weights.astype(float),
        student.hidden_bias.astype(float),
        student.output_weights.astype(float),
        calibrated_bias(student.output_bias, corpus.labels),
    )


def _examples(corpus: Corpus, labelled: Labelled) -> Examples:
    targets = np.array([[label in found for label in corpus.labels] for _, found in labelled])
    return corpus.examples([text for text, _ in labelled], targets)


def _mean_answer(
    corpus: Corpus, lessons: list[Examples], plan: Schedule, questions: Examples
) -> np.ndarray:
    examples = Examples.join(lessons)
    teachers = (_fitted(corpus, examples, plan, seed) for seed in range(TEACHERS))
    return np.mean([each.predict(questions.bags, questions.cues) for each in teachers], axis=0)


def _fitted(corpus: Corpus, examples: Examples, plan: Schedule, seed: int = 0) -> Network:
    network = Network(corpus.prior, examples.cues.shape[1], len(corpus.labels), plan, seed)
    return network.fit(examples)
