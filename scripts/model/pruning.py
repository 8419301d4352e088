"""Thins the transformer while it trains, by the heads and units whose loss would cost least."""

from dataclasses import dataclass, field

import torch
from torch import Tensor, nn

from .transformer import HEAD_WIDTH, Attention, Block, FeedForward, Transformer

CUTS = 10
# Matrices are multiplied fastest in whole tiles.
UNITS_A_TILE = 32


@dataclass
class Pruner:
    """Leaves `heads` and `units` in the whole network, by the share `until` of the training.

    Importance is the first-order estimate of Molchanov et al. (2019).
    """

    heads: int
    units: int
    until: float
    cuts_made: int = 0
    importance: dict[int, Tensor] = field(default_factory=dict)

    def observe(self, network: Transformer) -> None:
        """Call this when the gradients are known."""
        if self.cuts_made == CUTS:
            return
        for number, block in _blocks(network).items():
            if block.part:
                weights = block.part.out.weight
                assert weights.grad is not None
                effects = (weights.detach() * weights.grad).sum(0)
                if isinstance(block.part, Attention):
                    effects = effects.reshape(-1, HEAD_WIDTH).sum(1)
                self.importance[number] = self.importance.get(number, 0) + effects.abs()

    def prune_if_due(self, network: Transformer, progress: float) -> bool:
        if self.cuts_made == CUTS or progress < self.until * (self.cuts_made + 1) / CUTS:
            return False
        for kind, goal, tile in (
            (Attention, self.heads, 1),
            (FeedForward, self.units, UNITS_A_TILE),
        ):
            blocks = {n: b for n, b in _blocks(network).items() if isinstance(b.part, kind)}
            ranked = torch.cat([self.importance[n] for n in blocks]).sort(descending=True).values
            # Each cut takes the same share of what is left.
            kept = round(len(ranked) * (goal / len(ranked)) ** (1 / (CUTS - self.cuts_made)))
            for number, block in blocks.items():
                importance = self.importance[number]
                count = round(int((importance >= ranked[kept - 1]).sum()) / tile) * tile
                _keep(block, importance.topk(count).indices.sort().values)
        self.cuts_made += 1
        self.importance.clear()
        return True


def _blocks(network: Transformer) -> dict[int, Block]:
    return {n: block for n, block in enumerate(network.blocks) if isinstance(block, Block)}


def _keep(block: Block, chosen: Tensor) -> None:
    part = block.part
    if part is None or not len(chosen):
        block.part = None
        return
    columns = rows = chosen
    if isinstance(part, Attention):
        columns = (chosen[:, None] * HEAD_WIDTH + torch.arange(HEAD_WIDTH)).flatten()
        rows = torch.cat([columns + third * part.out.in_features for third in range(3)])
    part.into.weight = nn.Parameter(part.into.weight.detach()[rows])
    part.into.bias = nn.Parameter(part.into.bias.detach()[rows])
    part.out.weight = nn.Parameter(part.out.weight.detach()[:, columns])
    part.into.out_features, part.out.in_features = len(rows), len(columns)
