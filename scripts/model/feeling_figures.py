"""How right the evidence, the owners and the targets of feelings are."""

import random
import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from spacy_emotive import Analyzer, Feeling
from spacy_emotive.measures.counts import f_measure

from .sources import Labelled, Span


def feeling_figures(analyzer: Analyzer, posts: Sequence[Labelled]) -> dict[str, float]:
    """Over the emotions that both the labels and the model give a post."""
    owners, evidence, given_targets, gold_targets = [], [], [], []
    for post, analysis in zip(posts, analyzer.pipe([post.text for post in posts]), strict=True):
        for emotion in analysis.emotions:
            found = [feeling for feeling in analysis.feelings if feeling.emotion == emotion]
            gold = [m for m in post.emotions if m.emotion == emotion and m.evidence]
            if not gold:
                continue
            owners.append((any(m.own for m in gold), any(feeling.own for feeling in found)))
            marked = [span for m in gold for span in m.evidence]
            evidence.append(any(_overlaps(span, marked) for span in _evidence(found)))
            ours, theirs = _targets(found), [m.target for m in gold if m.target]
            given_targets += [_overlaps(span, theirs) for span in ours]
            gold_targets += [_overlaps(span, ours) for span in theirs]
    precision, recall = np.mean(given_targets), np.mean(gold_targets)
    return {
        "emotions compared": len(owners),
        "evidence overlaps": np.mean(evidence),
        "own is right": np.mean([gold == found for gold, found in owners]),
        "others' emotions compared": sum(not gold for gold, _ in owners),
        "others' emotions found": np.mean([not found for gold, found in owners if not gold]),
        "targets, P": precision,
        "targets, R": recall,
        "targets, F": f_measure(precision, recall),
    }


def headline_figures(analyzer: Analyzer, headlines: Sequence[Any]) -> dict[str, float]:
    """How often a target overlaps what people marked as the cause or the target."""
    hits = []
    for record, found in zip(headlines, analyzer.pipe(x["text"] for x in headlines), strict=True):
        roles = [
            (x["start"], x["end"]) for x in record["spans"] if x["role"] in ("cause", "target")
        ]
        hits += [_overlaps(span, roles) for span in _targets(found.feelings) if roles]
    return {"headline targets": len(hits), "headline targets that overlap": float(np.mean(hits))}


def deletion_figures(analyzer: Analyzer, texts: Sequence[str]) -> dict[str, float]:
    """How far a score falls without its evidence, and without as many other words."""
    chance, drops = random.Random(0), []
    for analysis in analyzer.pipe(texts):
        words = [match.span() for match in re.finditer(r"\S+", analysis.text)]
        for emotion in analysis.emotions:
            evidence = _evidence(f for f in analysis.feelings if f.emotion == emotion)
            others = [word for word in words if not _overlaps(word, evidence)]
            if len(others) < (count := len(words) - len(others)):
                continue
            spared = sorted(set(words) - set(chance.sample(others, count)))
            shorter = (" ".join(analysis.text[a:b] for a, b in kept) for kept in (others, spared))
            drops.append([analysis.scores[emotion] - analyzer(x).scores[emotion] for x in shorter])
    with_evidence, at_random = np.mean(drops, axis=0)
    return {"fall without evidence": with_evidence, "fall without other words": at_random}


def _evidence(feelings: Iterable[Feeling]) -> list[Span]:
    return [part[1:] for feeling in feelings for part in feeling.evidence]


def _targets(feelings: Iterable[Feeling]) -> list[Span]:
    return [feeling.target[1:] for feeling in feelings if feeling.target]


def _overlaps(span: Span, others: Iterable[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)
