"""What a classifier gives for a batch."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .passages import Floats

# Log-odds that no threshold reaches.
NEVER = -100.0


class Marks(NamedTuple):
    """Log-odds for each word.

    evidence, target: by emotion, that the word shows it, and that it is about the word.
    own: that what the word shows is the writer's own feeling.
    weights: by label, what the word adds. Only where there are labels that the network lacks.
    """

    evidence: NDArray[np.float32]
    target: NDArray[np.float32]
    own: NDArray[np.float32]
    weights: NDArray[np.float32] | None = None

    @classmethod
    def split(cls, columns: Any) -> "Marks":
        """The marks in the network's own order, along the last axis of an array or a tensor."""
        count = columns.shape[-1] // 2
        return cls(columns[..., :count], columns[..., count:-1], columns[..., -1])


class Reading(NamedTuple):
    """By passage, what the output layer reads, and whether there was nothing to read."""

    features: Floats
    is_blank: NDArray[np.bool_]
    marks: Marks | None = None
