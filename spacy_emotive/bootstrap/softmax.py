"""Multinomial logistic regression that goes on from its last weights."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float32]

STEP = 0.6
MOMENTUM = 0.8


def probabilities(features: sparse.csr_array, weights: Floats) -> Floats:
    """The last row of `weights` is the bias."""
    odds = features @ weights[:-1] + weights[-1]
    np.exp(np.clip(odds, -40, 40, out=odds), out=odds)
    odds /= (odds @ np.ones(odds.shape[1], np.float32))[:, None]
    return odds


def fit(
    features: sparse.csr_array, targets: Floats, weights: Floats, *, cost: float, steps: int
) -> Floats:
    """Nesterov's descent on the loss of LIBLINEAR. A row of `targets` sums to its post's weight."""
    importance = targets.sum(axis=1, keepdims=True)
    penalty = np.full((len(weights), 1), 1 / cost, np.float32)
    penalty[-1] = 0
    # Rare words need far longer steps than common ones.
    curvature = _by_feature(features, importance) + penalty
    velocity = np.zeros_like(weights)
    for _ in range(steps):
        ahead = weights + MOMENTUM * velocity
        errors = probabilities(features, ahead) * importance - targets
        gradient = _by_feature(features, errors) + penalty * ahead
        velocity = MOMENTUM * velocity - STEP * gradient / curvature
        weights = weights + velocity
    return weights


def _by_feature(features: sparse.csr_array, values: Floats) -> Floats:
    return np.vstack([features.T @ values, values.sum(axis=0)])
