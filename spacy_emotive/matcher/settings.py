"""The matcher's rules that can be turned off, as in the paper's ablations."""

from dataclasses import dataclass

from spacy_emotive.errors import EmotiveError

DEFAULT_WINDOW = 5


@dataclass(frozen=True)
class MatchSettings:
    """How far a modifier reaches, and whether parts of speech are used.

    use_sentences: a modifier stays within its sentence.
    use_pos: parts of speech settle ambiguous terms.
    window: the most words between a modifier and its term. 0 lifts the rule of nearness
        altogether, so that a modifier reaches as far as the sentence does.
    """

    use_sentences: bool = True
    use_pos: bool = True
    window: int = DEFAULT_WINDOW

    def __post_init__(self) -> None:
        if not isinstance(self.window, int) or self.window < 0:
            raise EmotiveError(f"window is {self.window!r}, not a whole number of 0 or more.")
