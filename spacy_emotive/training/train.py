"""Trains a model, picks its thresholds and scores it."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from spacy_emotive.classifiers.context import ContextClassifier
from spacy_emotive.classifiers.fast import FastClassifier
from spacy_emotive.engine.model import Model
from spacy_emotive.errors import EmotiveError

from .heads import HeadFitter, Heads
from .labelled import MIN_EXAMPLES, Labelled, checked_labels, label_names
from .outcomes import Outcome
from .readout import Readout
from .trial import Trial
from .word_weights import blank_classifier, widened, with_heads

FOLDS = 5
# The fast model cannot tell whose a feeling is or what it is about, so it must win clearly.
LEAD_OF_FAST = 0.03
# Added to a bias, it gives a label to every text.
_CERTAIN = 50.0


class Trained(NamedTuple):
    """Figures are on the dev posts, or else cross-validated. `before` has the base's labels only.

    passed_over: the context model's figures, if the fast model took its place.
    """

    model: Model
    after: Outcome
    before: Outcome
    passed_over: Outcome | None = None


def train(
    base: Model, posts: Labelled, dev: Labelled | None = None, *, keep_context: bool = False
) -> Trained:
    """For labels that are mostly new, both models are tried, unless `keep_context` is set.

    Topics often turn on names and rare words, which the context model cannot see or learn.
    """
    names = base.emotion_names | label_names(posts, base)
    posts, dev = posts.renamed(names), dev and dev.renamed(names)
    labels = checked_labels(posts, dev, base)
    trained = _train(base, labels, posts, dev)
    is_mostly_new = 2 * len(trained.before.by_label) < len(labels)
    if is_mostly_new and not keep_context and (fast := _fast_counterpart(base)):
        rival = _train(fast, labels, posts, dev)
        if rival.after.macro_f > trained.after.macro_f + LEAD_OF_FAST:
            return rival._replace(before=trained.before, passed_over=trained.after)
    return trained


def _fast_counterpart(base: Model) -> Model | None:
    # There is none for a context model that has been trained, or that counts own feelings only.
    with suppress(EmotiveError):
        return base.configured(fast=True) if base.reads_context else None
    return None


def _train(base: Model, labels: tuple[str, ...], posts: Labelled, dev: Labelled | None) -> Trained:
    start = base.classifier or blank_classifier(base.labels)
    if isinstance(start, FastClassifier):
        start = widened(start, base, posts.texts)
    readout = Readout(replace(base, labels=labels, classifier=start), posts.texts)
    rows = np.flatnonzero(readout.is_read)
    if not len(rows):
        raise EmotiveError("The posts hold nothing but links. Is it the right column of text?")
    texts = readout.text_of_passage[rows]
    fitter = HeadFitter(start, labels, readout.inputs.take(rows), posts.targets(labels)[texts])
    logits = fitter.start.logits(readout.inputs)
    freedom, logits[rows] = fitter.cross_validate(_folds(posts.texts)[texts])
    heads = fitter.fit(freedom, np.arange(len(rows)))

    def finished(shifts: np.ndarray | float) -> Model:
        classifier = _with_layer(start, labels, heads._replace(bias=heads.bias + shifts))
        return replace(base, labels=labels, classifier=classifier)

    model = finished(_CERTAIN)
    trial = Trial(model, posts, readout, logits)
    shifts = trial.best_shifts(fitter.start, start.labels)
    if dev is not None:
        readout = Readout(replace(model, classifier=start), dev.texts)
        trial = Trial(model, dev, readout, heads.logits(readout.inputs))
        has_enough = dev.targets(labels).sum(axis=0) >= MIN_EXAMPLES
        shifts = np.where(has_enough, trial.best_shifts(fitter.start, start.labels), shifts)
    return Trained(finished(shifts), trial.outcome(shifts), trial.outcome_of(base, fitter.start))


def _folds(texts: list[str]) -> np.ndarray:
    """Copies of a post stay on one side of every split, or they would be scored on themselves."""
    kinds, kind_of_text = np.unique(np.array(texts, object), return_inverse=True)
    return np.random.default_rng(0).permutation(len(kinds))[kind_of_text] % FOLDS


def _with_layer(
    base: ContextClassifier | FastClassifier, labels: tuple[str, ...], heads: Heads
) -> ContextClassifier | FastClassifier:
    if isinstance(base, FastClassifier):
        return with_heads(base, labels, heads)
    return replace(
        base, labels=labels, output_weights=heads.feature_weights, output_bias=heads.bias
    )
