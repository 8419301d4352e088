"""What a classifier reads of a batch."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

# For each emotion, a classifier is told of these kinds of cue.
SURE, OPTIONAL, NEGATED = CUE_KINDS = range(3)


class Passages(NamedTuple):
    """Stretches of a word stream, each scored on its own.

    rows: each word's row, with 0 for a word that is unknown or masked.
    edges: where each passage starts, and where the last one ends.
    cues: strengths by passage, kind of cue and emotion.
    traits: for the context model, each word's bits; see `pieces`.
    users_cues: for the context model, the part of `cues` that the user's own entries settle.
    """

    rows: NDArray[np.int32]
    edges: Indices
    cues: Floats
    traits: NDArray[np.int64] | None = None
    users_cues: Floats | None = None


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)
