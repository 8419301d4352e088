"""Fits a slope and an offset for each label, so that 0.5 decides as people would."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from spacy_emotive import Analyzer
from spacy_emotive.engine.model import Model
from spacy_emotive.measures.counts import f_by_column

from .dev_sets import DevSets
from .figures import System

# A cut is the log-odds from which a label is given. Further out, it would copy a set's habits.
FURTHEST_CUT = 1.2
STEP = 0.1
# Of two cuts that do about as well, the one nearer to the labelling guide is the safer.
COST_OF_MOVING = 0.002
MOST_NEUTRAL_LABELLED = 0.17
COST_OF_NEUTRAL = 1.0


def calibrated(model: Model, sets: DevSets) -> Model:
    """The slope is Platt's. The offset makes F highest while few neutral posts are labelled."""
    assert model.classifier and sets.tuning
    labels = model.classifier.labels
    system = System.of(Analyzer.from_model(model))

    def logits(texts: Sequence[str]) -> np.ndarray:
        return logit(system.scores(texts, labels).clip(1e-4, 1 - 1e-4))

    scored = [
        ([labels.index(label) for label in part.labels], logits(part.texts), part.gold)
        for part in sets.six_sets().values()
    ]
    neutral = [logits(sets.neutral()), logits(sets.airline("neutral"))]

    def merit(cuts: np.ndarray) -> float:
        fs = [f_by_column((given >= cuts)[:, own], gold).mean() for own, given, gold in scored]
        labelled = max((given >= cuts).any(axis=1).mean() for given in neutral)
        excess = max(labelled - MOST_NEUTRAL_LABELLED, 0)
        return np.mean(fs) - COST_OF_NEUTRAL * excess - COST_OF_MOVING * (cuts @ cuts)

    cuts = _best_cuts(merit, len(labels))
    slopes = np.array([_slope(scored, column) for column in range(len(labels))])
    classifier = replace(
        model.classifier,
        output_weights=model.classifier.output_weights * slopes,
        output_bias=(model.classifier.output_bias - cuts) * slopes,
    )
    return replace(model, classifier=classifier)


def _best_cuts(merit: Callable[[np.ndarray], float], count: int) -> np.ndarray:
    """Climbs by steps of one cut or two, since labels share the allowance of neutral posts."""
    steps = STEP * np.vstack([np.eye(count), -np.eye(count), 3 * np.eye(count), -3 * np.eye(count)])
    moves = np.vstack([steps, *(step - STEP * np.eye(count) for step in steps[:count])])
    cuts = np.zeros(count)
    while True:
        best = max((cuts + moves).clip(-FURTHEST_CUT, FURTHEST_CUT), key=merit)
        if merit(best) <= merit(cuts):
            return cuts
        cuts = best


def _slope(scored: list[tuple[list[int], np.ndarray, np.ndarray]], column: int) -> float:
    """The mean over the sets, which differ more in how often they mark a label than in this."""
    fits = (
        LogisticRegression().fit(given[:, [column]], gold[:, own.index(column)])
        for own, given, gold in scored
        if column in own
    )
    return float(np.mean([fit.coef_.item() for fit in fits]))
