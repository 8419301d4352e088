"""JSON values with their line numbers: one a line, in an array, or one after another."""

import json
import re
from collections.abc import Callable, Generator, Iterator
from typing import Any

from .decoding import fault_in, line_pieces, whole_line
from .tally import MAX_NESTING, MAX_RECORD_CHARS, TOO_DEEP, TOO_LARGE, BrokenRecord

Values = Iterator[tuple[int, Any]]
# Is told the line of a broken record, and the reason.
Report = Callable[[int, object], None]
# Whether the list at a path, such as "chats.list.messages", holds posts.
HoldsPosts = Callable[[str], bool]

# A Twitter archive wraps its array in a JavaScript assignment.
_ARRAY_START = re.compile(r"(?:window\.YTD\.[\w.]+\s*=\s*)?\[")
_LOOKS_LIKE_JSON = re.compile(r'window\.YTD\.|\{\s*("[^"\n]*"\s*:|$)|\[\s*([{"\]]|$)')
_SPANS_LINES = re.compile(
    r"""window\.YTD\. | \[\s*([{"\]]|$)  # an array
    | [^\r\n]*? ( \[ [ \t]*[\r\n] | (\{|(?<!\}),) [ \t]*[\r\n]\s*(["}]|$) )  # an open object
    """,
    re.VERBOSE,
)
_BETWEEN_VALUES = re.compile(r"[\s,;\ufeff]*")
_PUNCTUATION = re.compile(r'\\.?|["\n,\[\]{}]')
_KEY_BEFORE = re.compile(r'"([^"]*)"\s*:\s*\Z')
_KEY_REACH = 200

# It takes what tools really write: NaN, half an emoji, a raw tab in a string.
_DECODER = json.JSONDecoder(strict=False)


def looks_like_json(head: str) -> bool:
    return bool(_LOOKS_LIKE_JSON.match(head))


def read_json(head: str, blocks: Iterator[str], holds_posts: HoldsPosts, report: Report) -> Values:
    if _SPANS_LINES.match(head):
        return _Document(blocks, 1, holds_posts, report).values()
    return _read_lines(line_pieces(blocks), holds_posts, report)


def _read_lines(pieces: Iterator[str], holds_posts: HoldsPosts, report: Report) -> Values:
    number = 0
    try:
        for number, line in enumerate(pieces, 1):
            if len(line) > MAX_RECORD_CHARS:
                yield from _Document(whole_line(line, pieces), number, holds_posts, report).values()
            # Files that were joined keep their byte-order marks.
            elif text := line.lstrip(" \t\ufeff").rstrip(", \t\r\n"):
                try:
                    value, end = _DECODER.raw_decode(text)
                    problem = _fault(value, text) if end == len(text) else "not one JSON value"
                except (ValueError, RecursionError) as error:
                    problem = fault_in(text) or _describe(error)
                if problem:
                    report(number, problem)
                else:
                    yield number, value
    except BrokenRecord as error:
        report(number + 1, error)


