"""The sets that people labelled, which measure the models and fit their calibration.

Each has a part to tune on and a part to report. Of a set with one file, these are its even and
its odd records.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import srsly

from spacy_emotive.measures.gold import gold_labels

from .sources import read_goemotions

SIX = ("anger", "disgust", "fear", "happiness", "sadness", "surprise")


class LabelledSet(NamedTuple):
    """`gold` is by text and label."""

    texts: list[str]
    labels: tuple[str, ...]
    gold: np.ndarray


@dataclass
class DevSets:
    """`goemotions` is the folder of its splits."""

    folder: Path
    goemotions: Path
    emotion_names: Mapping[str, str]
    tuning: bool

    def half(self, name: str) -> list[dict[str, Any]]:
        return self.whole(name)[0 if self.tuning else 1 :: 2]

    def whole(self, name: str) -> list[Any]:
        return list(srsly.read_jsonl(self.folder / f"{name}.jsonl"))

    def six_sets(self) -> dict[str, LabelledSet]:
        part = "train" if self.tuning else "dev"
        split = self.goemotions / ("dev.tsv" if self.tuning else "test.tsv")
        comments = [
            {"text": comment.text, "labels": [marked.emotion for marked in comment.emotions]}
            for comment in read_goemotions(split, self.emotion_names)
        ]
        nine = tuple(sorted(set(self.emotion_names.values())))
        return {
            "E-c": self._labelled(self.whole(f"semeval2018-ec-{part}"), SIX),
            "EmoEvent": self._labelled(self.whole(f"emoevent-{part}"), SIX),
            "dialogue": self._labelled(self.half("dialogue"), SIX),
            "reviews": self._labelled(self.half("app-reviews"), SIX),
            "situations": self._labelled(self.half("situations"), (*SIX, "shame")),
            "GoEmotions": self._labelled(comments, nine),
        }

    def neutral(self) -> list[str]:
        return [record["text"] for record in self.half("neutral")]

    def airline(self, sentiment: str) -> list[str]:
        return [item["text"] for item in self.half("airline") if item["sentiment"] == sentiment]

    def _labelled(self, records: list[Any], labels: tuple[str, ...]) -> LabelledSet:
        found = (gold_labels(record["labels"], self.emotion_names) for record in records)
        gold = np.array([[label in names for label in labels] for names in found])
        return LabelledSet([record["text"] for record in records], labels, gold)
