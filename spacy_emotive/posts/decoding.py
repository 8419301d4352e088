"""From bytes to lines of text."""

import codecs
import io
import itertools
import math
from collections.abc import Iterable, Iterator
from typing import Any

from spacy_emotive.errors import EmotiveError

from .sources import Source
from .tally import MAX_RECORD_CHARS, TOO_LARGE, BrokenRecord, Tally

# No decoder gives a lone surrogate, so one can mark a line that is not to be trusted.
FAULT = "\udfff"
_OVERLONG_LINE = f"{FAULT}{FAULT}overlong\n"

# Given more to choose from, charset-normalizer takes English with a £ for Central European.
# Tweets are messier than it expects, but less so than Russian or Chinese read as Windows-1252.
_MAX_MESS = {"utf_8": math.inf, "cp1252": 0.6}
_SAMPLE_LINES = 15


def _mark_fault(error: Any) -> tuple[str, int]:
    return FAULT, error.end


codecs.register_error("emotive.mark", _mark_fault)


def fault_in(line: str) -> str:
    """Why a line that holds FAULT cannot be read."""
    if line.endswith(_OVERLONG_LINE):
        return TOO_LARGE
    return "some bytes are not in the file's encoding; if it is whole, name that with --encoding"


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
        encoding = _guess_encoding(block)
        if encoding == "cp1252":
            tally.notes.append(f"{source.name}: read as Windows-1252 (see --encoding).")
        blocks = itertools.chain([block], blocks)
    try:
        "".encode(encoding)
        texts = codecs.iterdecode(blocks, encoding, "emotive.mark")
        yield next(texts, "").removeprefix("\ufeff")
        yield from texts
    except (LookupError, UnicodeError) as error:
        raise EmotiveError(f"Cannot read {source.name} as {encoding}: {error}.") from error


def _guess_encoding(block: bytes) -> str:
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import identify_sig_or_bom

    def guess(line: bytes) -> str:
        fits = (
            e for e, mess in _MAX_MESS.items() if from_bytes(line, cp_isolation=[e], threshold=mess)
        )
        return next(fits, "utf_8")

    # Line by line, so that one damaged line does not turn all the others into mojibake.
    lines = [line for line in block.splitlines() if not line.isascii()][:_SAMPLE_LINES]
    return identify_sig_or_bom(block)[0] or max(_MAX_MESS, key=list(map(guess, lines)).count)


def split_lines(blocks: Iterable[str]) -> Iterator[str]:
    """Lines with their ends. One past the size limit is never held, and gives a FAULT line."""
    return itertools.chain.from_iterable(_lines_by_block(blocks))


def _lines_by_block(blocks: Iterable[str]) -> Iterator[list[str]]:
    unfinished: list[str] = []
    size = 0
    for block in _keeping_crlf_whole(blocks):
        lines = io.StringIO(block, newline="").readlines()
        rest = lines.pop() if lines and not block.endswith(("\n", "\r")) else ""
        if lines:
            too_long = size + len(lines[0].rstrip("\r\n")) > MAX_RECORD_CHARS
            lines[0] = _OVERLONG_LINE if too_long else "".join([*unfinished, lines[0]])
            unfinished, size = [], 0
            yield lines
        size += len(rest)
        if size <= MAX_RECORD_CHARS:
            unfinished.append(rest)
    if size:
        yield [_OVERLONG_LINE if size > MAX_RECORD_CHARS else "".join(unfinished)]


def _keeping_crlf_whole(blocks: Iterable[str]) -> Iterator[str]:
    held = ""
    for block in blocks:
        block = held + block
        held = "\r" if block.endswith("\r") else ""
        yield block.removesuffix(held)
    yield held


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
