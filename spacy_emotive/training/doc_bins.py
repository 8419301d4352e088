"""Labels as spaCy keeps them: in `doc.cats`, and in `.spacy` files."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import Post

SUFFIX = ".spacy"
PRESENT_FROM = 0.5

Cats = Mapping[str, float]


def is_doc_bin(file: str) -> bool:
    return file.lower().endswith(SUFFIX)


def labels_of_cats(every: Sequence[Cats]) -> list[list[str] | None]:
    """Each Doc's labels. Among Docs that spell out what they lack, one with no cats has None."""
    states_absence = any(value < PRESENT_FROM for cats in every for value in cats.values())
    return [
        None if states_absence and not cats else [x for x in cats if cats[x] >= PRESENT_FROM]
        for cats in every
    ]


def read_doc_bin(file: str, label_column: str | None) -> Iterator[Post]:
    """A post for each Doc, with the fields `text` and `labels`, which is also called `cats`."""
    texts, every, predicted = list(zip(*_read_docs(file), strict=True)) or ((), (), ())
    if not any(every):
        raise EmotiveError(f"{file} has no labels: none of its {len(texts):,} Docs has `cats`.")
    if any(predicted) and not label_column:
        raise EmotiveError(
            f"{file}: its `cats` look like the scores that this package wrote, which are not "
            "taken for labels. If they are your own, give --label-column cats."
        )
    for number, (text, labels) in enumerate(zip(texts, labels_of_cats(every), strict=True), 1):
        fields = {"text": text, "labels": labels, "cats": labels}
        yield Post(text if text.strip() else "", fields, file, number)


def _read_docs(file: str) -> Iterator[tuple[str, Cats, bool]]:
    from spacy.tokens import DocBin  # slow to import, and other files do without it
    from spacy.vocab import Vocab

    try:
        for doc in DocBin().from_disk(file).get_docs(Vocab()):
            yield doc.text, {str(name): float(x) for name, x in doc.cats.items()}, _is_scored(doc)
    except OSError as error:
        raise EmotiveError(f"Cannot read {file}: {error.strerror or error}.") from error
    except (IndexError, KeyError, TypeError, ValueError) as error:
        raise EmotiveError(f"{file} is damaged, or is not really a {SUFFIX} file.") from error


def _is_scored(doc: Any) -> bool:
    """A component leaves its spans beside the scores that `set_cats` writes."""
    return "emotions" in doc.spans and any(0 < value < 1 for value in doc.cats.values())
