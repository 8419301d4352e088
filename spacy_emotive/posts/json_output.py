"""Values as JSON, with every digit and character kept."""

import json
from typing import Any

import msgspec

_ENCODER = msgspec.json.Encoder(enc_hook=str)


def to_json(value: Any) -> bytes:
    """One line of valid JSON in UTF-8. NaN becomes null."""
    try:
        return _ENCODER.encode(value)
    except UnicodeEncodeError:
        return _with_escapes(msgspec.to_builtins(value, enc_hook=str, str_keys=True))


def to_json_lines(values: list[Any]) -> list[bytes]:
    """`to_json` of each value, in one call."""
    try:
        return _ENCODER.encode_lines(values).split(b"\n")[:-1]
    except UnicodeEncodeError:
        return list(map(to_json, values))


def _with_escapes(value: Any) -> bytes:
    """Half an emoji has no form in UTF-8, but JSON can spell it as an escape."""
    if isinstance(value, dict):
        pairs = (_with_escapes(key) + b":" + _with_escapes(item) for key, item in value.items())
        return b"{" + b",".join(pairs) + b"}"
    if isinstance(value, list | tuple):
        return b"[" + b",".join(map(_with_escapes, value)) + b"]"
    return json.dumps(value).encode() if isinstance(value, str) else _ENCODER.encode(value)


def to_text(value: Any) -> str:
    """A value for a column of text: a string as it is, and anything else as JSON spells it."""
    if isinstance(value, str):
        return value
    text = to_json(value).decode()
    return "" if text == "null" else text.strip('"')
