"""The file of word counts: a line for each count, followed by the words that have it."""

from collections import defaultdict
from collections.abc import Mapping
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

BUNDLED_WORD_COUNTS = files("spacy_emotive") / "data" / "word_counts.txt"


def read_word_counts(path: Traversable = BUNDLED_WORD_COUNTS) -> dict[int, list[str]]:
    """Return the words of a file, grouped by their count."""
    rows = map(str.split, path.read_text(encoding="utf-8").splitlines())
    return {int(row[0]): row[1:] for row in rows}


def write_word_counts(counts: Mapping[str, int], path: Path) -> None:
    """Save counts, highest first. Grouping them halves both the file and the time to load it."""
    groups = defaultdict(list)
    for word in sorted(counts):
        groups[counts[word]].append(word)
    lines = (f"{count} {' '.join(groups[count])}\n" for count in sorted(groups, reverse=True))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(lines), encoding="utf-8", newline="\n")
