"""An entry found in a stream of words, and the steps by which its strength changes."""

from spacy_emotive.ontology.entries import Entry

# Beside the boosts that the ontology gives its intensifiers. Each is a multiple of a half, so that
# totals add up exactly.
STRETCH_BOOST = 1.0
CAPITALS_BOOST = 0.5
EXCLAMATION_BOOST = 0.5
REPEAT_BOOST = 0.5
CONTRAST_SHIFT = 1.0
LOWEST_STRENGTH = 0.5
HIGHEST_STRENGTH = 10.0

# The index of a first word, and the index after the last.
WordSpan = tuple[int, int]


class Match:
    """Made by the term finder; the modifier rules then fill in the rest."""

    __slots__ = (
        "conjunctions",
        "end",
        "entry",
        "has_custom_negator",
        "intensifiers",
        "negators",
        "start",
        "strength",
    )

    def __init__(
        self, entry: Entry, start: int, end: int, intensifiers: tuple[WordSpan, ...] = ()
    ) -> None:
        self.entry = entry
        self.start = start
        self.end = end
        self.strength = entry.strength
        self.intensifiers = intensifiers
        self.negators: tuple[WordSpan, ...] = ()
        self.has_custom_negator = False
        self.conjunctions: tuple[WordSpan, ...] = ()
