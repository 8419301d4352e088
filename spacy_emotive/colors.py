"""One colour for each emotion, light enough to stand behind black text.

They are Paul Tol's "light" scheme, which suits colour-blind readers, with a mauve in place of its
pear, which is hard to tell from its olive.
"""

from collections.abc import Sequence
from itertools import cycle

COLORS = {
    "affection": "#FFAABB",
    "anger": "#EE8866",
    "confusion": "#DDDDDD",
    "disgust": "#AAAA00",
    "fear": "#44BB99",
    "happiness": "#EEDD88",
    "sadness": "#77AADD",
    "shame": "#C080B0",
    "surprise": "#99DDFF",
}


def others_label(emotion: str) -> str:
    return f"{emotion} (someone else)"


def target_label(emotion: str) -> str:
    return f"target of {emotion}"


def displacy_colors() -> dict[str, str]:
    return {
        label.upper(): color
        for emotion, color in COLORS.items()
        for label in (emotion, others_label(emotion), target_label(emotion))
    }


def palette(labels: Sequence[str]) -> dict[str, str]:
    """A colour for each of a model's labels. Its own labels take the free colours first."""
    free = [color for label, color in COLORS.items() if label not in labels]
    taken = [color for color in COLORS.values() if color not in free]
    spare = cycle(free + taken)
    return {label: COLORS.get(label) or next(spare) for label in labels}
