"""One evaluation: every report that the examples allow."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from spacy_emotive.analyzer import Analyzer
from spacy_emotive.engine.model import Model
from spacy_emotive.errors import EmotiveError
from spacy_emotive.measures.gold import (
    count_labels,
    gold_label,
    listed_counts,
    rare_labels,
    unknown_labels,
    used_labels,
)
from spacy_emotive.util.atomic import PathLike, replacing_file
from spacy_emotive.util.wording import counted, suggestion

from .cue_report import report_cues
from .examples import Example
from .hashtag_settings import HashtagSettings
from .label_report import report_labels
from .rating_report import report_ratings

FEW_POSTS = 10


class Report(Protocol):
    def text(self) -> str: ...

    def to_dict(self) -> dict[str, Any]: ...


@dataclass
class Evaluation:
    """notes: what was left out, or should not be trusted."""

    reports: dict[str, Report] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def text(self) -> str:
        parts = [report.text() for report in self.reports.values()]
        return "\n\n".join(filter(None, [*parts, "\n".join(self.notes)]))

    def save(self, path: PathLike) -> None:
        figures = {name: report.to_dict() for name, report in self.reports.items()}
        with replacing_file(path) as draft:
            draft.write_text(json.dumps(figures | {"notes": self.notes}, indent=2) + "\n")


def evaluate_examples(
    examples: Sequence[Example],
    analyzer: Analyzer,
    *,
    only: Sequence[str] = (),
    hashtags: HashtagSettings | None = None,
) -> Evaluation:
    """only: the names of the labels to score, if not all that the examples use."""
    labelled = [example for example in examples if example.labels is not None]
    with_cues = [example for example in examples if example.cues is not None]
    rated = [example for example in examples if example.rating is not None]
    if not (labelled or with_cues or rated):
        raise EmotiveError("There is nothing to score: no post has labels, cues or a rating.")
    result = Evaluation()
    labels = _choose_labels(labelled, analyzer.model, only, result.notes)
    if labelled:
        result.reports["labels"] = report_labels(labelled, analyzer, labels)
    if with_cues:
        result.reports["cues"] = report_cues(with_cues, analyzer)
        result.notes += _unknown_in_cues(with_cues, analyzer.labels)
    if rated:
        result.reports["ratings"] = report_ratings(rated, analyzer)
    if hashtags:
        from .hashtag_report import report_hashtags  # scikit-learn is slow to import

        if not labels:
            raise EmotiveError("--hashtags needs posts with labels, and no post has one.")
        result.reports["hashtags"] = report_hashtags(labelled, analyzer.model, labels, hashtags)
    return result


def _choose_labels(
    examples: Sequence[Example], model: Model, only: Sequence[str], notes: list[str]
) -> list[str]:
    counts = count_labels(example.labels or () for example in examples)
    labels = used_labels(counts, model.labels)
    unknown = listed_counts(unknown_labels(counts, model.labels), model.labels)
    if unknown and not labels:
        raise EmotiveError(
            f"The model has none of these labels: {unknown}. Its own are {', '.join(model.labels)}."
        )
    if only:
        wanted = {_named_label(name, model, labels) for name in only}
        labels = [label for label in labels if label in wanted]
    if unknown:
        notes.append(f"Left out, as the model lacks them: {unknown}.")
    if examples and not counts:
        notes.append("No post has a label, so all were taken as neutral.")
    if rare := rare_labels({label: counts[label] for label in labels}, FEW_POSTS):
        notes.append(f"Too few posts for the figures to be trusted: {listed_counts(rare)}.")
    return labels


def _named_label(name: str, model: Model, labels: Sequence[str]) -> str:
    label = gold_label(name, model.emotion_names)
    if label not in labels:
        raise EmotiveError(
            f"--emotions: {name!r}{suggestion(name, labels)} is not among the labels that both "
            f"the model and the posts have: {', '.join(labels) or 'none'}."
        )
    return label


def _unknown_in_cues(examples: Sequence[Example], labels: Sequence[str]) -> list[str]:
    cues = (cue for example in examples for cue in example.cues or ())
    unknown = [x.emotions for x in cues if not x.optional and set(x.emotions).isdisjoint(labels)]
    if not unknown:
        return []
    names = ", ".join(map(repr, sorted(set().union(*unknown)))) or "none is given"
    return [
        f"Took {counted(len(unknown), 'cue')} as optional, as the model lacks the emotion: {names}."
    ]
