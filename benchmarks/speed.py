"""Times every interface beside its fastest peer, on any files of posts.

    python benchmarks/speed.py posts.jsonl.gz --size 1000 --size 40000

Each figure is the median over fresh processes on one thread, in which every post is seen once.
Ours and the peer's take turns. Needs the `benchmarks` extra and en_core_web_sm.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Annotated

import typer

from spacy_emotive.posts import PostReader

# What is timed, our task, and the peer's.
PAIRS = {
    "pipe": ("`Analyzer.pipe`", "pipe", "roberta"),
    "table": ("`Analyzer.table`", "table", "roberta"),
    "call": ("`analyzer(text)`", "one_at_a_time", "roberta"),
    "nlp-pipe": ("blank + `emotive`, `pipe`", "blank_emotive_pipe", "roberta"),
    "nlp-call": ("blank + `emotive`, `nlp(text)`", "blank_emotive_call", "roberta"),
    "fast-table": ("fast, `Analyzer.table`", "fast_table", "vader"),
    "fast-pipe": ("fast, `Analyzer.pipe`", "fast_pipe", "vader"),
    "fast-call": ("fast, `analyzer(text)`", "fast_one_at_a_time", "vader"),
    "fast-nlp-pipe": ("fast, blank + `emotive`, `pipe`", "fast_blank_emotive_pipe", "asent_pipe"),
    "fast-nlp-call": ("fast, `nlp(text)`", "fast_blank_emotive_call", "asent_call"),
    "tokenizer": ("our tokenizer", "our_tokenizer", "stock_tokenizer"),
    "tagger": ("`emotive_pos_tagger`", "our_tagger", "small_tagger"),
    "tag": ("`emotive tag --fast`, one worker", "tag_command", "vader_script"),
}
OTHERS = ("small-model", "start-up", "documents")

VADER_SCRIPT = """
import json, sys
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer
analyzer = SentimentIntensityAnalyzer()
with open(sys.argv[1], encoding="utf-8") as posts, open(sys.argv[2], "w") as output:
    for line in posts:
        post = json.loads(line)
        output.write(json.dumps(post | analyzer.polarity_scores(post["text"])) + "\\n")
"""
ONE_THREAD = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=ONE_THREAD, check=True, capture_output=True).stdout


def run(task, posts):
    """Commands are timed whole by the clock; other tasks report their own CPU time."""
    output = posts.with_name("output.jsonl")
    commands = {
        "tag_command": ["-m", "spacy_emotive", "tag", posts, "-o", output, "--workers=1", "--fast"],
        "vader_script": ["-c", VADER_SCRIPT, posts, output],
        "explain_command": ["-m", "spacy_emotive", "explain", "Not scared, just sooo relieved"],
        "import_spacy": ["-c", "import spacy"],
    }
    if task not in commands:
        return json.loads(python(Path(__file__).with_name("speed_tasks.py"), task, posts))
    start = time.perf_counter()
    python(*commands[task])
    return {"seconds": time.perf_counter() - start}


def medians(tasks, posts, runs):
    results = [{task: run(task, posts) for task in tasks} for _ in range(runs)]
    return {
        task: {name: median(result[task][name] for result in results) for name in results[0][task]}
        for task in tasks
    }


def write_posts(texts, path):
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), "utf-8")
    return path


def compare(names, posts, size, runs):
    pairs = [PAIRS[name] for name in names if name in PAIRS]
    found = medians(list(dict.fromkeys(task for _, *both in pairs for task in both)), posts, runs)
    print(f"\n| {size:,} posts | µs a post | peer | its µs a post | times as fast |\n{'|---' * 5}|")
    for title, ours, peer in pairs:
        mine, theirs = (found[task]["seconds"] / size * 1e6 for task in (ours, peer))
        print(f"| {title} | {mine:.1f} | {peer} | {theirs:.1f} | {theirs / mine:.2f} |", flush=True)
    if "small-model" in names:
        added = medians(["small_model"], posts, 1)["small_model"]["added"]
        print(f"\n`emotive` makes en_core_web_sm {added:.1%} slower.", flush=True)


def start_up(folder, runs):
    tasks = ["explain_command", "import_spacy", "plugin_import", "add_pipe"]
    found = medians(tasks, write_posts([], folder / "none.jsonl"), runs)
    explain, spacy, plugin, add_pipe = (found[task]["seconds"] for task in tasks)
    print(f"\n`emotive explain`: {explain:.2f} s, {spacy / explain:.2f} times as fast as the")
    print(
        f"{spacy:.2f} s of importing spaCy. The plugin adds {plugin * 1000:.0f} ms to spacy.blank."
    )
    print(f"add_pipe: {add_pipe:.2f} s and {found['add_pipe']['megabytes']:.0f} MB.", flush=True)


def documents(texts, folder, runs):
    print(f"\n| one document, characters | `analyzer(text)`, s | `load()`, s |\n{'|---' * 3}|")
    for length in (10_000, 100_000, 1_000_000):
        posts = write_posts(["\n".join(texts[:20_000])[:length]], folder / "document.jsonl")
        found = medians(["one_at_a_time", "our_pipeline"], posts, runs)
        print(f"| {length:,} | " + " | ".join(f"{x['seconds']:.3f}" for x in found.values()) + " |")


def main(
    files: list[Path],
    size: Annotated[list[int] | None, typer.Option(help="Posts to time; may repeat.")] = None,
    runs: int = 3,
    only: Annotated[str, typer.Option(help="Names, with commas.")] = ",".join([*PAIRS, *OTHERS]),
) -> None:
    names, sizes = only.split(","), size or [40_000]
    if unknown := set(names) - {*PAIRS, *OTHERS}:
        raise typer.BadParameter(f"There is nothing called {', '.join(unknown)}.")
    texts = [post.text for post in islice(PostReader(files), max(sizes))]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for count in sorted({min(count, len(texts)) for count in sizes}):
            compare(names, write_posts(texts[:count], folder / "posts.jsonl"), count, runs)
        if "start-up" in names:
            start_up(folder, runs)
        if "documents" in names:
            documents(texts, folder, runs)


if __name__ == "__main__":
    typer.run(main)
