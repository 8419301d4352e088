"""Trains a model, picks its thresholds and scores it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.ndimage import uniform_filter1d
from sklearn.model_selection import GroupKFold

from spacy_emotive.analyzer import Analyzer
from spacy_emotive.classifiers.network import Classifier
from spacy_emotive.classifiers.pairs import pair_codes
from spacy_emotive.classifiers.passages import CUE_KINDS, Passages
from spacy_emotive.engine.model import Model
from spacy_emotive.engine.scoring import Scorer
from spacy_emotive.measures.counts import LabelScores, f_by_column, score_labels
from spacy_emotive.text.stream import FIRST_ROW

from .heads import Inputs, choose_freedom, fit_heads
from .labelled import MIN_EXAMPLES, Labelled, checked_labels, label_names, renamed
from .reading import Vocabulary, frequent_pairs, passages_holding

FOLDS = 5
MIN_POSTS = 2
# Thresholds are tried as shifts of the log-odds, and the best is folded into the label's bias.
SHIFTS = np.linspace(-3, 3, 61)
SMOOTHING = 7


class Trained(NamedTuple):
    """Scores are on the dev posts, or else cross-validated. `before` has the base's labels only."""

    model: Model
    after: LabelScores
    before: LabelScores


def train(base: Model, posts: Labelled, dev: Labelled | None = None) -> Trained:
    base = base.configured(fast=True)
    names = base.emotion_names | label_names(posts, base)
    posts, dev = renamed(posts, names), dev and renamed(dev, names)
    labels = checked_labels(posts, dev, base)
    old = base.classifier or _blank_classifier(base.labels)
    model = replace(base, labels=labels, classifier=old)
    vocabulary = Vocabulary(model, old.words)
    reading = vocabulary.read(posts.texts)
    start, new_rows = _widened(old, vocabulary.words, reading.passages)
    scorer = Scorer(replace(model, classifier=replace(start, labels=labels)), vocabulary.emotions)

    inputs = Inputs.of(start, _renumbered(reading.passages, new_rows))
    targets = posts.targets(labels)[reading.text_of_passage]
    # Copies of a post stay on one side of every split, or they would be scored on themselves.
    copies = np.unique(np.array(posts.texts, object), return_inverse=True)[1]
    groups = copies[reading.text_of_passage]
    freedom = choose_freedom(start, labels, inputs, targets, groups % FOLDS == 0)
    heads = fit_heads(start, labels, inputs, targets, freedom)
    if dev is None:
        logits = np.zeros(targets.shape)
        folds = GroupKFold(FOLDS, shuffle=True, random_state=0)
        for rest, held in folds.split(targets, groups=groups):
            fold_heads = fit_heads(start, labels, inputs.take(rest), targets[rest], freedom)
            logits[held] = fold_heads.logits(inputs.take(held))
    else:
        reading = vocabulary.read(dev.texts)
        logits = heads.logits(Inputs.of(start, _renumbered(reading.passages, new_rows)))
    scored = dev or posts
    firsts = np.unique(reading.text_of_passage, return_index=True)[1]

    def decisions(shifts: np.ndarray) -> np.ndarray:
        return scorer.score(reading.passages, firsts, logits + shifts)[0] >= base.threshold

    gold = scored.targets(labels)
    shifts = _best_shifts(np.array([f_by_column(decisions(shift), gold) for shift in SHIFTS]), gold)
    classifier = heads._replace(bias=heads.bias + shifts).folded_into(start, labels)
    found = [[labels[column] for column in row.nonzero()[0]] for row in decisions(shifts)]
    found_before = Analyzer.from_model(base).table(scored.texts)["emotions"]
    return Trained(
        replace(model, classifier=classifier),
        score_labels(scored.gold, found, labels),
        score_labels(scored.gold, found_before, [x for x in labels if x in base.labels]),
    )


def _best_shifts(f_by_shift: np.ndarray, gold: np.ndarray) -> np.ndarray:
    """The top of each smoothed curve. Of near equals, the smallest shift is the safest."""
    smooth = uniform_filter1d(f_by_shift, SMOOTHING, axis=0, mode="nearest")
    best = SHIFTS[(smooth - 0.002 * np.abs(SHIFTS)[:, None]).argmax(axis=0)]
    return best * (gold.sum(axis=0) >= MIN_EXAMPLES)


def _renumbered(passages: Passages, new_rows: np.ndarray) -> Passages:
    """A word that `new_rows` does not reach is unknown."""
    return passages._replace(rows=new_rows[passages.rows * (passages.rows < len(new_rows))])


def _widened(
    old: Classifier, words: list[str], passages: Passages
) -> tuple[Classifier, np.ndarray]:
    """`old` with a zero vector for each word and pair that the passages add, and `words`' rows."""
    first_pair = FIRST_ROW + len(old.words)
    is_kept = passages_holding(passages, passages.rows[:-1], len(words)) >= MIN_POSTS
    is_kept[:first_pair] = True
    new_rows = ((is_kept.cumsum() - 1) * is_kept).astype(np.int32)
    pairs = frequent_pairs(_renumbered(passages, new_rows), MIN_POSTS)
    pairs = pairs[~np.isin(pair_codes(*pairs.T), pair_codes(*old.pairs.T))]
    added_words = [words[row] for row in is_kept.nonzero()[0][first_pair:]]
    vectors = np.insert(old.vectors, [first_pair] * len(added_words), 0, axis=0)
    widened = replace(
        old,
        words=old.words + added_words,
        pairs=np.vstack([old.pairs, pairs]),
        vectors=np.pad(vectors, [(0, len(pairs)), (0, 0)]),
    )
    return widened, new_rows


def _blank_classifier(cue_labels: tuple[str, ...]) -> Classifier:
    """Knows no word and no label, for a model whose ontology was replaced."""
    inputs = len(CUE_KINDS) * len(cue_labels)
    return Classifier(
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
