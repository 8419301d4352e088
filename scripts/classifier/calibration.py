"""Moves the teachers' answers towards how people label such texts.

The model labels are stricter than people are. People mark a negative emotion sooner in a post that
is negative throughout, or that names such an emotion at all. The settings below were chosen on the
tuning parts of the sets in docs/accuracy.md, holding down the share of neutral posts labelled.
"""

import numpy as np
from scipy.special import expit, logit

from spacy_emotive.classifiers.network import OPTIONAL, SURE

NEGATIVE = ("anger", "disgust", "fear", "sadness", "shame")
SLOPE = 0.56
TONE_WEIGHT = 0.47
CHEER_WEIGHT = 0.1
USUAL_HAPPINESS_LOGIT = -3.5
TONE_LIMIT = 0.75
OWN_CUE_BONUS = 0.25
NEGATIVE_CUE_BONUS = 0.4
NEGATIVE_OFFSETS = {"anger": 0.47, "fear": 0.4, "sadness": 0.17}
HAPPINESS_OFFSET = -0.6
HAPPINESS_CUE_BONUS = 0.9
HAPPINESS_TONE_WEIGHT = 0.6
OTHER_OFFSETS = {"affection": -0.3, "confusion": -0.3, "disgust": -0.3, "surprise": 0.35}
COMMENT_OFFSETS = {
    "affection": 0.1,
    "confusion": 0.6,
    "disgust": -0.2,
    "happiness": -0.5,
    "surprise": 0.7,
    "fear": 0.2,
    "shame": 0.2,
}
# The student blurs its teachers, most of all towards anger in neutral posts.
STUDENT_OFFSETS = {"anger": -0.4, "sadness": 0.2, "shame": 0.2, "surprise": 0.15}


def calibrated_posts(chances: np.ndarray, cues: np.ndarray, labels: tuple[str, ...]) -> np.ndarray:
    """`chances` is by passage and label, and `cues` by passage, kind of cue and label."""
    chances = chances.clip(1e-6, 1 - 1e-6)
    logits = logit(chances)
    has_cue = cues[:, SURE] + cues[:, OPTIONAL] > 0
    negative = [labels.index(label) for label in NEGATIVE]
    tone = logit((1 - np.prod(1 - chances[:, negative], axis=1)).clip(1e-6, 1 - 1e-6))
    cheer = logits[:, labels.index("happiness")] - USUAL_HAPPINESS_LOGIT
    shared = np.minimum(TONE_WEIGHT * tone - CHEER_WEIGHT * cheer, TONE_LIMIT)
    shared += NEGATIVE_CUE_BONUS * has_cue[:, negative].any(axis=1)
    for label, offset in NEGATIVE_OFFSETS.items():
        column = labels.index(label)
        logits[:, column] *= SLOPE
        logits[:, column] += offset + shared + OWN_CUE_BONUS * has_cue[:, column]
    column = labels.index("happiness")
    logits[:, column] *= SLOPE
    logits[:, column] += HAPPINESS_OFFSET + HAPPINESS_CUE_BONUS * has_cue[:, column]
    logits[:, column] -= HAPPINESS_TONE_WEIGHT * np.maximum(tone + 2, 0)
    return expit(logits + _by_label(OTHER_OFFSETS, labels))


def calibrated_comments(chances: np.ndarray, labels: tuple[str, ...]) -> np.ndarray:
    return expit(logit(chances) + _by_label(COMMENT_OFFSETS, labels))


def calibrated_bias(bias: np.ndarray, labels: tuple[str, ...]) -> np.ndarray:
    return bias.astype(float) + _by_label(STUDENT_OFFSETS, labels)


def _by_label(offsets: dict[str, float], labels: tuple[str, ...]) -> np.ndarray:
    return np.array([offsets.get(label, 0) for label in labels], np.float32)
