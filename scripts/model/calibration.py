"""Fits a slope and an offset for each label, so that 0.5 decides as people would."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import differential_evolution
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from spacy_emotive import Analyzer
from spacy_emotive.engine.model import Model
from spacy_emotive.measures.counts import f_by_column

from .dev_sets import DevSets
from .figures import COMPLAINING, System

# A cut is the log-odds from which a label is given. Further out, it would copy a set's habits.
FURTHEST_CUT = 1.6
# Of two cuts that do about as well, the one nearer to the labelling guide is the safer.
COST_OF_MOVING = 0.001
# F alone would label too many neutral posts, and does not count complaints that are missed.
MOST_NEUTRAL_LABELLED = 0.17
MOST_CALM_MESSAGES_LABELLED = 0.2
FEWEST_COMPLAINTS_FOUND = 0.72
COST_OF_MISSED_COMPLAINTS = 0.3
# A post this near to a cut counts in part. Else the cuts would dodge the few posts that check
# those limits, and break them on others.
BLUR = 0.15


def calibrated(model: Model, sets: DevSets) -> Model:
    assert model.classifier and sets.tuning
    labels = model.classifier.labels
    system = System.of(Analyzer.from_model(model))

    def logits(texts: Sequence[str]) -> np.ndarray:
        return logit(system.scores(texts, labels).clip(1e-4, 1 - 1e-4))

    slopes, cuts = fit_calibration(logits, labels, sets)
    classifier = replace(
        model.classifier,
        output_weights=model.classifier.output_weights * slopes,
        output_bias=(model.classifier.output_bias - cuts) * slopes,
    )
    return replace(model, classifier=classifier)


def fit_calibration(
    logits: Callable[[Sequence[str]], np.ndarray], labels: Sequence[str], sets: DevSets
) -> tuple[np.ndarray, np.ndarray]:
    """Each label's slope, which is Platt's, and its cut, which makes F highest within limits."""
    scored = [
        ([labels.index(label) for label in part.labels], logits(part.texts), part.gold)
        for part in sets.six_sets().values()
    ]
    neutral, calm = logits(sets.neutral()), logits(sets.airline("neutral"))
    complaints = logits(sets.airline("negative"))
    complaints[:, [label not in COMPLAINING for label in labels]] = -np.inf

    def cost(cuts: np.ndarray) -> float:
        def labelled(given: np.ndarray) -> float:
            return expit((given - cuts).max(axis=1) / BLUR).mean()

        fs = [f_by_column((given >= cuts)[:, own], gold).mean() for own, given, gold in scored]
        return (
            max(labelled(neutral) - MOST_NEUTRAL_LABELLED, 0)
            + max(labelled(calm) - MOST_CALM_MESSAGES_LABELLED, 0)
            + max(FEWEST_COMPLAINTS_FOUND - labelled(complaints), 0) * COST_OF_MISSED_COMPLAINTS
            + cuts @ cuts * COST_OF_MOVING
            - np.mean(fs)
        )

    bounds = [(-FURTHEST_CUT, FURTHEST_CUT)] * len(labels)
    best = differential_evolution(cost, bounds, maxiter=60, popsize=8, tol=0, polish=False, rng=0)
    return np.array([_slope(scored, column) for column in range(len(labels))]), best.x


def _slope(scored: list[tuple[list[int], np.ndarray, np.ndarray]], column: int) -> float:
    """The mean over the sets, which differ more in how often they mark a label than in this."""
    fits = (
        LogisticRegression().fit(given[:, [column]], gold[:, own.index(column)])
        for own, given, gold in scored
        if column in own
    )
    return float(np.mean([fit.coef_.item() for fit in fits]))
