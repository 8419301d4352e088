"""Gathers all that is wrong with a file, so that one run shows it."""

from collections.abc import Iterator
from contextlib import contextmanager

from spacy_emotive.errors import EmotiveError

_MOST_SHOWN = 20


class Faults:
    def __init__(self, source: str) -> None:
        self._source = source
        self._messages: list[str] = []

    @contextmanager
    def about(self, subject: str) -> Iterator[None]:
        """Note an EmotiveError in the block as a fault of `subject`, and go on."""
        try:
            yield
        except EmotiveError as error:
            self._messages.append(f"{self._source}: {subject}: {error}.")

    def raise_any(self) -> None:
        hidden = len(self._messages) - _MOST_SHOWN
        if self._messages:
            more = [f"... and {hidden} more."] if hidden > 0 else []
            raise EmotiveError("\n".join(self._messages[:_MOST_SHOWN] + more))
