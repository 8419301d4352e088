"""From bytes to lines of text."""

import codecs
import io
import itertools
import re
from collections.abc import Iterable, Iterator

from spacy_emotive.errors import EmotiveError

from .sources import Source
from .tally import MAX_RECORD_CHARS, TOO_LARGE, BrokenRecord, Tally

_NOT_IN_ENCODING = "some bytes are not in the file's encoding; name that with --encoding"
# What the "surrogateescape" handler leaves for a byte that does not fit.
_BAD_BYTE = re.compile("[\udc80-\udcff]")
# Tweets are messier than charset-normalizer expects, but less so than Russian read as English.
_MAX_MESS = 0.6


def fault_in(text: str) -> str | None:
    """Why the text of a record cannot be read, if it cannot."""
    if len(text) > MAX_RECORD_CHARS and len(text.rstrip("\r\n")) > MAX_RECORD_CHARS:
        return TOO_LARGE
    return None if text.isascii() or not _BAD_BYTE.search(text) else _NOT_IN_ENCODING


def decode(source: Source, encoding: str | None, tally: Tally) -> Iterator[str]:
    """The text of a source in blocks. Its encoding is chosen where it stops being ASCII."""
    blocks = source.blocks(tally)
    if encoding is None:
        for block in blocks:
            if not block.isascii():
                break
            yield block.decode("ascii")
        else:
            return
        if not block.endswith((b"\n", b"\0")):
            block += next(blocks, b"")
        encoding = _choose_encoding(block)
        if encoding == "cp1252":
            tally.notes.append(f"{source.name}: read as Windows-1252 (see --encoding).")
        blocks = itertools.chain([block], blocks)
    try:
        # In UTF-16, what does not fit is half an emoji.
        is_utf_16 = len("ab".encode(encoding)) - len("a".encode(encoding)) == 2
        errors = "surrogatepass" if is_utf_16 else "surrogateescape"
        texts = codecs.iterdecode(blocks, encoding, errors)
        yield next(texts, "").removeprefix("\ufeff")
        yield from texts
    except UnicodeDecodeError as error:
        raise BrokenRecord(_NOT_IN_ENCODING) from error
    except (LookupError, UnicodeError) as error:
        raise EmotiveError(f"Cannot read {source.name} as {encoding}: {error}.") from error


def _choose_encoding(block: bytes) -> str:
    if block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Other encodings hardly ever form UTF-8 by chance, so a damaged line does not count against it.
    if not block.decode("utf-8", "ignore").isascii():
        return "utf-8"
    from charset_normalizer import from_bytes

    return "cp1252" if from_bytes(block, cp_isolation=["cp1252"], threshold=_MAX_MESS) else "utf-8"


def read_head(blocks: Iterator[str], file: str) -> tuple[str, Iterator[str]]:
    """Enough text to tell the format, with no wait for more than a line; and all the blocks."""
    seen = []
    head = ""
    try:
        for block in blocks:
            seen.append(block)
            head = (head + block).lstrip()
            if "\n" in head or len(head) > 10_000:
                break
    except BrokenRecord as error:
        raise EmotiveError(f"Cannot read {file}: {error}.") from error
    if head[:1000].count("\0") > max(3, len(head[:1000]) // 50):
        raise EmotiveError(
            f"{file} is not text, Excel or Parquet. "
            "If it is UTF-16 with no byte-order mark, add --encoding utf-16-le."
        )
    return head, itertools.chain(seen, blocks)


def line_pieces(blocks: Iterable[str]) -> Iterator[str]:
    """Lines with their ends. One past the size limit is never held whole, but comes in pieces."""
    rest = ""
    for block in blocks:
        if "\n" in block or "\r" in block or rest.endswith("\r"):
            lines = io.StringIO(rest + block, newline="").readlines()
            # A last "\r" waits for the "\n" that may follow it.
            rest = "" if block.endswith("\n") else lines.pop()
            yield from lines
        else:
            rest += block
            if len(rest) > MAX_RECORD_CHARS:
                yield rest
                rest = ""
    if rest:
        yield rest


def whole_line(first: str, pieces: Iterator[str]) -> Iterator[str]:
    """The pieces of the line that starts with `first`."""
    piece = first
    while piece:
        yield piece
        piece = "" if piece.endswith(("\n", "\r")) else next(pieces, "")


def split_lines(blocks: Iterable[str]) -> Iterator[str]:
    """Lines with their ends. Of one past the size limit, only enough for `fault_in` is kept."""
    pieces = line_pieces(blocks)
    for line in pieces:
        if len(line) > MAX_RECORD_CHARS:
            for _ in whole_line(line, pieces):
                pass
        yield line
