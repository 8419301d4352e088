"""Teaches the fast model: vectors of words and pairs, pooled, and one hidden layer."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from spacy_emotive.classifiers.fast import FastClassifier, cue_features
from spacy_emotive.classifiers.pairs import PairTable
from spacy_emotive.engine.model import Model
from spacy_emotive.text.stream import FIRST_ROW
from spacy_emotive.training.reading import Vocabulary, bags, frequent_pairs

MIN_PAIR_POSTS = 12
WIDTH = 24
HIDDEN = 64
EPOCHS = 4
BATCH = 512
RATE = 0.004
VECTOR_RATE = 0.006
DROPPED_SHARE = 0.1


class BagNetwork(nn.Module):
    """A word's vector is its own plus a projection of its prior, which serves rare words too."""

    def __init__(self, priors: np.ndarray, rows: int, cues: int, labels: int) -> None:
        super().__init__()
        self.priors = torch.from_numpy(np.pad(priors, [(0, rows - len(priors)), (0, 0)])).float()
        self.projection = nn.Linear(priors.shape[1], WIDTH, bias=False)
        self.own = nn.EmbeddingBag.from_pretrained(
            torch.zeros(rows, WIDTH), freeze=False, mode="sum", sparse=True
        )
        self.hidden = nn.Linear(WIDTH + cues, HIDDEN)
        self.output = nn.Linear(HIDDEN + WIDTH + cues, labels)
        nn.init.constant_(self.output.bias, -3)

    def forward(self, matrix: sparse.csr_array, cues: Tensor) -> Tensor:
        rows, starts = torch.from_numpy(matrix.indices), torch.from_numpy(matrix.indptr[:-1])
        weights = functional.dropout(torch.from_numpy(matrix.data), DROPPED_SHARE)
        prior = functional.embedding_bag(
            rows, self.priors, starts, mode="sum", per_sample_weights=weights
        )
        inputs = torch.cat([self.own(rows, starts, weights) + self.projection(prior), cues], dim=1)
        return self.output(torch.cat([self.hidden(inputs).relu(), inputs], dim=1))


def teach_fast_model(
    rules: Model, priors: Mapping[str, np.ndarray], texts: Sequence[str], chances: np.ndarray
) -> FastClassifier:
    """`priors` has a vector for each word that the model may see."""
    words, labels = list(priors), rules.labels
    word_rows = FIRST_ROW + len(words)
    reading = Vocabulary(rules, words).read(texts)
    rows = reading.passages.rows
    passages = reading.passages._replace(rows=rows * (rows < word_rows))
    pairs = frequent_pairs(passages, MIN_PAIR_POSTS)
    matrix = bags(passages, PairTable(pairs, word_rows), word_rows + len(pairs))
    cues = torch.from_numpy(cue_features(passages, len(labels))).float()
    targets = torch.from_numpy(chances[reading.text_of_passage]).float()

    torch.manual_seed(0)
    by_row = np.pad(np.array(list(priors.values())), [(FIRST_ROW, 0), (0, 0)])
    network = BagNetwork(by_row, matrix.shape[1], cues.shape[1], len(labels))
    _fit(network, matrix, cues, targets)
    with torch.no_grad():
        vectors = network.own.weight + network.projection(network.priors)
        vectors[0] = 0
        layers = (network.hidden, network.output)
        weights = [x.double().numpy().T.copy() for layer in layers for x in layer.parameters()]
    # Rounded as saving will round them, so that the calibration fits what ships.
    return FastClassifier(labels, labels, words, pairs, vectors.half().float().numpy(), *weights)


def _fit(network: BagNetwork, matrix: sparse.csr_array, cues: Tensor, targets: Tensor) -> None:
    dense = [value for name, value in network.named_parameters() if not name.startswith("own")]
    optimizers = [
        torch.optim.Adam(dense, RATE),
        torch.optim.SparseAdam([network.own.weight], VECTOR_RATE),
    ]
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(cues)).split(BATCH)]
    schedules = [torch.optim.lr_scheduler.LinearLR(x, 1, 0, len(batches)) for x in optimizers]
    for batch in batches:
        logits = network(matrix[batch.numpy()], cues[batch])
        functional.binary_cross_entropy_with_logits(logits, targets[batch]).backward()
        for optimizer, schedule in zip(optimizers, schedules, strict=True):
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
