"""The `emotive_pos_tagger` component."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from spacy.attrs import IS_SPACE, ORTH, POS, TAG
from spacy.parts_of_speech import IDS
from spacy.pipeline import Pipe
from spacy.strings import get_string_id
from spacy.tokens import Doc
from spacy.util import minibatch
from spacy.vocab import Vocab

from spacy_emotive.errors import EmotiveError
from spacy_emotive.text.pos.tagger import Tagger, load_tagger
from spacy_emotive.text.pos.tagger_weights import TaggerWeights
from spacy_emotive.util.atomic import PathLike, replacing_file

WEIGHTS_FILE = "weights.npz"
# White space has no ARK tag, and gets the one that spaCy's own models give it.
SPACE_TAG = "_SP"
# A tag for two words in one ("I'm") has the part of speech of the first. ARK's P and V also cover
# what Universal Dependencies calls SCONJ and AUX. Mentions are names, as in Tweebank.
UNIVERSAL_POS = {
    "N": "NOUN",
    "S": "NOUN",
    "^": "PROPN",
    "Z": "PROPN",
    "M": "PROPN",
    "@": "PROPN",
    "O": "PRON",
    "L": "PRON",
    "X": "PRON",
    "Y": "PRON",
    "V": "VERB",
    "A": "ADJ",
    "R": "ADV",
    "!": "INTJ",
    "D": "DET",
    "P": "ADP",
    "T": "ADP",
    "&": "CCONJ",
    "$": "NUM",
    ",": "PUNCT",
    "E": "SYM",
    "#": "X",
    "~": "X",
    "U": "X",
    "G": "X",
    SPACE_TAG: "SPACE",
}


class PosTagger(Pipe):
    """Sets `token.tag_` to a tag of the ARK tweet tag set, and `token.pos_` from it.

    overwrite: whether to tag tokens that already have a tag or a part of speech.
    """

    def __init__(self, vocab: Vocab, name: str, *, overwrite: bool = False) -> None:
        self.vocab = vocab
        self.name = name
        self.overwrite = overwrite
        self._use(load_tagger())

    @property
    def labels(self) -> tuple[str, ...]:
        return (*self.tagger.weights.tags, SPACE_TAG)

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in minibatch(stream, size=batch_size):
            try:
                self._annotate(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.tagger.weights.to_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._use(Tagger(TaggerWeights.from_bytes(data)))
        return self

    def to_disk(self, path: PathLike, *, exclude: Iterable[str] = ()) -> None:
        with replacing_file(Path(path) / WEIGHTS_FILE) as draft:
            draft.write_bytes(self.to_bytes())

    def from_disk(self, path: PathLike, *, exclude: Iterable[str] = ()) -> Self:
        file = Path(path) / WEIGHTS_FILE
        try:
            return self.from_bytes(file.read_bytes())
        except (OSError, EmotiveError) as error:
            raise EmotiveError(f"Cannot read {file}: {error}") from error

    def _use(self, tagger: Tagger) -> None:
        self.tagger = tagger
        for tag in self.labels:
            self.vocab.strings.add(tag, allow_transient=False)  # type: ignore[call-arg]
        self._annotations = np.array(
            [(get_string_id(tag), IDS[UNIVERSAL_POS.get(tag, "X")]) for tag in self.labels],
            np.uint64,
        )

    def _annotate(self, docs: Sequence[Doc]) -> None:
        tokens = np.concatenate([doc.to_array([ORTH, IS_SPACE, TAG, POS]) for doc in docs])
        is_word = tokens[:, 1] == 0
        doc_of_word = np.repeat(np.arange(len(docs)), list(map(len, docs)))[is_word]
        orths, places = np.unique(tokens[is_word, 0], return_inverse=True)
        # A component sourced from another pipeline keeps that one's vocabulary.
        strings: Any = docs[0].vocab.strings
        words = list(map(strings.__getitem__, orths.tolist()))
        numbers = np.full(len(tokens), self.labels.index(SPACE_TAG))
        numbers[is_word] = self.tagger.tag_numbers(words, places, doc_of_word)
        annotations = self._annotations[numbers]
        if not self.overwrite:
            is_tagged = tokens[:, 2:].any(axis=1)
            annotations[is_tagged] = tokens[is_tagged, 2:]
        end = 0
        for doc in docs:
            start, end = end, end + len(doc)
            doc.from_array([TAG, POS], annotations[start:end])
