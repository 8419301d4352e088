"""The file of word counts: plain text, with a line for each count, followed by its entries.

Three blocks stand apart by blank lines: words, two-word phrases ("fed_up"), and a line of all their
other prefixes, which take three times as long to work out as to read.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from spacy_emotive import data
from spacy_emotive.util.atomic import replacing_file

JOINER = "_"


class WordCounts(NamedTuple):
    """Words and phrases, grouped by the number of posts that hold them."""

    words: dict[int, list[str]]
    phrases: dict[int, list[str]]
    prefixes: list[str]


def read_word_counts(path: Path = data.WORD_COUNTS) -> WordCounts:
    words, phrases, prefixes = path.read_text(encoding="utf-8").split("\n\n")
    return WordCounts(_read_block(words), _read_block(phrases), prefixes.split())


def write_word_counts(words: Mapping[str, int], phrases: Mapping[str, int], path: Path) -> None:
    entries = {*words, *(phrase.replace(JOINER, "") for phrase in phrases)}
    blocks = (_block(words), _block(phrases), " ".join(sorted(prefixes_of(entries) - entries)))
    with replacing_file(path) as draft:
        draft.write_text("\n\n".join(blocks) + "\n", encoding="utf-8", newline="\n")


def prefixes_of(words: Iterable[str]) -> set[str]:
    return {word[:end] for word in words for end in range(1, len(word))}


def _read_block(block: str) -> dict[int, list[str]]:
    return {int(row[0]): row[1:] for row in map(str.split, block.splitlines())}


def _block(counts: Mapping[str, int]) -> str:
    groups = defaultdict(list)
    for entry in sorted(counts):
        groups[counts[entry]].append(entry)
    return "\n".join(f"{count} {' '.join(groups[count])}" for count in sorted(groups, reverse=True))
