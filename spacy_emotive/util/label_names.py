"""Names of emotions and of users' own classes."""

import re

from spacy_emotive.errors import EmotiveError

# Labels go unescaped into displaCy's pages, and become the names of columns.
_LABEL = re.compile(r"[^\W_][\w ./+-]{0,59}")


def plain_label(name: str) -> str:
    """A label as it is stored: in lower case, and safe to write anywhere."""
    label = " ".join(name.lower().split())
    if not _LABEL.fullmatch(label):
        raise EmotiveError(
            f"{name!r} cannot be a label: use up to 60 letters, digits, spaces and . / + - _"
        )
    return label
