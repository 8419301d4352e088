"""A model made ready to run: one batch in, its analyses or its table out."""

from collections.abc import Sequence
from itertools import repeat
from typing import Any

import numpy as np

from .analysis import Analysis, Cue, Modifier
from .classifier.network import Floats
from .detection import Detector, Findings
from .model import Model
from .ontology.match import WordSpan
from .pausing import pausing_collection
from .scoring import Scorer


class Engine:
    @pausing_collection
    def __init__(self, model: Model) -> None:
        self.model = model
        self.detector = Detector(model)
        self.scorer = Scorer(model, self.detector.emotions)

    @pausing_collection
    def analyses(self, texts: Sequence[str]) -> list[Analysis]:
        findings = self.detector.detect(texts)
        scores, strengths = self.scorer.score(findings.passages, findings.first_passages)
        return list(
            map(
                Analysis,
                texts,
                self._emotions(scores),
                self._cues(findings),
                repeat(self.model.labels),
                scores.tolist(),
                strengths.tolist(),
            )
        )

    @pausing_collection
    def columns(self, texts: Sequence[str], with_cues: bool) -> dict[str, list[Any]]:
        labels = self.model.labels
        scores = strengths = np.zeros((0, len(labels)))
        cues: list[list[Cue]] = []
        if texts:
            findings = self.detector.detect(texts)
            scores, strengths = self.scorer.score(findings.passages, findings.first_passages)
            cues = self._cues(findings) if with_cues else []
        emotions = self._emotions(scores)
        columns: dict[str, list[Any]] = {
            "emotion": [found[0] if found else None for found in emotions],
            "emotions": emotions,
        }
        groups = {"is": scores >= self.model.threshold, "score": scores, "strength": strengths}
        for prefix, values in groups.items():
            for label, column in zip(labels, values.T.tolist(), strict=True):
                columns[f"{prefix}_{label}"] = column
        if with_cues:
            columns["cues"] = [list(map(Cue.to_dict, found)) for found in cues]
        return columns

    def _emotions(self, scores: Floats) -> list[list[str]]:
        labels = self.model.labels
        emotions: list[list[str]] = [[] for _ in range(len(scores))]
        rows, columns = (scores >= self.model.threshold).nonzero()
        order = (-scores[rows, columns]).argsort(kind="stable")
        for row, column in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
            emotions[row].append(labels[column])
        return emotions

    def _cues(self, findings: Findings) -> list[list[Cue]]:
        stream, labels = findings.stream, self.model.labels
        cues: list[list[Cue]] = [[] for _ in stream.texts]
        start_of, end_of = stream.starts.item, stream.ends.item
        edges = stream.text_edges.tolist()
        number, text, origin = -1, "", 0

        def modifiers(spans: tuple[WordSpan, ...]) -> tuple[Modifier, ...]:
            offsets = [(start_of(start) - origin, end_of(end - 1) - origin) for start, end in spans]
            return tuple([Modifier(text[start:end], start, end) for start, end in offsets])

        for match in findings.cues:
            entry = match.entry
            if entry.emotion not in labels:
                continue
            if match.start > edges[number + 1]:
                while match.start > edges[number + 1]:
                    number += 1
                text, origin = stream.texts[number], end_of(edges[number])
            start, end = start_of(match.start) - origin, end_of(match.end - 1) - origin
            cues[number].append(
                Cue(
                    text[start:end],
                    start,
                    end,
                    entry.text,
                    entry.emotion,
                    match.strength,
                    bool(match.negators),
                    entry.optional,
                    entry.slang,
                    entry.interjection,
                    entry.source,
                    modifiers(match.intensifiers) if match.intensifiers else (),
                    modifiers(match.negators) if match.negators else (),
                    modifiers(match.conjunctions) if match.conjunctions else (),
                )
            )
        return cues
