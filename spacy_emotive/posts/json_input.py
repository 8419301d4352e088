"""JSON values with their line numbers: one a line, in an array, or one after another."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from spacy_emotive.posts.decoding import FAULT, fault_in, split_lines
from spacy_emotive.posts.limits import MAX_NESTING, MAX_RECORD_CHARS, TOO_DEEP, TOO_LARGE
from spacy_emotive.posts.tally import BrokenRecord, Tally

# A Twitter archive wraps its array in a JavaScript assignment.
_ARRAY_START = re.compile(r"\s*(?:window\.YTD\.[\w.]+\s*=\s*)?\[")
_LOOKS_LIKE_JSON = re.compile(r'window\.YTD\.|\{\s*("[^"\n]*"\s*:|$)|\[\s*([{"\]]|$)')
_OPEN_FIRST_LINE = re.compile(r"[^\r\n]*[\[{][ \t]*[\r\n]|[^\r\n]*[^}],[ \t]*[\r\n]+[ \t]*\"")
_BETWEEN_VALUES = re.compile(r"[\s,;]*")
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\\n]++|\\.?)*+"?|[\[\]{}]')

_decode_strictly = msgspec.json.Decoder().decode
# Slower, but takes what tools really write: NaN, half an emoji, a raw tab in a string.
_LENIENT = json.JSONDecoder(strict=False)


def looks_like_json(head: str) -> bool:
    return bool(_LOOKS_LIKE_JSON.match(head))


def read_json(
    head: str, blocks: Iterator[str], file: str, tally: Tally
) -> Iterator[tuple[int, Any]]:
    if _ARRAY_START.match(head) or _OPEN_FIRST_LINE.match(head):
        return _Document(blocks).values(file, tally)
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

    def __init__(self, blocks: Iterator[str]) -> None:
        self._blocks = blocks
        self._text = ""
        self._position = 0
        self._line = 1

    def values(self, file: str, tally: Tally) -> Iterator[tuple[int, Any]]:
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
                    line = self._line
                    text, value = self._take_value()
                    try:
                        if value is None or FAULT in text:
                            value = _parse(text, text)
                        _check_nesting(value, text)
                    except BrokenRecord as error:
                        tally.add_broken(file, line, error)
                    else:
                        yield line, value
            if in_array:
                tally.add_broken(file, self._line, "the file ends before its JSON array does")
        except BrokenRecord as error:
            tally.add_broken(file, self._line, f"{error}; the rest of the file was not read")

    def _skip_to_value(self) -> bool:
        while True:
            gap = _BETWEEN_VALUES.match(self._text, self._position)
            assert gap
            self._take(gap.end())
            if self._position < len(self._text):
                return True
            if not self._read_more():
                return False

    def _take_value(self) -> tuple[str, Any]:
        """The next value and its text. For a broken one, the text up to where its brackets end."""
        while True:
            try:
                value, end = _LENIENT.raw_decode(self._text, self._position)
            except (ValueError, RecursionError):
                value, end = None, self._closing_bracket()
            if (end or len(self._text)) - self._position > MAX_RECORD_CHARS:
                raise BrokenRecord(TOO_LARGE)
            if end:
                return self._take(end), value
            if not self._read_more():
                _parse(self._text[self._position :], "")

    def _closing_bracket(self) -> int:
        depth = 0
        for token in _STRING_OR_BRACKET.finditer(self._text, self._position):
            depth += (token[0] in "[{") - (token[0] in "]}")
            if depth > 10 * MAX_NESTING and token.end() == len(self._text):
                raise BrokenRecord(TOO_DEEP)
            if depth <= 0 and token.end() < len(self._text):
                return token.end()
        return 0

    def _take(self, end: int) -> str:
        text = self._text[self._position : end]
        self._line += text.count("\n")
        self._position = end
        return text

    def _read_more(self) -> bool:
        """Double what is held, so that a long record is parsed only a few times over."""
        held = self._text[self._position :]
        parts, size = [held], 0
        for block in self._blocks:
            parts.append(block)
            size += len(block)
            if size > len(held):
                break
        self._text, self._position = "".join(parts), 0
        return size > 0
