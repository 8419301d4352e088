"""What training gains, and how near to the truth it keeps shares.

    python -m benchmarks.after_training --dev FOLDER [--fast] [--only e-c]

docs/accuracy.md names the files of that folder.
"""

import json
import subprocess
import sys
import tempfile
import time
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import numpy as np
import spacy
import typer
from spacy.tokens import DocBin

from scripts.builder import run_builder
from spacy_emotive import Analyzer
from spacy_emotive.engine.model import Model
from spacy_emotive.measures.gold import gold_labels
from spacy_emotive.training.labelled import Labelled
from spacy_emotive.training.outcomes import Outcome
from spacy_emotive.training.readout import Readout
from spacy_emotive.training.train import train

SIX = ("anger", "disgust", "fear", "happiness", "sadness", "surprise")
DRAWS, DRAWN_POSTS, DOCS = 5, 500, 1000


class Part(StrEnum):
    EC = "e-c"
    DRAWS = "draws"
    TOPICS = "topics"
    SPACY = "spacy"


def read(file: Path, base: Model, field: str = "labels") -> Labelled:
    rows = list(map(json.loads, file.read_text(encoding="utf-8").splitlines()))
    gold = [gold_labels(np.atleast_1d(row[field]), base.emotion_names) for row in rows]
    return Labelled([row["text"] for row in rows], gold)


def part_of(posts: Labelled, places: np.ndarray) -> Labelled:
    return Labelled([posts.texts[n] for n in places], [posts.gold[n] for n in places])


def shuffled(posts: Labelled, seed: int) -> np.ndarray:
    return np.random.default_rng(seed).permutation(len(posts.texts))


def found_by(model: Model, posts: Labelled, labels: tuple[str, ...]) -> np.ndarray:
    table = Analyzer.from_model(model).table(posts.texts, all_languages=True)
    return np.transpose([table[f"is_{label}"] for label in labels])


def outcome(model: Model, posts: Labelled, labels: tuple[str, ...] = SIX) -> Outcome:
    return Outcome.of(posts, labels, found_by(model, posts, labels))


def on_ec(folder: Path, base: Model) -> None:
    posts, dev = (read(folder / f"semeval2018-ec-{x}.jsonl", base) for x in ("train", "dev"))
    started = time.process_time()
    model = train(base, posts).model
    seconds = time.process_time() - started
    before, after = (outcome(x, dev).macro_f for x in (base, model))
    print(f"E-c: F {before:.3f} to {after:.3f} on its development file; {seconds:.0f} s of CPU")


def on_draws(folder: Path, base: Model) -> None:
    posts = read(folder / "emoevent-train.jsonl", base)
    # Training leaves the network as it is, so it reads the posts once for all draws.
    readout = Readout(base, posts.texts) if base.reads_context else None

    def on_others(model: Model, others: np.ndarray) -> Outcome:
        if readout is None or model.classifier is None:
            return outcome(model, part_of(posts, others))
        layer = model.classifier
        logits = readout.inputs.features @ layer.output_weights + layer.output_bias
        found = readout.scores(model, logits)[others] >= model.threshold
        return Outcome.of(part_of(posts, others), SIX, found[:, list(map(model.labels.index, SIX))])

    for seed in range(DRAWS):
        drawn, others = np.split(shuffled(posts, seed), [DRAWN_POSTS])
        model = train(base, part_of(posts, drawn)).model
        before, after = on_others(base, others), on_others(model, others)
        print(
            f"EmoEvent, draw {seed}: F {before.macro_f:.3f} to {after.macro_f:.3f}; "
            f"largest error of a share {worst_share(before):.1f} to {worst_share(after):.1f} "
            f"points; neutral labelled {before.neutral_share:.0%} to {after.neutral_share:.0%}"
        )


def worst_share(result: Outcome) -> float:
    return 100 * max(abs(x.share - x.true_share) for x in result.by_label.values())


def on_topics(folder: Path, base: Model) -> None:
    posts, dev = (read(folder / f"emoevent-{x}.jsonl", base, "event") for x in ("train", "dev"))
    posts = part_of(posts, shuffled(posts, 0)[:DRAWN_POSTS])
    for name, keep_context in {"by default": False, "with --context": True}.items():
        model = train(base, posts, keep_context=keep_context).model
        print(f"EmoEvent's events, {name}: F {outcome(model, dev, model.labels).macro_f:.3f}")


def by_spacy(folder: Path, base: Model) -> None:
    posts, dev = (read(folder / f"semeval2018-ec-{x}.jsonl", base) for x in ("train", "dev"))
    nlp = spacy.blank("en")
    with tempfile.TemporaryDirectory() as work:
        for name, part in {"train": part_of(posts, shuffled(posts, 0)[:DOCS]), "dev": dev}.items():
            docs = list(nlp.pipe(part.texts))
            for doc, gold in zip(docs, part.gold, strict=True):
                doc.cats = {label: float(label in gold) for label in SIX}
            DocBin(docs=docs).to_disk(Path(work, f"{name}.spacy"))
        fast = json.dumps(not base.reads_context)
        for command in (
            "init config config.cfg --pipeline emotive",
            "train config.cfg -o out --paths.train train.spacy --paths.dev dev.spacy "
            f"--training.max_steps 1 --components.emotive.fast {fast}",
        ):
            subprocess.run([sys.executable, "-m", "spacy", *command.split()], cwd=work, check=True)
        model = Analyzer.from_disk(Path(work, "out", "model-best")).model
    before, after = (outcome(x, dev).macro_f for x in (base, model))
    print(f"spacy train on {DOCS:,} Docs of E-c: F {before:.3f} to {after:.3f}")


def main(
    dev: Annotated[Path, typer.Option(exists=True, help="The folder of the labelled sets.")],
    fast: Annotated[bool, typer.Option("--fast", help="Train the fast model.")] = False,
    only: Annotated[list[Part] | None, typer.Option(help="Run just this part.")] = None,
) -> None:
    """Train on labelled sets, and score posts that training did not see."""
    parts = dict(zip(Part, (on_ec, on_draws, on_topics, by_spacy), strict=True))
    for part in only or Part:
        parts[part](dev, Model.bundled(fast=fast))


if __name__ == "__main__":
    run_builder(main)
