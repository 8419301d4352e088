"""How often corrected shares' intervals hold the true share, with people's labels as the coder.

    python -m benchmarks.corrected_shares FILE... [--fast] [--cache FOLDER]

Each file of labelled posts is one corpus. docs/validation.md names them.
"""

from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from joblib import Memory

from scripts.builder import run_builder
from spacy_emotive import Analyzer
from spacy_emotive.measures.counts import f_measure
from spacy_emotive.measures.gold import post_labels
from spacy_emotive.measures.intervals import wilson
from spacy_emotive.measures.text_tables import format_table
from spacy_emotive.posts import PostReader, ReadOptions
from spacy_emotive.validation.correction import Votes, label_findings
from spacy_emotive.validation.scored import Scored, score_texts
from spacy_emotive.validation.strata import draw, sample_parts, stratify

MIN_SHARE = 0.02
HEADER = ["label", "true", "covered", "raw error", "error", "width", "random's", "P, R, F covered"]


def simulate(
    scored: Scored, gold: np.ndarray, labels: list[int], size: int, draws: int, seed: int
) -> np.ndarray:
    """By label, draw, figure (share, precision, recall, F), and then value, low and high."""
    strata = stratify(scored)
    parts, sizes = sample_parts(scored.scores, strata), np.bincount(strata)
    random = np.random.default_rng(seed)
    figures = np.full((len(labels), draws, 4, 3), np.nan)
    for number in range(draws):
        posts = draw(strata, parts, random.random(len(gold)), size)
        coders = np.ones(len(posts), int)
        votes = Votes(posts, strata[posts], sizes[strata[posts]], coders, gold[posts].astype(int))
        for row, label in enumerate(labels):
            found = label_findings(votes, scored, label)
            estimates = found.corrected, found.precision, found.recall, found.f
            figures[row, number] = [estimate or (np.nan,) * 3 for estimate in estimates]
    return figures


def summary(figures: np.ndarray, found: np.ndarray, gold: np.ndarray, size: int) -> list[float]:
    """One label's row. A figure that a draw could not estimate counts as not covered."""
    share, right = gold.mean(), (found & gold).sum()
    precision, recall = right / max(found.sum(), 1), right / gold.sum()
    truth = np.array([share, precision, recall, f_measure(precision, recall)])
    value, low, high = figures.transpose(2, 0, 1)
    covered = ((low <= truth + 1e-9) & (truth - 1e-9 <= high)).mean(axis=0)
    # Ours allow for the part of the corpus that was coded, so the simple sample's do too.
    worth = size * (len(gold) - 1) / (len(gold) - size)
    hits = np.random.default_rng(0).hypergeometric(gold.sum(), (~gold).sum(), size, 10_000)
    simple = wilson(hits * worth / size, worth)
    return [
        share,
        covered[0],
        abs(found.mean() - share),
        abs(value[:, 0] - share).mean(),
        (high - low)[:, 0].mean(),
        (simple.high - simple.low).mean(),
        covered[1:].min(),
    ]


def main(
    files: list[Path],
    fast: bool = False,
    size: int = 300,
    draws: int = 200,
    seed: int = 0,
    cache: Annotated[Path | None, typer.Option(help="Keeps the scores for later runs.")] = None,
) -> None:
    analyzer = Analyzer(fast=fast)
    names = analyzer.model.emotion_names

    @Memory(cache, verbose=0).cache
    def score(texts: list[str], first_scores: Any) -> Scored:
        """`first_scores` tells one model's entry in the cache from another's."""
        return score_texts(texts, analyzer)

    for file in files:
        posts = list(PostReader(file, ReadOptions(labels=True)))
        texts = [post.text for post in posts]
        given = [post_labels(post, names) for post in posts]
        gold = np.array([[label in labels for label in analyzer.labels] for labels in given])
        scored = score(texts, score_texts(texts[:20], analyzer).scores.tolist())
        labels = np.flatnonzero(gold.mean(axis=0) > MIN_SHARE).tolist()
        figures = simulate(scored, gold, labels, size, draws, seed)
        rows = {
            analyzer.labels[label]: summary(drawn, scored.found[:, label], gold[:, label], size)
            for label, drawn in zip(labels, figures, strict=True)
        }
        rows["mean"] = np.mean(list(rows.values()), axis=0).tolist()
        print(f"{file.name}: {len(posts):,} posts, {size} coded, {draws} draws")
        cells = ([name, *(f"{value:.1%}" for value in row)] for name, row in rows.items())
        print(format_table(HEADER, cells), end="\n\n")


if __name__ == "__main__":
    run_builder(main)
