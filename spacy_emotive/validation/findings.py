"""What a validation finds."""

import json
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from spacy_emotive.measures.estimates import Estimate
from spacy_emotive.util.atomic import PathLike, replacing_file


@dataclass(frozen=True)
class LabelFindings:
    """One label's figures, weighted to stand for all the posts. None cannot be estimated.

    raw: the share of posts in which the model finds it.
    corrected: the share that the coders would give it, had they coded every post.
    kappa: Cohen's, between the model and the coders.
    alpha: Krippendorff's, between the coders.
    found, labelled: how many coded posts have it from the model, and from any coder.
    """

    raw: float
    corrected: Estimate
    precision: Estimate | None
    recall: Estimate | None
    f: Estimate | None
    kappa: float | None
    alpha: float | None
    found: int
    labelled: int


class Coder(NamedTuple):
    """A sheet's name, its rows, and how many of them are coded."""

    name: str
    rows: int
    coded: int


@dataclass(frozen=True)
class Difference:
    """A post on which the model and the coders do not all agree. `coders` is by sheet."""

    key: str
    text: str
    model: list[str]
    coders: dict[str, list[str]]


@dataclass(frozen=True)
class Validation:
    """by_label: in the order of the model's labels.

    posts, coded, coded_twice: how many count, were coded, and were coded in two sheets or more.
    more_to_halve: about how many more coded posts would halve the intervals.
    differences: first those on which the model was surest.
    notes: what the user should know before trusting the figures.
    methods: a paragraph for a paper.
    """

    by_label: dict[str, LabelFindings]
    posts: int
    coded: int
    coded_twice: int
    coders: list[Coder]
    more_to_halve: int
    differences: list[Difference]
    notes: list[str]
    methods: str = ""

    def to_dict(self) -> dict[str, Any]:
        by_label = self.by_label.items()
        return {
            "posts": self.posts,
            "coded": self.coded,
            "coded_twice": self.coded_twice,
            "coders": [coder._asdict() for coder in self.coders],
            "shares": {label: _share(item) for label, item in by_label},
            "accuracy": {label: _accuracy(item) for label, item in by_label},
            "agreement": {
                label: {"kappa": item.kappa, "alpha": item.alpha} for label, item in by_label
            },
            "more_to_halve": self.more_to_halve,
            "notes": self.notes,
            "methods": self.methods,
            "differences": list(map(asdict, self.differences)),
        }

    def save(self, path: PathLike) -> None:
        text = json.dumps(self.to_dict(), indent=2, ensure_ascii=False)
        with replacing_file(path) as draft:
            draft.write_text(text + "\n", encoding="utf-8", errors="backslashreplace")


def _share(item: LabelFindings) -> dict[str, float]:
    corrected, low, high = item.corrected
    return {"raw": item.raw, "corrected": corrected, "low": low, "high": high}


def _accuracy(item: LabelFindings) -> dict[str, Any]:
    estimates = {"precision": item.precision, "recall": item.recall, "f": item.f}
    figures = {name: estimate and estimate._asdict() for name, estimate in estimates.items()}
    return figures | {"found": item.found, "labelled": item.labelled}
