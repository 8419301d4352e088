"""The labelled texts that the bundled classifier learns from."""

import csv
import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

ASSETS = Path(__file__).parents[2] / "assets" / "model"
IDENTITY_WORDS = ASSETS / "identity_words.txt"
WRITTEN_EXAMPLES = ASSETS / "written_examples.tsv"
MODEL_LABELS = ASSETS / "model_labels.tsv"

Labelled = list[tuple[str, set[str]]]

XED_LABELS = {
    "1": "anger",
    "3": "disgust",
    "4": "fear",
    "5": "joy",
    "6": "sadness",
    "7": "surprise",
}


def read_goemotions(path: Path, emotion_names: Mapping[str, str]) -> Labelled:
    """One split, with `labels.txt` beside it. Labels that are not names of ours are dropped."""
    names = path.with_name("labels.txt").read_text(encoding="utf-8").split()
    return [
        (text, _ours((names[int(number)] for number in numbers.split(",")), emotion_names))
        for text, numbers, _ in _rows(path)
    ]


def read_xed(folder: Path, emotion_names: Mapping[str, str]) -> Labelled:
    emotional = [
        (text, _ours((XED_LABELS.get(n.strip(), "") for n in numbers.split(",")), emotion_names))
        for text, numbers in _rows(folder / "en-annotated.tsv")
    ]
    return emotional + [(" ".join(row[1:]), set()) for row in _rows(folder / "neu_en.txt")]


def read_written_examples() -> Labelled:
    """Plain sentences and other senses of emotion words, which are rare among tweets."""
    return [(text, set(labels.split())) for text, labels in _rows(WRITTEN_EXAMPLES)[1:]]


def post_hash(text: str) -> str:
    """Stands for a post in the file of model labels, which may hold no text."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=6).hexdigest()


def read_model_labels(texts: Iterable[str]) -> list[tuple[str, dict[str, int]]]:
    """Those of the texts that were model-labelled, with a level from 1 to 3 for each emotion."""
    levels = {
        digest: {label[:-1]: int(label[-1]) for label in labels.split()}
        for digest, labels in _rows(MODEL_LABELS)[1:]
    }
    return [(text, levels.pop(digest)) for text in texts if (digest := post_hash(text)) in levels]


def _ours(names: Iterable[str], emotion_names: Mapping[str, str]) -> set[str]:
    return {emotion_names[name] for name in names if name in emotion_names}


def _rows(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
