"""Text that an earlier export read in the wrong encoding, such as "arenâ€™t"."""

import re

# One garbled character is two or more of these. The test spares nearly every post ftfy's search.
_MAY_BE_GARBLED = re.compile("[\x80-\u25ff\uf8ff\ufb01\ufb02]{2}|[ÂÃ] ")


def mended(text: str) -> str:
    if text.isascii() or not _MAY_BE_GARBLED.search(text):
        return text
    from ftfy import fix_encoding

    return fix_encoding(text)
