"""Why a text got its emotions."""

from typing import NamedTuple

import numpy as np

from spacy_emotive.classifiers.passages import Passages

from .analysis import Analysis
from .detection import Findings
from .runner import Engine
from .scoring import Scorer

MOST_WORDS = 5
SMALLEST_WEIGHT = 0.05


class WeightedWord(NamedTuple):
    """`weight` is how far the classifier's log-odds fall when the word is hidden from it."""

    text: str
    start_char: int
    end_char: int
    weight: float


class Explanation(NamedTuple):
    """`words` has, for each emotion found, the words that the classifier gave most weight."""

    analysis: Analysis
    words: dict[str, list[WeightedWord]]


def explain(engine: Engine, analysis: Analysis) -> Explanation:
    learned = engine.model.classifier.labels if engine.model.classifier else ()
    findings = engine.detector.detect([analysis.text])
    words = {
        emotion: _weighted_words(engine.scorer, findings, engine.model.labels.index(emotion))
        if emotion in learned
        else []
        for emotion in analysis.emotions
    }
    return Explanation(analysis, words)


def _weighted_words(scorer: Scorer, findings: Findings, column: int) -> list[WeightedWord]:
    """Hide each token of the best passage in turn."""
    stream, (rows, edges, cues, traits, _) = findings.stream, findings.passages
    logits = scorer.answer(findings.passages).logits[:, column]
    best = int(logits.argmax())
    passage = slice(edges[best], edges[best + 1])
    starts, ends = stream.starts[passage], stream.ends[passage]
    is_word = (ends > 0) & (rows[passage] > 0)
    tokens = list(dict.fromkeys(zip(starts[is_word].tolist(), ends[is_word].tolist(), strict=True)))
    if not tokens:
        return []
    # A copy of the passage for each token, and the word that closes the last copy.
    words_again = np.append(np.tile(np.arange(passage.start, passage.stop), len(tokens)), 0)
    is_kept = np.concatenate([*((starts != a) | (ends != b) for a, b in tokens), [True]])
    hidden = Passages(
        rows[words_again] * is_kept,
        np.arange(len(tokens) + 1) * len(starts),
        cues[[best] * len(tokens)],
        None if traits is None else traits[words_again] * is_kept,
    )
    weights = (logits[best] - scorer.answer(hidden).logits[:, column]).tolist()
    text = stream.texts[0]
    words = [
        WeightedWord(text[start:end], start, end, round(weight, 2))
        for (start, end), weight in zip(tokens, weights, strict=True)
    ]
    words.sort(key=lambda word: -word.weight)
    return words[:1] + [word for word in words[1:MOST_WORDS] if word.weight >= SMALLEST_WEIGHT]
