"""The context model in PyTorch: a BERT encoder whose layers can be thinned, and our outputs."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_emotive.classifiers.passages import CUE_KINDS
from spacy_emotive.classifiers.pieces import FIRST_CUE_BIT, TRAIT_BITS

from .sources import SOURCES

HEAD_WIDTH = 32
POINTER_WIDTH = 48
# Keeps the evidence's log-odds on the scale of the pooled vector's numbers.
PEAK_SCALE = 0.2
# What each kind of cue adds to a word's evidence, and to its passage's peak, before training.
CUE_WEIGHTS = [[0.5, 0.25, -2.0], [0.15, 0.1, -0.8]]


class Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.into = nn.Linear(width, 3 * heads * HEAD_WIDTH)
        self.out = nn.Linear(heads * HEAD_WIDTH, width)

    def forward(self, states: Tensor) -> Tensor:
        batch, heads = states.shape[0], self.out.in_features // HEAD_WIDTH
        split = self.into(states).reshape(batch, -1, 3 * heads, HEAD_WIDTH).transpose(1, 2)
        queries, keys, values = split.split(heads, dim=1)
        weights = (queries @ keys.transpose(2, 3) * HEAD_WIDTH**-0.5).softmax(-1)
        return self.out((weights @ values).transpose(1, 2).reshape(batch, -1, heads * HEAD_WIDTH))


class FeedForward(nn.Module):
    def __init__(self, width: int, units: int) -> None:
        super().__init__()
        self.into = nn.Linear(width, units)
        self.out = nn.Linear(units, width)

    def forward(self, states: Tensor) -> Tensor:
        return self.out(functional.gelu(self.into(states)))


class Block(nn.Module):
    """Half a layer. Pruning may leave it nothing but its normalisation."""

    def __init__(self, part: Attention | FeedForward, norm: nn.LayerNorm) -> None:
        super().__init__()
        self.part: Attention | FeedForward | None = part
        self.norm = norm

    def forward(self, states: Tensor) -> Tensor:
        return self.norm(states + self.part(states) if self.part else states)


class Transformer(nn.Module):
    """Reads passages of one length, so that it needs no padding and no mask.

    encoder: a pretrained `BertModel`.
    meanings: for each of our pieces, the encoder's pieces that it starts from.
    """

    def __init__(self, encoder: Any, meanings: list[list[int]], emotions: int) -> None:
        super().__init__()
        given = encoder.embeddings
        vectors = given.word_embeddings.weight.detach()
        width = vectors.shape[1]
        start = torch.stack([vectors[ids].sum(0) / len(ids) ** 0.7 for ids in meanings])
        self.pieces = nn.Embedding.from_pretrained(start, freeze=False, sparse=True)
        self.traits = nn.Linear(TRAIT_BITS, width, bias=False)
        nn.init.normal_(self.traits.weight, std=0.005)
        places = (given.position_embeddings.weight + given.token_type_embeddings.weight[0]).detach()
        self.opening = nn.Parameter((vectors[_CLS] + places[0]).reshape(1, 1, width))
        self.places = nn.Parameter(places[1:].clone())
        self.norm = given.LayerNorm
        self.blocks = nn.Sequential(*(b for layer in encoder.encoder.layer for b in _blocks(layer)))
        self.word_outputs = nn.Linear(width, 2 * emotions + 1)
        self.asking = nn.Linear(width, POINTER_WIDTH)
        self.answering = nn.Linear(width, POINTER_WIDTH)
        self.output = nn.Linear(width + emotions, emotions)
        self.source_offsets = nn.Parameter(torch.zeros(len(SOURCES), emotions))
        self.cue_weights = nn.Parameter(torch.tensor(CUE_WEIGHTS))
        with torch.no_grad():
            self.word_outputs.bias.fill_(-2)
            self.output.weight[:, width:] = torch.eye(emotions) * 2
            self.output.bias.fill_(-1.5)

    def forward(self, ids: Tensor, traits: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each passage's features, and each piece's marks, in the order of `Marks`, and state."""
        states = self.pieces(ids) + self.traits(traits) + self.places[: ids.shape[1]]
        states = torch.cat([self.opening.expand(ids.shape[0], 1, -1), states], dim=1)
        states = self.blocks(self.norm(states))
        pooled, states = states.mean(1), states[:, 1:]
        emotions = self.output.out_features
        evidence, target, own = self.word_outputs(states).split([emotions, emotions, 1], dim=2)
        # Cues have a short way to the outputs too, which is the same for every emotion.
        cues = traits[:, :, FIRST_CUE_BIT : FIRST_CUE_BIT + emotions * len(CUE_KINDS)]
        cues = cues.reshape(ids.shape[0], -1, emotions, len(CUE_KINDS))
        evidence = evidence + cues @ self.cue_weights[0]
        # An emotion's evidence points to its target, so that two emotions can have two targets.
        questions = evidence.softmax(1).transpose(1, 2) @ self.asking(states)
        target = target + self.answering(states) @ questions.transpose(1, 2)
        # The score reads the strongest evidence, so that it rests on what is shown.
        peaks = evidence.amax(1) * PEAK_SCALE + cues.amax(1) @ self.cue_weights[1]
        features = torch.cat([pooled, peaks], dim=1)
        return features, torch.cat([evidence, target, own], dim=2), states


_CLS = 101


def _blocks(layer: Any) -> list[Block]:
    given = layer.attention.self
    attention = Attention(given.query.in_features, given.num_attention_heads)
    parts = (given.query, given.key, given.value)
    attention.into.weight.data = torch.cat([part.weight.data for part in parts])
    attention.into.bias.data = torch.cat([part.bias.data for part in parts])
    attention.out = layer.attention.output.dense
    feed_forward = FeedForward(given.query.in_features, layer.intermediate.dense.out_features)
    feed_forward.into, feed_forward.out = layer.intermediate.dense, layer.output.dense
    return [
        Block(attention, layer.attention.output.LayerNorm),
        Block(feed_forward, layer.output.LayerNorm),
    ]
