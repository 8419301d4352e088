"""Texts as the context model will read them, with what it should answer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from joblib import cpu_count
from scipy.special import expit

from spacy_emotive.analyzer import BATCH_TEXTS
from spacy_emotive.classifiers.answers import Marks
from spacy_emotive.classifiers.context import ContextClassifier
from spacy_emotive.classifiers.pieces import Pieces
from spacy_emotive.classifiers.session import run_network
from spacy_emotive.engine.detection import Detector, Findings
from spacy_emotive.engine.model import Model

from .sources import GUIDE, Labelled, Span

# Words are no evidence of an emotion that the text lacks, but there are very many such words.
ABSENT_WEIGHT = 0.15
# Other people's emotions are rare, and would be learned last.
OTHERS_WEIGHT = 2.5
LABEL_SHARE = 0.65


class Lesson(NamedTuple):
    """One text.

    chances: of each emotion.
    marks, weights: by piece, in the order of `Marks`, what to answer and how much it matters.
    features: a teacher's, for a student to copy.
    """

    ids: np.ndarray
    traits: np.ndarray
    source: int
    chances: np.ndarray
    marks: np.ndarray
    weights: np.ndarray
    features: np.ndarray | None = None


class LessonReader:
    """Makes lessons of the texts that are one passage and hold some word."""

    def __init__(self, model: Model) -> None:
        assert isinstance(model.classifier, ContextClassifier)
        self._classifier = model.classifier
        self._labels = model.classifier.cue_labels
        self._detector = Detector(model)

    def from_labels(self, labelled: Sequence[Labelled]) -> list[Lesson]:
        return [lesson for _, lesson in self._from_labels(labelled)]

    def by_text(self, labelled: Sequence[Labelled]) -> dict[str, Lesson]:
        return dict(self._from_labels(labelled))

    def blended(self, labelled: Sequence[Labelled]) -> dict[str, Lesson]:
        """The answers of this reader's own model, moved towards the labels."""
        answers = self.answers([item.text for item in labelled])
        return {text: _blend(x, answers[text]) for text, x in self._from_labels(labelled)}

    def _from_labels(self, labelled: Sequence[Labelled]) -> Iterator[tuple[str, Lesson]]:
        for first, findings, pieces in self._batches([item.text for item in labelled]):
            for number in _whole_texts(findings, pieces):
                item = labelled[first + number]
                yield item.text, self._labelled(item, findings, pieces, number)

    def answers(self, texts: Sequence[str]) -> dict[str, Lesson]:
        teacher, lessons = self._classifier, {}
        for first, findings, pieces in self._batches(texts):
            features, marks, _ = run_network(teacher.network, pieces, cpu_count())
            chances = expit(features @ teacher.output_weights + teacher.output_bias)
            marks = expit(marks).astype(np.float16)
            for number in _whole_texts(findings, pieces):
                passage = findings.first_passages[number]
                own = slice(*pieces.edges[passage : passage + 2])
                lessons[texts[first + number]] = Lesson(
                    pieces.ids[own],
                    pieces.traits[own],
                    GUIDE,
                    chances[passage].astype(np.float32),
                    marks[own],
                    _weights(chances[passage], marks[own]),
                    features[passage].astype(np.float16),
                )
        return lessons

    def _batches(self, texts: Sequence[str]) -> Iterator[tuple[int, Findings, Pieces]]:
        for first in range(0, len(texts), BATCH_TEXTS):
            findings = self._detector.detect(texts[first : first + BATCH_TEXTS])
            yield first, findings, self._classifier.piece_table.pieces(findings.passages)

    def _labelled(self, item: Labelled, findings: Findings, pieces: Pieces, number: int) -> Lesson:
        stream, passage = findings.stream, findings.first_passages[number]
        own = slice(*pieces.edges[passage : passage + 2])
        words = slice(*stream.text_edges[number : number + 2])
        origin = stream.ends[words.start]
        starts, ends = stream.starts[words] - origin, stream.ends[words] - origin
        firsts = pieces.of_word[words] - own.start
        ids = pieces.ids[own]
        # Every piece of a word takes the mark of its first.
        heads = np.unique(firsts[firsts >= 0])
        head_of_piece = heads[heads.searchsorted(np.arange(len(ids)), "right") - 1]

        def within(spans: Sequence[Span]) -> np.ndarray:
            inside = [firsts[(starts < end) & (ends > start)] for start, end in spans]
            return np.isin(head_of_piece, np.concatenate(inside))

        chances = np.zeros(len(self._labels), np.float32)
        marks = np.zeros((len(ids), 2 * len(self._labels) + 1), np.float16)
        weights = np.zeros_like(marks)
        answer, weight = Marks.split(marks), Marks.split(weights)
        for marked in item.emotions:
            column = self._labels.index(marked.emotion)
            chances[column] = max(chances[column], marked.chance)
            if marked.evidence:
                evidence = within(marked.evidence)
                answer.evidence[evidence, column] = 1
                answer.own[evidence] = marked.own
                weight.own[evidence] = 1 if marked.own else OTHERS_WEIGHT
                weight.evidence[:, column] = weight.target[:, column] = 1
                if marked.target:
                    answer.target[within([marked.target]), column] = 1
        if item.source == GUIDE:
            weight.evidence[:, chances == 0] = ABSENT_WEIGHT
        return Lesson(ids, pieces.traits[own], item.source, chances, marks, weights)


def _blend(label: Lesson, answer: Lesson) -> Lesson:
    share = LABEL_SHARE * (label.weights >= 1)
    return answer._replace(
        source=label.source,
        chances=answer.chances + LABEL_SHARE * (label.chances - answer.chances),
        marks=(answer.marks + share * (label.marks - answer.marks)).astype(np.float16),
        weights=np.maximum(label.weights, answer.weights),
    )


def _whole_texts(findings: Findings, pieces: Pieces) -> list[int]:
    firsts = findings.first_passages
    is_whole = np.diff(firsts, append=len(pieces.edges) - 1) == 1
    return (is_whole & (np.diff(pieces.edges)[firsts] > 0)).nonzero()[0].tolist()


def _weights(chances: np.ndarray, marks: np.ndarray) -> np.ndarray:
    """A teacher's marks for an emotion matter as far as the text has it."""
    weights = np.zeros_like(marks)
    weight, presence = Marks.split(weights), np.minimum(1.5 * chances, 1)
    weight.evidence[:] = np.maximum(presence, ABSENT_WEIGHT)
    weight.target[:] = presence
    weight.own[:] = (Marks.split(marks).evidence * presence).max(axis=1)
    return weights
