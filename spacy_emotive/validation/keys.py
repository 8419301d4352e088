"""The key of a sheet's row, which names its post and records how it was drawn.

So a sheet needs no file beside it, and can check any later model as well as the one that drew it.
"""

import base64
import struct
from collections import Counter
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from spacy_emotive.census import Census

# It numbers the format, and keeps a spreadsheet from taking a key for a number or a date.
_PREFIX = "k"
_ID_BYTES, _CHECK_BYTES = 8, 2
_DESIGN = struct.Struct(">HII")


class Key(NamedTuple):
    """stratum_posts, all_posts: how many posts counted, in its stratum and in all."""

    post_id: int
    stratum: int
    stratum_posts: int
    all_posts: int

    def spelt(self) -> str:
        post = self.post_id.to_bytes(_ID_BYTES)
        body = post + _masked(_DESIGN.pack(*self[1:]), post)
        return _PREFIX + base64.b32encode(body + _digest(body, _CHECK_BYTES)).decode().lower()

    @classmethod
    def parse(cls, cell: str) -> "Key | None":
        try:
            data = base64.b32decode(cell.lower().removeprefix(_PREFIX), casefold=True)
        except ValueError:
            return None
        body, check = data[:-_CHECK_BYTES], data[-_CHECK_BYTES:]
        if len(body) != _ID_BYTES + _DESIGN.size or check != _digest(body, _CHECK_BYTES):
            return None
        post, design = body[:_ID_BYTES], body[_ID_BYTES:]
        return cls(int.from_bytes(post), *_DESIGN.unpack(_masked(design, post)))


def post_ids(census: Census) -> np.ndarray:
    """A hash of each post's text, and of how many posts before it have that same text."""
    ids = np.empty(len(census), np.uint64)
    seen: Counter[bytes] = Counter()
    _, kinds, counts = np.unique(census.wordings, return_inverse=True, return_counts=True)
    for post, may_recur in enumerate(counts[kinds] > 1):
        digest = _digest(census.text(post).encode(errors="surrogatepass"), _ID_BYTES)
        ids[post] = int.from_bytes(_digest(digest + seen[digest].to_bytes(4), _ID_BYTES))
        if may_recur:
            seen[digest] += 1
    return ids


def lots(ids: np.ndarray, salt: str) -> np.ndarray:
    """A random number for each post, the same in any order of the posts and on any machine."""
    drawn = (_digest(f"{salt} {post_id}".encode(), _ID_BYTES) for post_id in ids)
    return np.fromiter(map(int.from_bytes, drawn), np.uint64, len(ids))


def _masked(design: bytes, post: bytes) -> bytes:
    """Rows of one stratum must not look alike, or sort together. Masking twice undoes it."""
    return bytes(a ^ b for a, b in zip(design, _digest(post, len(design)), strict=True))


def _digest(data: bytes, size: int) -> bytes:
    return blake2b(data, digest_size=size).digest()
