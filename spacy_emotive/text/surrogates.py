"""Lone surrogates, which are what is left of an emoji cut in half. UTF-8 has no form for them."""

import re

_SURROGATE = re.compile("[\ud800-\udfff]")


def without_surrogates(text: str) -> str:
    """Each becomes U+FFFD. One character for another keeps the offsets."""
    return _SURROGATE.sub("\ufffd", text)


def count_surrogates(text: str) -> int:
    return len(_SURROGATE.findall(text))
