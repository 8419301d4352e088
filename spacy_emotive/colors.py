"""One colour for each emotion, from Paul Tol's "light" scheme, which suits colour-blind readers."""

COLORS = {
    "affection": "#FFAABB",
    "anger": "#EE8866",
    "confusion": "#DDDDDD",
    "disgust": "#AAAA00",
    "fear": "#44BB99",
    "happiness": "#EEDD88",
    "sadness": "#77AADD",
    "shame": "#BBCC33",
    "surprise": "#99DDFF",
}


def displacy_colors() -> dict[str, str]:
    return {label.upper(): color for label, color in COLORS.items()}
