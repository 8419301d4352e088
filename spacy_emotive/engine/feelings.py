"""Finds, for each emotion of a text, where it shows, whose it is and what it is about."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from spacy_emotive.classifiers.fast import FastClassifier
from spacy_emotive.classifiers.passages import Floats
from spacy_emotive.matcher.match import Match, WordSpan
from spacy_emotive.text.words import BREAK, SYMBOL, TEXT_END

from .detection import Findings
from .model import Model
from .results import Feeling, Stretch
from .scoring import Answer

# The rest of these are log-odds. A word is evidence from the first, or if this near to the best.
EVIDENCE_FROM, EVIDENCE_RANGE = -0.4, 0.7
# A cue has the ontology's word for it, so it needs less.
CUE_RANGE = 1.5
# A target has a word that reaches the first, and takes in neighbours that reach the second.
TARGET_FROM, TARGET_WIDENS_FROM = -0.3, -0.7
# Of several targets, evidence takes the likeliest, less this for each word between them.
COST_OF_DISTANCE = 0.3

# Without marks, the evidence is the weightiest words.
MOST_WORDS = 3
SHARE_OF_WEIGHTIEST = 0.5


class _Found(NamedTuple):
    evidence: list[WordSpan]
    own: bool | None = None
    target: WordSpan | None = None


class FeelingFinder:
    """Serves one batch."""

    def __init__(self, model: Model, findings: Findings, answer: Answer) -> None:
        self._model = model
        self._findings = findings
        self._logits, self._features, self._marks = answer
        self._edges = findings.passages.edges.tolist()
        self._first_passages = [*findings.first_passages.tolist(), len(self._edges) - 1]
        self._flags = findings.stream.flags.data
        self._starts, self._ends = findings.stream.starts.data, findings.stream.ends.data
        self._cues: dict[tuple[int, str], list[Match]] = {}
        for cue in findings.cues:
            if not cue.negators:
                passage = bisect_right(self._edges, cue.start) - 1
                self._cues.setdefault((passage, cue.entry.emotion), []).append(cue)

    def feelings(self, number: int, scores: dict[str, float]) -> list[Feeling]:
        """Those of one text, in text order, with at least one for each emotion of `scores`."""
        feelings = []
        for emotion, score in scores.items():
            for evidence, own, target in self._find(number, emotion):
                about = self._stretches(number, [target])[0] if target else None
                feelings.append(
                    Feeling(emotion, score, self._stretches(number, evidence), own, about)
                )
        return sorted(feelings, key=_start)

    def _find(self, number: int, emotion: str) -> list[_Found]:
        first, last = self._first_passages[number : number + 2]
        if not self._marks and (cues := self._cues_in(first, last, emotion)):
            sure = [cue for cue in cues if not cue.entry.optional]
            return [_Found([span for cue in sure or cues for span in _with_modifiers(cue)])]
        find = self._by_marks if self._marks else self._by_weights
        passages = self._passages(first, last, emotion)
        return [found for passage in passages for found in find(passage, emotion)]

    def _passages(self, first: int, last: int, emotion: str) -> Iterable[int]:
        """Those of a text that show the emotion."""
        if last - first == 1:
            return (first,)
        bound = [p for p in range(first, last) if self._binding_cues(p, emotion)]
        if not self._has_learned(emotion):
            return bound
        logits = self._logits[first:last, self._model.labels.index(emotion)]
        showing = logits >= (0 if bound else min(logits.max(), 0))
        return sorted({*bound, *(showing.nonzero()[0] + first).tolist()})

    def _by_weights(self, passage: int, emotion: str) -> list[_Found]:
        assert self._model.classifier
        start, end = self._words_of(passage)
        column = self._model.classifier.labels.index(emotion)
        weights = self._word_weights(passage, column)[start - self._edges[passage] :].tolist()
        order = sorted(range(end - start), key=weights.__getitem__, reverse=True)
        least = min(SHARE_OF_WEIGHTIEST * weights[order[0]], weights[order[0]])
        chosen = [start + n for n in order[:MOST_WORDS] if weights[n] >= least]
        return [_Found([(word, word + 1) for word in chosen])]

    def _by_marks(self, passage: int, emotion: str) -> list[_Found]:
        marks, classifier = self._marks, self._model.classifier
        assert marks and classifier
        start, end = self._words_of(passage)
        binding = self._binding_cues(passage, emotion)
        if emotion in classifier.cue_labels:
            column = classifier.cue_labels.index(emotion)
            shows = marks.evidence[start:end, column].tolist()
            evidence = self._marked_evidence(passage, emotion, shows, binding)
        else:
            # The network has no marks for a label of the user's, so the nearest emotion stands in.
            column = int(marks.evidence[start:end].max(axis=0).argmax())
            evidence = [span for cue in binding for span in _with_modifiers(cue)]
            evidence = _joined(evidence or self._by_weights(passage, emotion)[0].evidence)
        targets = self._targets(marks.target[start:end, column].tolist(), start)
        groups: dict[WordSpan | None, list[WordSpan]] = {}
        for span in evidence:
            groups.setdefault(_nearest(targets, span), []).append(span)
        return [
            _Found(spans, bool(sum(marks.own[a:b].sum() for a, b in spans) > 0), target)
            for target, spans in groups.items()
        ]

    def _marked_evidence(
        self, passage: int, emotion: str, shows: list[float], binding: list[Match]
    ) -> list[WordSpan]:
        start, _ = self._words_of(passage)
        least = EVIDENCE_FROM if binding else min(EVIDENCE_FROM, max(shows) - EVIDENCE_RANGE)
        spans = _runs(shows, least, start)
        for cue in self._cues_in(passage, passage + 1, emotion):
            shown = max(shows[cue.start - start : cue.end - start])
            if cue in binding or shown >= least - CUE_RANGE:
                spans += _with_modifiers(cue)
        trimmed = [self._trimmed(span) for span in _joined(spans)]
        return [span for span in trimmed if span] or _joined(spans)

    def _targets(self, logits: list[float], start: int) -> dict[WordSpan, float]:
        if max(logits) < TARGET_FROM:
            return {}
        spans = filter(None, map(self._trimmed, _runs(logits, TARGET_WIDENS_FROM, start)))
        peaks = {(a, b): max(logits[a - start : b - start]) for a, b in spans}
        return {span: peak for span, peak in peaks.items() if peak >= TARGET_FROM}

    def _word_weights(self, passage: int, column: int) -> Floats:
        """How much each word of a passage adds to one of the classifier's labels."""
        classifier, words = self._model.classifier, slice(*self._edges[passage : passage + 2])
        if isinstance(classifier, FastClassifier):
            rows = self._findings.passages.rows[words.start : words.stop + 1]
            return classifier.word_weights(rows, self._features[passage], column)
        assert self._marks and self._marks.weights is not None
        return self._marks.weights[words, column].astype(float)

    def _has_learned(self, emotion: str) -> bool:
        return self._model.classifier is not None and emotion in self._model.classifier.labels

    def _binding_cues(self, passage: int, emotion: str) -> list[Match]:
        """The cues that give their emotion whatever the classifier says."""
        cues = self._cues_in(passage, passage + 1, emotion)
        if not self._has_learned(emotion):
            return cues
        return [cue for cue in cues if cue.entry.custom and not cue.entry.optional]

    def _cues_in(self, first: int, last: int, emotion: str) -> list[Match]:
        return [cue for n in range(first, last) for cue in self._cues.get((n, emotion), ())]

    def _words_of(self, passage: int) -> WordSpan:
        """A text's first passage opens with its edge, which is no word."""
        start, end = self._edges[passage : passage + 2]
        return start + (self._flags[start] & TEXT_END), end

    def _trimmed(self, span: WordSpan) -> WordSpan | None:
        """Without the punctuation at its ends."""
        words = [n for n in range(*span) if self._flags[n] & SYMBOL or not self._flags[n] & BREAK]
        return (words[0], words[-1] + 1) if words else None

    def _stretches(self, number: int, spans: list[WordSpan]) -> tuple[Stretch, ...]:
        starts, ends, text = self._starts, self._ends, self._findings.stream.texts[number]
        origin = ends[self._edges[self._first_passages[number]]]
        # The words of a hashtag or a contraction all have its offsets.
        offsets = _joined([(starts[a] - origin, ends[b - 1] - origin) for a, b in _joined(spans)])
        return tuple([Stretch(text[start:end], start, end) for start, end in offsets])


def _with_modifiers(cue: Match) -> list[WordSpan]:
    return [(cue.start, cue.end), *cue.intensifiers]


def _runs(values: list[float], least: float, start: int) -> list[WordSpan]:
    return _joined([(n, n + 1) for n, value in enumerate(values, start) if value >= least])


def _joined(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """In order, with those that touch made one."""
    if len(spans) == 1:
        return spans
    joined: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def _nearest(targets: dict[WordSpan, float], evidence: WordSpan) -> WordSpan | None:
    def fit(target: WordSpan) -> float:
        distance = max(target[0] - evidence[1], evidence[0] - target[1], 0)
        return targets[target] - COST_OF_DISTANCE * distance

    return max(targets, key=fit, default=None)


def _start(feeling: Feeling) -> int:
    return feeling.evidence[0].start_char
