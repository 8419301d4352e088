"""How fast `emotive bootstrap` is, and how much memory it needs.

    python benchmarks/bootstrap_speed.py POSTS... [--timed-rounds 20] [--memory-posts 2700000]

Speed: the default method, from files to a saved pipeline, against 100 rounds of the paper's, which
refits LIBLINEAR from scratch. Those are extrapolated from the first rounds, and their time to read
the posts is left out. Times are CPU seconds on one thread.

Memory: the default method on as many posts as the paper had, all with a hashtag as they were there.
"""

import argparse
import itertools
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from spacy_emotive.bootstrap.filters import PostFilter
from spacy_emotive.bootstrap.learning import prepare
from spacy_emotive.bootstrap.presets import PRESETS, Method
from spacy_emotive.bootstrap.rounds import Progress, run_rounds
from spacy_emotive.bootstrap.seeds import make_start
from spacy_emotive.engine.model import Model
from spacy_emotive.posts import PostReader

# A child's peak starts from its parent's size, so a small process starts and measures each run.
MEASURE = """
import os, resource, subprocess, sys
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""
BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def run_default(files: list[Path], output: Path) -> tuple[float, float]:
    """CPU seconds and peak gigabytes of the whole command."""
    command = ["-m", "spacy_emotive", "bootstrap", *files, "-o", output, "--from-scratch"]
    result = subprocess.run(
        [sys.executable, "-c", MEASURE, sys.executable, *command], capture_output=True, text=True
    )
    if result.returncode:
        sys.exit(result.stderr)
    seconds, peak = map(float, result.stdout.split())
    return seconds, peak * BYTES_PER_RSS_UNIT / 1e9


def time_paper_rounds(files: list[Path], rounds: int) -> list[float]:
    settings = PRESETS[Method.PAPER]
    start = make_start(Model.bundled(["ontology"]), settings)
    corpus, judge = prepare(PostReader(files), start, settings)
    steps = run_rounds(corpus, judge, start.classes, Progress(start.seeds), settings)
    with threadpool_limits(1):
        clock = [time.process_time()]
        clock += (time.process_time() for _ in itertools.islice(steps, rounds))
    return np.diff(clock).tolist()


def write_many(files: list[Path], count: int, path: Path) -> None:
    """Repeat the usable posts. Copies get words of other posts, and some a new word or hashtag."""
    texts = list(PostFilter(PRESETS[Method.DEFAULT]).with_hashtags(PostReader(files)))
    rng = random.Random(0)
    with path.open("w", encoding="utf-8") as file:
        for number, text in enumerate(itertools.islice(itertools.cycle(texts), count)):
            if number >= len(texts):
                words = [word for word in rng.choice(texts).split() if word.isalpha()][-3:]
                new = rng.choice(["", f"word{number}", f"#tag{number}"])
                text = " ".join([text, *words, new])
            print(json.dumps({"text": text}), file=file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("posts", nargs="+", type=Path)
    parser.add_argument("--timed-rounds", type=int, default=20)
    parser.add_argument("--memory-posts", type=int, default=2_700_000, help="0 skips this part")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        seconds, peak = run_default(args.posts, Path(folder, "given"))
        print(f"default method, files to pipeline: {seconds:.1f} s, peak {peak:.2f} GB", flush=True)

        timed = time_paper_rounds(args.posts, args.timed_rounds)
        if len(timed) < 6:
            print("The paper's method ends too soon on these posts to be extrapolated.")
        else:
            later = np.arange(len(timed), PRESETS[Method.PAPER].rounds)
            # The first round also imports scikit-learn.
            trend = np.polynomial.Polynomial.fit(range(1, len(timed)), timed[1:], 1)
            level = np.mean(timed[-5:])
            print(f"paper's method, {len(timed)} rounds timed: {sum(timed):.1f} s")
            for name, rest in [
                ("at the mean of the last five", level * len(later)),
                ("on their straight-line trend", np.maximum(trend(later), level).sum()),
            ]:
                total = sum(timed) + rest
                print(f"  100 rounds, {name}: {total:.0f} s, {total / seconds:.1f} times as long")

        if args.memory_posts:
            many = Path(folder, "many.jsonl")
            write_many(args.posts, args.memory_posts, many)
            seconds, peak = run_default([many], Path(folder, "many"))
            print(f"default method, {args.memory_posts:,} posts: {seconds:.1f} s, {peak:.2f} GB")


if __name__ == "__main__":
    main()
