"""Opening a file or standard input, and undoing its compression."""

import bz2
import gzip
import io
import lzma
import re
import select
import shutil
import sys
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from spacy_emotive.errors import EmotiveError
from spacy_emotive.util.extras import require

from .tally import BrokenRecord, Tally

STDIN = "-"

_BLOCK_BYTES = 1 << 16
_PATIENCE_SECONDS = 0.1
_COMPRESSED_SUFFIX = re.compile(r"\.(gz|gzip|bz2|xz|zst|zstd)$", re.IGNORECASE)
# Where the archives of Twitter, Mastodon and Telegram keep their posts.
_ARCHIVED_POSTS = re.compile(r"(^|/)(tweets?(-part\d+)?\.js|outbox\.json|result\.json)$")
_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
_REDDIT_WINDOW_BITS = 31
_READ_ERRORS: tuple[type[Exception], ...] = (
    OSError,
    EOFError,
    RuntimeError,  # zipfile's error for a password
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
)


@dataclass
class Source:
    """The bytes of one file, uncompressed. `kind` is "parquet", "workbook" or "text".

    file: the file as it is stored, whose position shows how much has been read.
    read_neighbour: gives the bytes of a file in the same folder, or b"" if there is none.
    """

    name: str
    suffix: str
    kind: str
    stream: Any
    errors: tuple[type[Exception], ...]
    file: Any
    read_neighbour: Callable[[str], bytes]
    before_read: Callable[[], None] | None = None

    def blocks(self, tally: Tally) -> Iterator[bytes]:
        """The bytes as they arrive, without waiting for a block to fill."""
        while True:
            if self.before_read:
                self.before_read()
            try:
                block = self.stream.read1(_BLOCK_BYTES)
            except self.errors as error:
                raise BrokenRecord(f"the file is damaged or cut short here ({error})") from error
            if not block:
                return
            tally.bytes_read += len(block)
            yield block


def open_sources(path: str, on_wait: Callable[[], None] | None = None) -> Iterator[Source]:
    """The file at `path`, or the files of posts in a ZIP archive.

    `on_wait` is called when the reader has been kept waiting by a pipe.
    """
    name = "standard input" if path == STDIN else path
    errors = _READ_ERRORS
    with ExitStack() as stack:
        try:
            stream: Any = _stdin() if path == STDIN else stack.enter_context(open(path, "rb"))
            file, is_pipe = stream, not stream.seekable()
            before_read = _Patience(stream, on_wait) if on_wait and is_pipe else None
            magic = stream.peek(10)
            if magic.startswith(b"\x1f\x8b"):
                stream = gzip.GzipFile(fileobj=stream)
            elif re.match(rb"BZh\d(1AY|\x17rE)", magic):
                stream = bz2.BZ2File(stream)
            elif magic.startswith(b"\xfd7zXZ"):
                stream = stack.enter_context(lzma.LZMAFile(stream))
            elif re.match(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18", magic):
                zstd = require(_ZSTD, extra="zstd", package=_ZSTD)
                window = {zstd.DecompressionParameter.window_log_max: _REDDIT_WINDOW_BITS}
                stream, errors = zstd.ZstdFile(stream, options=window), (*errors, zstd.ZstdError)
            kind = _kind(stream.peek(10))
            if kind != "text" and (is_pipe or not isinstance(stream, io.BufferedReader)):
                # These formats keep their index at the end.
                copy = stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(stream, copy)
                stream = copy
            neighbour = partial(_read_beside, Path(path))
            sources = [
                Source(name, _suffix(name), kind, stream, errors, file, neighbour, before_read)
            ]
            if kind == "zip":
                sources = _unzip(sources[0], stack)
        except errors as error:
            reason = getattr(error, "strerror", None) or error
            raise EmotiveError(f"Cannot read {name}: {reason}.") from error
        yield from sources


def _stdin() -> Any:
    stream: Any = sys.stdin.buffer
    return stream if hasattr(stream, "peek") else io.BufferedReader(io.BytesIO(stream.read()))


def _kind(magic: bytes) -> str:
    if magic.startswith(b"PAR1\x15"):
        return "parquet"
    if magic.startswith(b"\xd0\xcf\x11\xe0"):
        return "workbook"
    return "zip" if magic.startswith((b"PK\x03\x04", b"PK\x05\x06")) else "text"


def _suffix(name: str) -> str:
    return PurePath(_COMPRESSED_SUFFIX.sub("", name)).suffix.lower()


def _unzip(source: Source, stack: ExitStack) -> list[Source]:
    archive = stack.enter_context(zipfile.ZipFile(source.stream))
    names = [name for name in archive.namelist() if not re.search(r"/$|__MACOSX|\.DS_Store", name)]
    if "[Content_Types].xml" in names or "mimetype" in names:
        source.kind = "workbook"
        return [source]
    posts = list(filter(_ARCHIVED_POSTS.search, names))
    if not posts and len(names) != 1:
        raise EmotiveError(
            f"{source.name} holds {len(names)} files. Unpack it, and name those that hold posts."
        )
    members = []
    for name in posts or names:
        stream: Any = stack.enter_context(archive.open(name))
        kind = _kind(stream.peek(10)).replace("zip", "workbook")
        neighbour = partial(_read_beside, zipfile.Path(archive, name))
        member = replace(source, name=f"{source.name}/{name}", suffix=_suffix(name), kind=kind)
        members.append(replace(member, stream=stream, read_neighbour=neighbour, before_read=None))
    return members


def _read_beside(path: Any, name: str) -> bytes:
    neighbour = path.parent / name
    return neighbour.read_bytes() if neighbour.exists() else b""


class _Patience:
    """Calls `on_wait` each time the waits for a pipe add up to a moment."""

    def __init__(self, pipe: Any, on_wait: Callable[[], None]) -> None:
        self._pipe = pipe
        self._on_wait = on_wait
        self._left = _PATIENCE_SECONDS

    def __call__(self) -> None:
        started = time.monotonic()
        # Windows cannot ask whether a pipe has data, so there every read counts as a wait.
        if sys.platform != "win32" and select.select([self._pipe], [], [], self._left)[0]:
            self._left = max(0.0, self._left - (time.monotonic() - started))
        else:
            self._on_wait()
            self._left = _PATIENCE_SECONDS
