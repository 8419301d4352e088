"""An entry found in a stream of words."""

from spacy_emotive.ontology.entries import Entry

# The index of a first word, and the index after the last.
WordSpan = tuple[int, int]


class Match:
    """Made by the term finder; the modifier rules then fill in the rest."""

    __slots__ = ("conjunctions", "end", "entry", "intensifiers", "negators", "start", "strength")

    def __init__(
        self, entry: Entry, start: int, end: int, intensifiers: tuple[WordSpan, ...] = ()
    ) -> None:
        self.entry = entry
        self.start = start
        self.end = end
        self.strength = entry.strength
        self.intensifiers = intensifiers
        self.negators: tuple[WordSpan, ...] = ()
        self.conjunctions: tuple[WordSpan, ...] = ()
