"""The expert: RoBERTa, which reads a text as it was typed, and is too slow to ship."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from joblib import cpu_count
from scipy.special import expit
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from spacy_emotive.classifiers.pieces import Pieces
from spacy_emotive.classifiers.session import run_network

from .export import output_layer, to_onnx
from .lessons import Lesson, LessonReader
from .transformer import Network, blocks_of

# The top layers serve pretraining's own task (Sajjad et al. 2023), and the lower half needs no
# training (Lee et al. 2019). Together that nearly halves the cost.
TOP_LAYERS_DROPPED = 2
MOST_TOKENS = 64
_UNREAD = re.compile(r"https?://\S+|(?<=@)\w+")


class Expert(Network):
    """encoder: a pretrained `RobertaModel`."""

    def __init__(self, encoder: Any, emotions: int) -> None:
        given, config = encoder.embeddings, encoder.config
        super().__init__(config.hidden_size, emotions)
        self.opening_id = config.bos_token_id
        self.pieces, self.norm = given.word_embeddings, given.LayerNorm
        places = given.position_embeddings.weight + given.token_type_embeddings.weight[0]
        self.places = nn.Parameter(places[config.pad_token_id + 1 :].detach(), requires_grad=False)
        self.blocks = blocks_of(encoder.encoder.layer[:-TOP_LAYERS_DROPPED])
        self.frozen = len(self.blocks) // 2
        for part in (self.pieces, self.norm, self.blocks[: self.frozen]):
            part.requires_grad_(False)

    def encode(self, ids: Tensor, traits: Tensor) -> Tensor:
        ids = torch.cat([torch.full_like(ids[:, :1], self.opening_id), ids], dim=1)
        states = self.norm(self.pieces(ids) + self.places[: ids.shape[1]])
        for number, block in enumerate(self.blocks):
            if number == self.frozen:
                states = states + functional.pad(self.traits(traits), (0, 0, 1, 0))
            states = block(states)
        return states


class _Tokens(NamedTuple):
    """A text as the expert reads it, aligned with our pieces."""

    ids: np.ndarray
    piece_of_token: np.ndarray
    token_of_piece: np.ndarray


class Translator:
    """Turns lessons from our pieces to the expert's tokens, and its answers back.

    A text that is too long for the expert is left out.
    """

    def __init__(self, tokenizer: Tokenizer, reader: LessonReader) -> None:
        self._tokenizer = tokenizer
        self._reader = reader

    def lessons(self, ours: Mapping[str, Lesson]) -> list[Lesson]:
        return [_translated(ours[text], tokens) for text, tokens in self._tokens(list(ours))]

    def answers(self, expert: Expert, ours: Mapping[str, Lesson]) -> dict[str, Lesson]:
        """Our lessons, with the expert's chances and marks."""
        tokens = dict(self._tokens(list(ours)))
        lessons = [_translated(ours[text], tokens[text]) for text in tokens]
        edges = np.cumsum([0, *(len(lesson.ids) for lesson in lessons)])
        ids = np.concatenate([lesson.ids for lesson in lessons])
        traits = np.concatenate([lesson.traits for lesson in lessons])
        pieces = Pieces(ids, traits, edges, np.arange(len(ids)))
        features, marks, _ = run_network(to_onnx(expert), pieces, cpu_count())
        weights, bias = output_layer(expert)
        chances, marks = expit(features @ weights + bias), expit(marks).astype(np.float16)
        return {
            text: ours[text]._replace(
                chances=chances[n].astype(np.float32),
                marks=marks[edges[n] + tokens[text].token_of_piece],
            )
            for n, text in enumerate(tokens)
        }

    def _tokens(self, texts: Sequence[str]) -> Iterator[tuple[str, _Tokens]]:
        for text, starts in self._reader.piece_starts(texts).items():
            encoding = self._tokenizer.encode(text)
            unread = [match.span() for match in _UNREAD.finditer(text)]
            tokens = [
                (number, end)
                for number, (_, end) in zip(encoding.ids[1:-1], encoding.offsets[1:-1], strict=True)
                if not any(start < end <= stop for start, stop in unread)
            ]
            if 0 < len(tokens) <= MOST_TOKENS:
                ids, ends = np.array([*tokens, (encoding.ids[-1], len(text) + 1)], np.int32).T
                piece_of_token = (starts.searchsorted(ends) - 1).clip(0)
                yield text, _Tokens(ids, piece_of_token, ends.searchsorted(starts, "right"))


def _translated(ours: Lesson, tokens: _Tokens) -> Lesson:
    traits, marks, weights = (
        by_piece[tokens.piece_of_token] for by_piece in (ours.traits, ours.marks, ours.weights)
    )
    # The last token only closes the text.
    weights[-1] = traits[-1] = 0
    return ours._replace(ids=tokens.ids, traits=traits, marks=marks, weights=weights)
