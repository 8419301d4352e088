"""Trains the transformer on lessons, with checkpoints."""

import logging
import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from spacy_emotive.classifiers.pieces import BLOCKED_TRAIT, unpack_traits
from spacy_emotive.util.atomic import replacing_file

from .lessons import Lesson
from .pruning import Pruner
from .transformer import Transformer

log = logging.getLogger(__name__)

# Each thread takes a part of a batch. That copes with a busy machine, where PyTorch's own
# threads wait for each other at every operation.
THREADS = 2
# Where the processor lacks it, bfloat16 is emulated, and is slower than float32.
HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
STEPS_A_CHECKPOINT = 250
WARM_UP_SHARE = 0.04
MARKS_WEIGHT = 0.2
FEATURES_WEIGHT = 4.0
PIECE_RATE_FACTOR = 5
NEW_RATE_FACTOR = 5
# The model must cope without an ontology, and with a word that it does not know.
NO_CUES_SHARE = 0.12
UNSEEN_SHARE = 0.03


class Plan(NamedTuple):
    """The learning rate climbs to `rate`, and then falls to `last_share` of it."""

    rate: float
    last_share: float = 0.0
    batch: int = 32
    pruner: Pruner | None = None


def fit(
    network: Transformer, epochs: Sequence[Sequence[Lesson]], plan: Plan, checkpoint: Path
) -> Transformer:
    """The trained network. If there is a checkpoint, training goes on from there."""
    torch.set_num_threads(1)
    random = np.random.default_rng(0)
    batches = [batch for lessons in epochs for batch in _batches(lessons, plan.batch, random)]
    steps, done, pruner = len(batches), 0, plan.pruner
    optimizers = _optimizers(network)
    if checkpoint.exists():
        # Pruning changes the shapes, so the objects are kept whole. This file is our own.
        network, optimizers, pruner, done, _ = torch.load(checkpoint, weights_only=False)
    losses, started, pool = [], time.monotonic(), ThreadPoolExecutor(THREADS)
    for step in range(done, steps):
        progress = (step + 1) / steps
        rate = plan.rate * min(progress / WARM_UP_SHARE, 1 - (1 - plan.last_share) * progress)
        parts = filter(None, (batches[step][first::THREADS] for first in range(THREADS)))
        seeds = range(step * THREADS, (step + 1) * THREADS)
        losses.append(sum(pool.map(partial(_add_gradients, network, plan.batch), parts, seeds)))
        if pruner:
            pruner.observe(network)
        for optimizer in optimizers:
            for group in optimizer.param_groups:
                group["lr"] = rate * group["factor"]
            optimizer.step()
            optimizer.zero_grad()
        if pruner and pruner.prune_if_due(network, progress):
            optimizers = _optimizers(network)
        if (step + 1) % STEPS_A_CHECKPOINT == 0 or step + 1 == steps:
            with replacing_file(checkpoint) as draft:
                torch.save((network, optimizers, pruner, step + 1, steps), draft)
            left = (time.monotonic() - started) / (step + 1 - done) * (steps - step - 1) / 60
            mean_loss, losses = np.mean(losses), []
            log.info(
                f"{checkpoint.stem}: {progress:.0%}, loss {mean_loss:.3f}, {left:.0f} min left"
            )
    return network


def finished(checkpoint: Path) -> Transformer | None:
    """The network of a checkpoint whose training came to its end."""
    if not checkpoint.exists():
        return None
    network, _, _, done, steps = torch.load(checkpoint, weights_only=False)
    return network if done == steps else None


def averaged(networks: Sequence[Transformer]) -> Transformer:
    """The last of them, with the mean of their weights (Wortsman et al. 2022)."""
    states = [network.state_dict() for network in networks]
    networks[-1].load_state_dict({x: sum(s[x] for s in states) / len(states) for x in states[0]})
    return networks[-1]


def _batches(
    lessons: Sequence[Lesson], size: int, random: np.random.Generator
) -> list[list[Lesson]]:
    by_length = defaultdict(list)
    for number in random.permutation(len(lessons)):
        by_length[len(lessons[number].ids)].append(lessons[number])
    batches = [
        alike[first : first + size]
        for alike in by_length.values()
        for first in range(0, len(alike), size)
    ]
    return [batches[number] for number in random.permutation(len(batches))]


def _optimizers(network: Transformer) -> list[torch.optim.Optimizer]:
    pretrained, new = [], []
    for name, parameter in network.named_parameters():
        if name.startswith(("blocks", "norm", "places", "opening")):
            pretrained.append(parameter)
        elif not name.startswith("pieces"):
            new.append(parameter)
    dense = [{"params": pretrained, "factor": 1}, {"params": new, "factor": NEW_RATE_FACTOR}]
    pieces = [{"params": [network.pieces.weight], "factor": PIECE_RATE_FACTOR}]
    return [
        torch.optim.AdamW(dense, betas=(0.9, 0.99), fused=True),
        torch.optim.SparseAdam(pieces, betas=(0.9, 0.99)),
    ]


def _add_gradients(network: Transformer, batch_size: int, part: list[Lesson], seed: int) -> float:
    loss = _loss(network, part, np.random.default_rng(seed)) / batch_size
    loss.backward()
    return loss.item()


def _loss(network: Transformer, batch: list[Lesson], random: np.random.Generator) -> Tensor:
    def stacked(field: str) -> np.ndarray:
        return np.stack([getattr(lesson, field) for lesson in batch])

    def floats(field: str) -> Tensor:
        return torch.from_numpy(stacked(field)).float()

    ids, traits = stacked("ids"), stacked("traits")
    is_taught = batch[0].features is not None
    # A student copies what its teacher saw, so it sees the same words.
    if not is_taught:
        ids[random.random(ids.shape) < UNSEEN_SHARE] = 0
    traits[random.random(len(batch)) < NO_CUES_SHARE] &= BLOCKED_TRAIT - 1
    with torch.autocast("cpu", enabled=HAS_BFLOAT16):
        outputs = network(torch.from_numpy(ids), torch.from_numpy(unpack_traits(traits)))
    features, marks, _ = (output.float() for output in outputs)
    sources = torch.from_numpy(stacked("source"))
    logits = network.output(features) + network.source_offsets[sources] * (sources[:, None] > 0)
    entropy = functional.binary_cross_entropy_with_logits
    loss = entropy(logits, floats("chances"), reduction="sum")
    loss += MARKS_WEIGHT * entropy(marks, floats("marks"), floats("weights"), reduction="sum")
    if is_taught:
        loss += FEATURES_WEIGHT * (features - floats("features")).square().mean(1).sum()
    return loss
