"""The figures of docs/accuracy.md, for anything that scores texts."""

import csv
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.metrics import average_precision_score

from spacy_emotive import Analyzer
from spacy_emotive.measures.counts import f_by_column

from .dev_sets import DevSets, LabelledSet

CASES = Path(__file__).parents[2] / "tests" / "cases"
COMPLAINING = ("anger", "disgust", "sadness")


class System(NamedTuple):
    """`score` gives a row for each text and a column for each of `labels`. 0.5 decides."""

    labels: Sequence[str]
    score: Callable[[Sequence[str]], np.ndarray]

    @classmethod
    def of(cls, analyzer: Analyzer) -> "System":
        def score(texts: Sequence[str]) -> np.ndarray:
            table = analyzer.table(texts, all_languages=True)
            return np.array([table[f"score_{label}"] for label in analyzer.labels]).T

        return cls(analyzer.labels, score)

    def scores(self, texts: Sequence[str], labels: Sequence[str]) -> np.ndarray:
        """An emotion that the system lacks scores 0."""
        columns = dict(zip(self.labels, self.score(texts).T, strict=True))
        return np.array([columns.get(label, np.zeros(len(texts))) for label in labels]).T

    def share_labelled(self, texts: Sequence[str], labels: Sequence[str] = ()) -> float:
        return float((self.scores(texts, labels or self.labels) >= 0.5).any(axis=1).mean())


def label_figures(system: System, sets: DevSets) -> dict[str, float]:
    figures: dict[str, float] = {}
    precisions, fs = [], []
    for name, labelled in sets.six_sets().items():
        scores = system.scores(labelled.texts, labelled.labels)
        precisions.append(average_precision_score(labelled.gold, scores))
        fs.append(f_by_column(scores >= 0.5, labelled.gold).mean())
        figures |= {f"{name}, AP": precisions[-1], f"{name}, F": fs[-1]}
        if name == "E-c":
            figures["E-c, F over five"] = _f_over_five(scores, labelled)
    return (
        {"six sets, AP": np.mean(precisions), "six sets, F": np.mean(fs)}
        | figures
        | {
            "intensity, r": _intensity(system, sets),
            "neutral tweets labelled": system.share_labelled(sets.neutral()),
            "emotions in 50 of them joined": _emotions_when_joined(system, sets.neutral()),
            "airline, negative found": system.share_labelled(sets.airline("negative"), COMPLAINING),
            "airline, neutral labelled": system.share_labelled(sets.airline("neutral")),
        }
    )


def case_figures(analyzer: Analyzer) -> dict[str, float]:
    results = {name: failed_cases(analyzer, name) for name in ("context.tsv", "emotions.tsv")}
    return {f"{name} holds": 1 - len(failed) / count for name, (failed, count) in results.items()}


def markdown_table(figures: Mapping[str, Mapping[str, float]]) -> str:
    """A column for each system."""
    rows = [["", *figures], ["---"] * (len(figures) + 1)]
    for measure in dict.fromkeys(name for found in figures.values() for name in found):
        values = (found.get(measure, "") for found in figures.values())
        rows.append([measure, *(f"{x:.3f}" if isinstance(x, float) else str(x) for x in values)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def failed_cases(analyzer: Analyzer, name: str) -> tuple[list[dict[str, str]], int]:
    """The lines of a file of cases that do not hold, and how many lines there are."""
    with (CASES / name).open(encoding="utf-8", newline="") as file:
        cases = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    failed = [x for x in cases if not holds(x["expected"], analyzer(x["text"]).emotions)]
    return failed, len(cases)


def holds(expected: str, emotions: Sequence[str]) -> bool:
    """`+x` is there, `+x/y` one of them is, `-x` is not, and `none` means that none is."""
    if expected == "none":
        return not emotions
    return all(
        set(emotions).isdisjoint(rule[1:].split("/")) == (rule[0] == "-")
        for rule in expected.split()
    )


def _f_over_five(scores: np.ndarray, labelled: LabelledSet) -> float:
    """E-c marks most angry tweets as disgust too, so the two are taken as one."""

    def merged(marks: np.ndarray) -> np.ndarray:
        return np.column_stack([marks[:, :2].any(axis=1), marks[:, 2:]])

    assert labelled.labels[:2] == ("anger", "disgust")
    return f_by_column(merged(scores >= 0.5), merged(labelled.gold)).mean()


def _emotions_when_joined(system: System, texts: Sequence[str]) -> float:
    documents = [" ".join(texts[end - 50 : end]) for end in range(50, len(texts) + 1, 50)]
    return float((system.score(documents) >= 0.5).sum(axis=1).mean())


def _intensity(system: System, sets: DevSets) -> float:
    records, correlations = sets.half("semeval2018-intensity-dev"), []
    for name in sorted({record["emotion"] for record in records}):
        rated = [record for record in records if record["emotion"] == name]
        scores = system.scores([record["text"] for record in rated], [sets.emotion_names[name]])
        correlations.append(np.corrcoef(scores[:, 0], [x["intensity"] for x in rated])[0, 1])
    return float(np.mean(correlations))
