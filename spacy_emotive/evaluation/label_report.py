"""How well a model gives posts their labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spacy_emotive.analyzer import Analyzer
from spacy_emotive.measures.counts import LabelScores, score_labels
from spacy_emotive.measures.text_tables import label_table
from spacy_emotive.util.wording import counted

from .examples import Example


@dataclass(frozen=True)
class LabelReport:
    posts: int
    threshold: float
    scores: LabelScores

    def text(self) -> str:
        title = f"Labels: {counted(self.posts, 'post')}, threshold {self.threshold:g}"
        return f"{title}\n{label_table(self.scores)}"

    def to_dict(self) -> dict[str, Any]:
        return {"posts": self.posts, "threshold": self.threshold, **self.scores.to_dict()}


def report_labels(
    examples: Sequence[Example], analyzer: Analyzer, labels: Sequence[str]
) -> LabelReport:
    found = (result.emotions for result in analyzer.pipe([example.text for example in examples]))
    scores = score_labels((example.labels or () for example in examples), found, labels)
    return LabelReport(len(examples), analyzer.model.threshold, scores)
