"""A model made ready to run: one batch in, its analyses or its table out."""

from collections.abc import Sequence
from itertools import repeat
from typing import Any

import numpy as np

from spacy_emotive.classifiers.network import Floats
from spacy_emotive.matcher.match import WordSpan

from .analysis import Analysis, Cue, Modifier
from .detection import Detector, Findings
from .model import Model
from .scoring import Scorer

# Makes a named tuple without the call to its constructor, which is written in Python.
_new: Any = tuple.__new__


class Engine:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._labels = frozenset(model.labels)
        self.detector = Detector(model)
        self.scorer = Scorer(model, self.detector.emotions)

    def analyses(self, texts: Sequence[str]) -> list[Analysis]:
        findings = self.detector.detect(texts)
        scores, _ = self.scorer.score(findings.passages, findings.first_passages)
        return list(
            map(
                Analysis,
                texts,
                self._emotions(scores),
                self._cues(findings),
                repeat(self.model.labels),
                scores.tolist(),
            )
        )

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
        stream, labels = findings.stream, self._labels
        texts = stream.texts
        cues: list[list[Cue]] = [[] for _ in texts]
        if not findings.cues:
            return cues
        # Indexing a memoryview gives a Python int several times as fast as indexing an array.
        starts, ends = stream.starts.data, stream.ends.data
        edges = stream.text_edges.tolist()
        number, text, origin, text_end = -1, "", 0, 0

        def modifiers(spans: tuple[WordSpan, ...]) -> tuple[Modifier, ...]:
            found = []
            for first, last in spans:
                start, end = starts[first] - origin, ends[last - 1] - origin
                found.append(_new(Modifier, (text[start:end], start, end)))
            return tuple(found)

        for match in findings.cues:
            entry = match.entry
            if entry.emotion not in labels:
                continue
            while match.start > text_end:
                number += 1
                text, origin, text_end = texts[number], ends[text_end], edges[number + 1]
            start, end = starts[match.start] - origin, ends[match.end - 1] - origin
            fields = (
                text[start:end],
                start,
                end,
                entry.text,
                entry.emotion,
                match.strength,
                match.negators != (),
                entry.optional,
                entry.slang,
                entry.interjection,
                entry.source,
                match.intensifiers and modifiers(match.intensifiers),
                match.negators and modifiers(match.negators),
                match.conjunctions and modifiers(match.conjunctions),
            )
            cues[number].append(_new(Cue, fields))
        return cues
