"""What the writers of every format share: they join records with their results.

A writer's `prepare` turns posts into compact records, and gives a function that renders the
analyzer's columns. That function runs in a worker; `write` then only has to join the two.
"""

from collections.abc import Callable, Iterable
from typing import Any, BinaryIO

import msgspec

from spacy_emotive.posts import Post, PostReader
from spacy_emotive.posts.columns import unused_name
from spacy_emotive.text.surrogates import count_surrogates, without_surrogates
from spacy_emotive.util.wording import counted

from .layout import Layout

Table = dict[str, list[Any]]
Render = Callable[[Table], Any]


def json_lines(results: list[Any]) -> list[bytes]:
    return msgspec.json.Encoder().encode_lines(results).split(b"\n")[:-1]


class Writer:
    def __init__(self, stream: BinaryIO, columns: list[str]) -> None:
        self._stream = stream
        self._names = {name: name for name in columns}
        self._taken: set[str] = set()

    def prepare(self, posts: list[Post]) -> tuple[Any, Render]:
        raise NotImplementedError

    def write(self, records: Any, results: Any) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """Write what is still held, after the last batch."""

    def close(self) -> None:
        """Let go of the stream, whether or not all went well."""

    def notes(self) -> list[str]:
        renamed = [(name, new) for name, new in self._names.items() if new != name]
        if not renamed:
            return []
        name, new = renamed[0]
        others = f", and likewise for {len(renamed) - 1} more" if len(renamed) > 1 else ""
        return [f"The input has its own {name!r}, so the result is in {new!r}{others}."]

    def _give_way_to(self, input_names: Iterable[str]) -> None:
        ours = tuple(self._names)
        self._taken.update(name for name in input_names if name.endswith(ours))
        self._names = {name: unused_name(name, self._taken) for name in ours}


class TableWriter(Writer):
    def __init__(self, stream: BinaryIO, columns: list[str], reader: PostReader) -> None:
        super().__init__(stream, columns)
        self._layout = Layout(reader)
        self._started = False
        self._halves = 0

    def finish(self) -> None:
        self._rows([])

    def notes(self) -> list[str]:
        if not self._halves:
            return super().notes()
        halves = counted(self._halves, "lone surrogate")
        return [*super().notes(), f"Wrote {halves} (half an emoji) as U+FFFD; JSON keeps them."]

    def _start(self, names: list[str]) -> None:
        raise NotImplementedError

    def _rows(self, posts: list[Post]) -> list[list[Any]]:
        if not self._started:
            self._started = True
            self._layout.fix(posts)
            self._give_way_to(self._layout.schema)
            self._start([*map(self._valid, self._layout.schema), *self._names.values()])
        return list(map(self._layout.row, posts))

    def _valid(self, text: str) -> str:
        """The text as UTF-8 can hold it. Trying to encode is quicker than searching."""
        try:
            text.encode()
        except UnicodeEncodeError:
            self._halves += count_surrogates(text)
            return without_surrogates(text)
        return text
