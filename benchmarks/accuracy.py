"""Accuracy of both bundled models beside their peers, as one Markdown table.

    python -m benchmarks.accuracy --dev FOLDER --goemotions FOLDER [--model DIR]

docs/accuracy.md names the files of those folders. Needs the `benchmarks` extra.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from scipy.special import expit, logit
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_union

from scripts.builder import run_builder
from scripts.model.dev_sets import DevSets, LabelledSet
from scripts.model.figures import System, label_figures, markdown_table
from spacy_emotive import Analyzer
from spacy_emotive.measures.counts import f_measure
from spacy_emotive.ontology.lexicon import bundled_lexicon
from spacy_emotive.util.extras import require

NINE = bundled_lexicon().labels
NAMES = bundled_lexicon().emotion_names
COSTS = (1, 3, 10)
FOLDS = 5


def nrclex() -> System:
    """Its own word list on lower-cased tokens, with no lemmas. One word gives an emotion."""
    lexicon = require("nrclex", extra="benchmarks").NRCLex()

    def scores(text: str) -> list[float]:
        lexicon.load_token_list(re.findall(r"[a-z']+", text.lower()))
        counts = {NAMES[x]: n for x, n in lexicon.raw_emotion_scores.items() if x in NAMES}
        return [1 - 0.5 ** counts.get(label, 0) for label in NINE]

    return System(NINE, lambda texts: np.array(list(map(scores, texts))))


def tfidf(train: LabelledSet) -> System:
    vectorizer = make_union(
        TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), min_df=2, sublinear_tf=True),
    )
    matrix = vectorizer.fit_transform(train.texts)
    fits = [fit_label(matrix, truth) for truth in train.gold.T]

    def score(texts: Sequence[str]) -> np.ndarray:
        features = vectorizer.transform(texts)
        return expit([model.decision_function(features) - logit(cut) for model, cut in fits]).T

    return System(train.labels, score)


def fit_label(matrix: Any, truth: np.ndarray) -> tuple[LogisticRegression, float]:
    """The classifier and the threshold with the best F in cross-validation."""
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
    trials = []
    for cost in COSTS:
        model = LogisticRegression(C=cost, solver="liblinear", dual=True, random_state=0)
        scores = cross_val_predict(model, matrix, truth, cv=folds, method="predict_proba")[:, 1]
        precision, recall, thresholds = precision_recall_curve(truth, scores)
        f = f_measure(precision, recall)[:-1]
        trials.append((f.max(), model, thresholds[f.argmax()]))
    _, model, threshold = max(trials, key=lambda trial: trial[0])
    return model.fit(matrix, truth), threshold


def main(
    dev: Annotated[Path, typer.Option(exists=True, help="The folder of the labelled sets.")],
    goemotions: Annotated[Path, typer.Option(exists=True, help="The folder of its splits.")],
    model: Annotated[Path | None, typer.Option(help="A saved pipeline to score too.")] = None,
) -> None:
    """Score every system on the parts of the sets that nothing was tuned on."""
    tuning, reported = (DevSets(dev, goemotions, NAMES, tuning) for tuning in (True, False))
    systems = {
        "context model": System.of(Analyzer()),
        "fast model": System.of(Analyzer(fast=True)),
        "nrclex": nrclex(),
        "TF-IDF, trained on E-c": tfidf(tuning.six_sets()["E-c"]),
    }
    if model:
        systems[model.name] = System.of(Analyzer.from_disk(model))
    print(markdown_table({name: label_figures(x, reported) for name, x in systems.items()}))


if __name__ == "__main__":
    run_builder(main)
