"""The labelled texts that the bundled models learn from."""

import csv
import hashlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

ASSETS = Path(__file__).parents[2] / "assets" / "model"

# Each source has its own habits, for which training allows with an offset for each label.
GUIDE, EARLY, GOEMOTIONS = SOURCES = range(3)
# How likely a reader is to mark an emotion of each level.
CHANCE_OF_LEVEL = {GUIDE: (0, 0.3, 0.65, 0.87, 0.98), EARLY: (0, 0.5, 0.85, 0.98)}
CHANCE_OF_GOLD = 0.9

Span = tuple[int, int]


class Marked(NamedTuple):
    """One emotion of a text, as GUIDE.md describes it. A faint one has no evidence."""

    emotion: str
    chance: float
    own: bool = True
    evidence: tuple[Span, ...] = ()
    target: Span | None = None


class Labelled(NamedTuple):
    text: str
    emotions: list[Marked]
    source: int


def post_hash(text: str) -> str:
    """Stands for a post in the files of labels, which may hold no text."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=6).hexdigest()


def by_hash(texts: Iterable[str]) -> dict[str, str]:
    return {post_hash(text): text for text in texts}


def read_labels(name: str, texts: Mapping[str, str], source: int = GUIDE) -> list[Labelled]:
    """Those posts of a file of labels that are among `texts`, which is by hash."""
    return [
        Labelled(texts[digest], list(_parse(labels, source)), source)
        for digest, labels in _rows(ASSETS / name)[1:]
        if digest in texts
    ]


def read_labelled_posts(texts: Mapping[str, str]) -> list[Labelled]:
    paths = sorted(ASSETS.glob("labels/*.tsv"))
    return [post for path in paths for post in read_labels(f"labels/{path.name}", texts)]


def read_written() -> list[Labelled]:
    return [
        Labelled(text, list(_parse(labels, GUIDE)), GUIDE)
        for path in sorted(ASSETS.glob("written/*.tsv"))
        for _, text, labels in _rows(path)[1:]
    ]


def read_early_written() -> list[Labelled]:
    return [
        Labelled(text, [Marked(label, CHANCE_OF_GOLD) for label in labels.split()], EARLY)
        for text, labels in _rows(ASSETS / "early_written.tsv")[1:]
    ]


def read_goemotions(path: Path, emotion_names: Mapping[str, str]) -> list[Labelled]:
    """One split, with `labels.txt` beside it. Labels that are not names of ours are dropped."""
    names = path.with_name("labels.txt").read_text(encoding="utf-8").split()
    comments = []
    for text, numbers, _ in _rows(path):
        ours = {emotion_names.get(names[int(number)], "") for number in numbers.split(",")}
        marked = [Marked(label, CHANCE_OF_GOLD) for label in sorted(ours) if label]
        comments.append(Labelled(text, marked, GOEMOTIONS))
    return comments


def read_subtitles(folder: Path) -> list[str]:
    """XED's lines, without its labels."""
    emotional = [row[0] for row in _rows(folder / "en-annotated.tsv")]
    return [text.strip() for text in emotional + [row[1] for row in _rows(folder / "neu_en.txt")]]


def read_word_list(name: str) -> set[str]:
    lines = (ASSETS / name).read_text(encoding="utf-8").splitlines()
    return {word for line in lines if not line.startswith("#") for word in line.split()}


def _parse(labels: str, source: int) -> Iterator[Marked]:
    """Labels such as "fear3o:7-21,30-32:28-41 sadness1"; see README.md beside them."""
    for label in labels.split():
        head, evidence, target = f"{label}::".split(":")[:3]
        stem = head.removesuffix("o")
        chance = CHANCE_OF_LEVEL[source][int(stem[-1])]
        targets = _spans(target)
        yield Marked(stem[:-1], chance, stem == head, _spans(evidence), next(iter(targets), None))


def _spans(field: str) -> tuple[Span, ...]:
    edges = (span.split("-") for span in field.split(",") if span)
    return tuple((int(start), int(end)) for start, end in edges)


def _rows(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