def _describe(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return TOO_DEEP
    return f"not valid JSON ({getattr(error, 'msg', error)})"


def _fault(value: Any, text: str) -> str | None:
    may_be_deep = len(text) > 2 * MAX_NESTING and text.count("{") + text.count("[") > MAX_NESTING
    return TOO_DEEP if may_be_deep and _is_too_deep(value) else fault_in(text)


def _is_too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
        if not level:
            return False
    return True


class _Document:
    """Reads JSON of any size, holding little more than one record at a time.

    An export that is too large to be one record is searched for its list of posts. Each of those
    comes out as a small export of the same shape, such as {"messages": [post]}.
    """

    def __init__(
        self, blocks: Iterator[str], line: int, holds_posts: HoldsPosts, report: Report
    ) -> None:
        self._blocks = filter(None, blocks)
        self._line = line
        self._holds_posts = holds_posts
        self._report = report
        self._text = ""
        self._position = 0

    def values(self) -> Values:
        try:
            while self._next_mark():
                if start := _ARRAY_START.match(self._text, self._position):
                    self._take(start.end())
                    yield from self._items([])
                else:
                    yield from self._value([], is_outermost=True)
        except BrokenRecord as error:
            self._report(self._line, error)

    def _items(self, keys: list[str]) -> Values:
        while (mark := self._next_mark()) != "]":
            if not mark:
                raise BrokenRecord("the file ends before its JSON array does")
            yield from self._value(keys)
        self._take(self._position + 1)

    def _value(self, keys: list[str], *, is_outermost: bool = False) -> Values:
        line, problem = self._line, None
        try:
            value, end = self._parse()
        except (ValueError, RecursionError) as error:
            problem = _describe(error)
            end = len(self._text) if _is_cut(error) else self._position
        is_large = end - self._position > MAX_RECORD_CHARS
        if problem or is_large:
            # What is whole of a damaged export is read, but a damaged post is not searched.
            has_posts = yield from self._pass_over(keys, search=is_large or is_outermost)
            if not (is_large and has_posts):
                self._report(line, TOO_LARGE if is_large else problem)
            return
        if problem := _fault(value, self._take(end)):
            self._report(line, problem)
            return
        for key in reversed(keys):
            value = {key: [value]}
        yield line, value

    def _parse(self) -> tuple[Any, int]:
        """The value that starts here, and its end. One that passes the limit raises as if cut."""
        while True:
            try:
                return _DECODER.raw_decode(self._text, self._position)
            except ValueError as error:
                held = len(self._text) - self._position
                # Doubling keeps the retries few, but must not make a short record wait on a pipe.
                wanted = min(2 * held, MAX_RECORD_CHARS + 1) if held > 1 << 16 else 0
                if not _is_cut(error) or held > MAX_RECORD_CHARS or not self._read_more(wanted):
                    raise

    def _pass_over(self, keys: list[str], search: bool) -> Generator[tuple[int, Any], None, bool]:
        """Go to where a value's brackets close, whatever is wrong inside them.

        With `search`, give the items of its lists of posts. Returns whether it had one.
        """
        line, in_string, has_posts = self._line, False, False
        open_keys: list[str] = []
        while True:
            token = _PUNCTUATION.search(self._text, self._position)
            if not token or (token[0] == "\\" and token.end() == len(self._text)):
                self._take(token.start() if token else len(self._text))
                if not self._read_more():
                    raise BrokenRecord(
                        f"the file ends inside the record that starts on line {line}"
                    )
                continue
            mark, start = token[0], token.start()
            self._take(token.end())
            if mark in '"\n':
                in_string = mark == '"' and not in_string
            elif in_string:
                continue
            elif mark in "]}":
                del open_keys[-1:]
            elif mark in "[{":
                is_searched = search and len(open_keys) < MAX_NESTING
                key = is_searched and _KEY_BEFORE.search(self._text, start - _KEY_REACH, start)
                open_keys.append(key[1] if key else "")
                if key and mark == "[":
                    path = [*keys, *filter(None, open_keys)]
                    if self._holds_posts(".".join(path)):
                        has_posts = True
                        yield from self._items(path)
                        open_keys.pop()
            if not open_keys and not in_string:
                return has_posts

    def _next_mark(self) -> str:
        """The first character of the next value, or "" at the end."""
        while True:
            gap = _BETWEEN_VALUES.match(self._text, self._position)
            assert gap
            self._take(gap.end())
            if self._position < len(self._text) or not self._read_more():
                return self._text[self._position : self._position + 1]

    def _take(self, end: int) -> str:
        text = self._text[self._position : end]
        self._line += text.count("\n")
        self._position = end
        return text

    def _read_more(self, wanted: int = 0) -> bool:
        """Read a block, and more until `wanted` characters lie ahead. False at the end."""
        blocks, ahead = [], len(self._text) - self._position
        for block in self._blocks:
            blocks.append(block)
            ahead += len(block)
            if ahead >= wanted:
                break
        start = max(0, self._position - _KEY_REACH)
        self._text, self._position = "".join([self._text[start:], *blocks]), self._position - start
        return bool(blocks)


def _is_cut(error: Exception) -> bool:
    """Whether more text could mend it: the error is in an open string, or the last few letters."""
    return isinstance(error, json.JSONDecodeError) and (
        error.msg.startswith("Unterminated") or error.pos > len(error.doc) - len("-Infinity  ")
    )
