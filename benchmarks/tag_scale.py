"""How `emotive tag` scales: peak memory on all posts and on a tenth, and one worker against two.

    python benchmarks/tag_scale.py POSTS...

The posts are first copied to plain JSON Lines, so that every run reads the same format.
"""

import argparse
import itertools
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from spacy_emotive.posts import PostReader, to_json

# A child's peak starts from its parent's size, so a small process starts and measures each run.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def run_tag(posts: Path, output: Path, workers: int) -> tuple[float, float]:
    """Seconds from start to exit, and the peak megabytes of the largest process."""
    command = [sys.executable, "-m", "spacy_emotive", "tag", str(posts), "-o", str(output)]
    started = time.perf_counter()
    result = subprocess.run(
        [sys.executable, "-c", MEASURE, *command, "--workers", str(workers)],
        capture_output=True,
        text=True,
    )
    seconds = time.perf_counter() - started
    if result.returncode:
        sys.exit(result.stderr)
    output.unlink()
    return seconds, int(result.stdout) * BYTES_PER_RSS_UNIT / 1e6


def copy_posts(files: list[Path], whole: Path, tenth: Path) -> int:
    reader = PostReader(files)
    with whole.open("wb") as stream:
        stream.writelines(to_json(post.fields) + b"\n" for post in reader)
    with whole.open("rb") as source, tenth.open("wb") as stream:
        stream.writelines(itertools.islice(source, reader.tally.posts // 10))
    return reader.tally.posts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--format", choices=["jsonl", "csv", "parquet"], default="jsonl")
    arguments = parser.parse_args()
    seconds, peaks = {}, {}
    with tempfile.TemporaryDirectory() as folder:
        whole, tenth = Path(folder, "all.jsonl"), Path(folder, "tenth.jsonl")
        output = Path(folder, f"tagged.{arguments.format}")
        total = copy_posts(arguments.files, whole, tenth)
        print("| posts | workers | seconds | posts/s | peak MB a process |")
        print("|---|---|---|---|---|")
        for workers, (posts, count) in itertools.product(
            (1, 2), [(tenth, total // 10), (whole, total)]
        ):
            took, peak = run_tag(posts, output, workers)
            seconds[posts, workers], peaks[posts, workers] = took, peak
            print(f"| {count:,} | {workers} | {took:.1f} | {count / took:,.0f} | {peak:.0f} |")
    print(f"\nTwo workers against one: {seconds[whole, 1] / seconds[whole, 2]:.2f} times as fast")
    for workers in (1, 2):
        growth = peaks[whole, workers] / peaks[tenth, workers] - 1
        print(f"Peak memory with --workers {workers}, all posts against a tenth: {growth:+.0%}")


if __name__ == "__main__":
    main()
