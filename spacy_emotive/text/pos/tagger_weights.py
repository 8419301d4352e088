"""The tagger's weights, and their file: a NumPy archive of plain arrays."""

from io import BytesIO
from typing import Any, NamedTuple, Self
from zipfile import BadZipFile
from zlib import error as ZlibError

import numpy as np

from spacy_emotive.errors import EmotiveError

FORMAT_VERSION = 1
_NAME_LISTS = ("tags", "features", "vector_keys")


class TaggerWeights(NamedTuple):
    """A network with one hidden layer, which reads a window of words.

    embeddings: a row for each of `features`, then zeros for an unknown one.
    vectors: a row for each of `vector_keys`, then zeros for an unknown word.
    projection: from a word's vector to its embedding.
    window: from a word's embedding to the hidden layer, side by side for each place in the window.
    output: from the hidden layer to `tags`.
    """

    tags: list[str]
    features: list[str]
    vector_keys: list[str]
    embeddings: np.ndarray
    vectors: np.ndarray
    projection: np.ndarray
    window: np.ndarray
    output: np.ndarray

    def to_bytes(self) -> bytes:
        arrays = self._asdict()
        for name in _NAME_LISTS:
            arrays[name] = np.frombuffer("\n".join(arrays[name]).encode(), np.uint8)
        buffer = BytesIO()
        np.savez(buffer, format_version=FORMAT_VERSION, **arrays)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        try:
            arrays: dict[str, Any] = dict(np.lib.npyio.NpzFile(BytesIO(data), allow_pickle=False))
            version = int(arrays.pop("format_version"))
            if version == FORMAT_VERSION:
                names = {name: arrays[name].tobytes().decode().split("\n") for name in _NAME_LISTS}
                return cls(**(arrays | names))
        except (BadZipFile, KeyError, TypeError, ValueError, ZlibError) as error:
            raise EmotiveError(f"The tagger's weights are damaged: {error}") from error
        raise EmotiveError(
            f"The tagger's weights have format version {version}, and this version of "
            f"spacy-emotive reads only {FORMAT_VERSION}."
        )
