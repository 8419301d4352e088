"""Ridge logistic regression from given offsets, which scikit-learn's does not take."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

MAX_STEPS = 100
TOLERANCE = 2e-5


class Block(NamedTuple):
    """Columns of a dense or a sparse matrix.

    freedom: how far their weights may stray from 0, as a standard deviation. It is one number, or
    one for each label, or one for each column and label.
    """

    columns: Any
    freedom: np.ndarray | float


def log_loss(logits: np.ndarray, targets: np.ndarray) -> np.ndarray:
    return np.logaddexp(0, logits) - logits * targets


def regress(blocks: Sequence[Block], offsets: np.ndarray, targets: np.ndarray) -> list[np.ndarray]:
    """Each block's weights, by column and label."""
    matrices = [block.columns.astype(np.float32) for block in blocks]
    cuts = np.cumsum([matrix.shape[1] for matrix in matrices])[:-1]
    penalties = np.vstack([np.ones((x.shape[1], targets.shape[1])) / f**2 for x, f in blocks])
    # In these units the loss bends about equally every way, so few steps are needed.
    sizes = np.concatenate([(matrix * matrix).sum(axis=0) for matrix in matrices])
    units = (penalties + np.outer(sizes, targets.var(axis=0) / 2)) ** -0.5

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(units.shape) * units
        parts = np.split(weights.astype(np.float32), cuts)
        logits = offsets + sum(x @ part for x, part in zip(matrices, parts, strict=True))
        errors = (expit(logits) - targets).astype(np.float32)
        slopes = np.vstack([matrix.T @ errors for matrix in matrices]) + penalties * weights
        value = log_loss(logits, targets).sum() + (penalties * weights**2).sum() / 2
        return value, (slopes * units).ravel()

    options = {"maxiter": MAX_STEPS, "ftol": TOLERANCE}
    result = minimize(loss, np.zeros(units.size), jac=True, method="L-BFGS-B", options=options)
    return np.split(result.x.reshape(units.shape) * units, cuts)
