"""A model made ready to run: one batch in, its analyses or its table out."""

from collections.abc import Sequence
from itertools import repeat
from typing import Any, NamedTuple

from spacy_emotive.classifiers.passages import Floats
from spacy_emotive.matcher.match import WordSpan

from .analysis import Analysis
from .detection import Detector, Findings
from .feelings import FeelingFinder
from .model import Model
from .results import Cue, Feeling, Modifier
from .scoring import DECIMALS, Scorer

# With `own_only`, a lower score than this is left as it is, whoever it belongs to.
SLIGHT_SCORE = 0.1

# Makes a named tuple without the call to its constructor, which is written in Python.
_new: Any = tuple.__new__


class _Batch(NamedTuple):
    """All but `findings` are by text. `feelings` is empty unless they were asked for."""

    findings: Findings
    scores: Floats
    strengths: Floats
    emotions: list[list[str]]
    feelings: list[list[Feeling]]


class Engine:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._labels = frozenset(model.labels)
        # What has no score at all has no evidence, even at a threshold of 0.
        self._threshold = max(model.threshold, 10.0**-DECIMALS)
        self.detector = Detector(model)
        self.scorer = Scorer(model, self.detector.emotions)

    def analyses(self, texts: Sequence[str], threads: int = 1) -> list[Analysis]:
        findings, scores, _, emotions, feelings = self._run(texts, True, threads)
        labels, cues = repeat(self.model.labels), self._cues(findings)
        return list(map(Analysis, texts, emotions, cues, labels, scores.tolist(), feelings))

    def columns(
        self, texts: Sequence[str], with_cues: bool, with_feelings: bool, threads: int = 1
    ) -> dict[str, list[Any]]:
        # An empty text gives an empty batch its columns.
        batch, count = self._run(texts or [""], with_feelings, threads), len(texts)
        emotions = batch.emotions[:count]
        columns: dict[str, list[Any]] = {
            "emotion": [found[0] if found else None for found in emotions],
            "emotions": emotions,
        }
        is_found = batch.scores >= self._threshold
        groups = {"is": is_found, "score": batch.scores, "strength": batch.strengths}
        for prefix, values in groups.items():
            for label, column in zip(self.model.labels, values[:count].T.tolist(), strict=True):
                columns[f"{prefix}_{label}"] = column
        if with_cues:
            cues = self._cues(batch.findings)[:count]
            columns["cues"] = [list(map(Cue.to_dict, found)) for found in cues]
        if with_feelings:
            feelings = batch.feelings[:count]
            columns["feelings"] = [list(map(Feeling.to_dict, found)) for found in feelings]
        return columns

    def _run(self, texts: Sequence[str], with_feelings: bool, threads: int) -> _Batch:
        model, findings = self.model, self.detector.detect(texts)
        passages, first_passages = findings.passages, findings.first_passages
        answer = self.scorer.answer(passages, threads)
        scores, strengths = self.scorer.score(passages, first_passages, answer.logits)
        feelings: list[list[Feeling]] = []
        if model.own_only:
            feelings = self._own_feelings(FeelingFinder(model, findings, answer), scores)
        emotions = self._emotions(scores, self._threshold)
        if with_feelings and not model.own_only:
            feelings = self._feelings(FeelingFinder(model, findings, answer), scores, emotions)
        return _Batch(findings, scores, strengths, emotions, feelings)

    def _emotions(self, scores: Floats, threshold: float) -> list[list[str]]:
        labels = self.model.labels
        emotions: list[list[str]] = [[] for _ in range(len(scores))]
        rows, columns = (scores >= threshold).nonzero()
        order = (-scores[rows, columns]).argsort(kind="stable")
        for row, column in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
            emotions[row].append(labels[column])
        return emotions

    def _feelings(
        self, finder: FeelingFinder, scores: Floats, emotions: list[list[str]]
    ) -> list[list[Feeling]]:
        column = self.model.labels.index
        return [
            finder.feelings(n, {x: scores.item(n, column(x)) for x in found}) if found else []
            for n, found in enumerate(emotions)
        ]

    def _own_feelings(self, finder: FeelingFinder, scores: Floats) -> list[list[Feeling]]:
        """The writer's feelings. The score of an emotion that only others feel is set to 0."""
        likely = self._emotions(scores, min(self._threshold, SLIGHT_SCORE))
        kept = []
        for number, feelings in enumerate(self._feelings(finder, scores, likely)):
            own = [feeling for feeling in feelings if feeling.own]
            for emotion in set(likely[number]).difference(feeling.emotion for feeling in own):
                scores[number, self.model.labels.index(emotion)] = 0
            kept.append([feeling for feeling in own if feeling.score >= self._threshold])
        return kept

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
