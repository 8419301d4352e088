"""Where tagged posts go, and in which format."""

import bz2
import gzip
import lzma
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from spacy_emotive.errors import EmotiveError
from spacy_emotive.util.atomic import PathLike, closed_pipe_errors, replacing_file, write_errors


class OutputFormat(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    TSV = "tsv"
    PARQUET = "parquet"


_FORMATS = {f".{form}": form for form in OutputFormat}
_FORMATS |= {"": OutputFormat.JSONL, ".ndjson": OutputFormat.JSONL}
_OPENERS: dict[str, Callable[..., Any]] = {
    ".gz": partial(gzip.open, compresslevel=4),
    ".bz2": bz2.open,
    ".xz": partial(lzma.open, preset=1),
}


def choose_format(output: PathLike | None) -> OutputFormat:
    name = Path(str(output or "").lower())
    suffix = Path(name.stem).suffix if name.suffix in _OPENERS else name.suffix
    if suffix not in _FORMATS:
        raise EmotiveError(
            f"Cannot write a {suffix} file. End the name with .jsonl, .csv, .tsv or .parquet, "
            "or give --format."
        )
    return _FORMATS[suffix]


@contextmanager
def open_output(output: PathLike | None, form: OutputFormat) -> Iterator[BinaryIO]:
    """Standard output, or a file that appears only if the block ends without error."""
    if output is not None:
        opener = _OPENERS.get(Path(output).suffix.lower(), open)
        with replacing_file(output) as draft, opener(draft, "wb") as stream:
            yield stream
        return
    if form == OutputFormat.PARQUET and sys.stdout.isatty():
        raise EmotiveError("Parquet is not for a terminal. Name a file with -o.")
    with write_errors("standard output"), closed_pipe_errors():
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
