"""Texts kept on disk, so that a million take little memory and a pipe is read only once."""

import tempfile
from array import array
from collections.abc import Iterable

from spacy_emotive.util.atomic import write_errors


class Spool:
    """A list of texts in a private file that goes when it is closed. Write first, then read."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._edges = array("q", [0])

    def extend(self, texts: Iterable[str]) -> None:
        with write_errors(f"a temporary file in {tempfile.gettempdir()}"):
            for text in texts:
                size = self._file.write(text.encode(errors="surrogatepass"))
                self._edges.append(self._edges[-1] + size)
            self._file.flush()

    def __getitem__(self, number: int) -> str:
        start, end = self._edges[number : number + 2]
        self._file.seek(start)
        return self._file.read(end - start).decode(errors="surrogatepass")

    def close(self) -> None:
        self._file.close()
