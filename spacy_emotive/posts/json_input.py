"""JSON values with their line numbers: one a line, in an array, or one after another."""

import json
import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import msgspec

from .decoding import FAULT, fault_in, split_lines
from .tally import MAX_NESTING, MAX_RECORD_CHARS, TOO_DEEP, TOO_LARGE, BrokenRecord, Tally

# A Twitter archive wraps its array in a JavaScript assignment.
_ARRAY_START = re.compile(r"(?:window\.YTD\.[\w.]+\s*=\s*)?\[")
_LOOKS_LIKE_JSON = re.compile(r'window\.YTD\.|\{\s*("[^"\n]*"\s*:|$)|\[\s*([{"\]]|$)')
_SPANS_LINES = re.compile(
    r"""window\.YTD\. | \[\s*([{"\]]|$)  # an array
    | [^\r\n]*? ( \[ [ \t]*[\r\n] | (\{|(?<!\}),) [ \t]*[\r\n]\s*(["}]|$) )  # an open object
    """,
    re.VERBOSE,
)
_BETWEEN_VALUES = re.compile(r"[\s,;]*")
_PUNCTUATION = re.compile(r'\\.?|["\n,\[\]{}]')

_decode_strictly = msgspec.json.Decoder().decode
# Slower, but takes what tools really write: NaN, half an emoji, a raw tab in a string.
_LENIENT = json.JSONDecoder(strict=False)


def looks_like_json(head: str) -> bool:
    return bool(_LOOKS_LIKE_JSON.match(head))


def read_json(
    head: str, blocks: Iterator[str], file: str, tally: Tally
) -> Iterator[tuple[int, Any]]:
    if _SPANS_LINES.match(head):
        return _Document(blocks, file, tally).values()
    return _read_lines(split_lines(blocks), file, tally)


def _read_lines(lines: Iterable[str], file: str, tally: Tally) -> Iterator[tuple[int, Any]]:
    number = 0
    try:
        for number, line in enumerate(lines, 1):
            try:
                try:
                    value = _decode_strictly(line)
                except (ValueError, RecursionError):
                    if line.isspace():
                        continue
                    # Files that were joined keep their byte-order marks.
                    value = _parse(line.strip().removeprefix("\ufeff").removesuffix(","), line)
                if len(line) > 2 * MAX_NESTING:
                    _check_nesting(value, line)
            except BrokenRecord as error:
                tally.add_broken(file, number, error)
            else:
                yield number, value
    except BrokenRecord as error:
        tally.add_broken(file, number + 1, error)


def _parse(text: str, line: str) -> Any:
    if FAULT in line:
        raise BrokenRecord(fault_in(line))
    try:
        return _LENIENT.decode(text)
    except RecursionError:
        raise BrokenRecord(TOO_DEEP) from None
    except ValueError as error:
        raise BrokenRecord(f"not valid JSON ({getattr(error, 'msg', error)})") from None


def _check_nesting(value: Any, text: str) -> None:
    if text.count("{") + text.count("[") <= MAX_NESTING:
        return
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
        if not level:
            return
    raise BrokenRecord(TOO_DEEP)


class _Document:
    """Reads JSON that spans lines, holding little more than one record at a time."""

    def __init__(self, blocks: Iterator[str], file: str, tally: Tally) -> None:
        self._blocks = filter(None, blocks)
        self._report = partial(tally.add_broken, file)
        self._text = ""
        self._position = 0
        self._line = 1

    def values(self) -> Iterator[tuple[int, Any]]:
        in_array = False
        try:
            while self._skip_to_value():
                if not in_array and (start := _ARRAY_START.match(self._text, self._position)):
                    in_array = True
                    self._take(start.end())
                elif in_array and self._text[self._position] == "]":
                    in_array = False
                    self._take(self._position + 1)
                else:
                    yield from self._next_value()
            if in_array:
                raise BrokenRecord("the file ends before its JSON array does")
        except BrokenRecord as error:
            self._report(self._line, error)

    def _skip_to_value(self) -> bool:
        while True:
            gap = _BETWEEN_VALUES.match(self._text, self._position)
            assert gap
            self._take(gap.end())
            if self._position < len(self._text):
                return True
            if not self._read_more():
                return False

    def _next_value(self) -> Iterator[tuple[int, Any]]:
        line = self._line
        try:
            value, end = _LENIENT.raw_decode(self._text, self._position)
            text = self._take(end)
        except (ValueError, RecursionError):
            # The value is broken, or goes on in the next block.
            value, text = None, ""
            pieces = self._pieces_of_value(line)
            for piece in pieces:
                text += piece
                if len(text) > MAX_RECORD_CHARS:
                    self._report(line, TOO_LARGE)
                    deque(pieces, maxlen=0)
                    return
        try:
            if value is None or FAULT in text:
                value = _parse(text, text)
            _check_nesting(value, text)
        except BrokenRecord as error:
            self._report(line, error)
        else:
            yield line, value

    def _pieces_of_value(self, line: int) -> Iterator[str]:
        """The text up to where the value's brackets close, whatever is wrong inside them."""
        depth, in_string = 0, False
        while True:
            end = len(self._text)
            for token in _PUNCTUATION.finditer(self._text, self._position):
                mark = token[0]
                if mark == "\\" and token.end() == end:
                    end -= 1
                    continue
                if mark in '"\n':
                    in_string = mark == '"' and not in_string
                elif not in_string:
                    depth += (mark in "[{") - (mark in "]}")
                if depth <= 0 and not in_string:
                    yield self._take(token.end())
                    return
            yield self._take(end)
            if not self._read_more():
                raise BrokenRecord(f"the file ends inside the record that starts on line {line}")

    def _take(self, end: int) -> str:
        text = self._text[self._position : end]
        self._line += text.count("\n")
        self._position = end
        return text

    def _read_more(self) -> bool:
        block = next(self._blocks, "")
        self._text, self._position = self._text[self._position :] + block, 0
        return bool(block)
