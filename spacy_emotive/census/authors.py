"""Who wrote a post, where its record says."""

from functools import lru_cache
from typing import Any

from spacy_emotive.posts import Post, columns

_NAMES: columns.Ranks = (
    {"userid", "useridstr", "authorid", "accountid", "fromid", "senderid", "authorchannelid"},
    {"did", "actor", "postownerid", "authorusername", "userscreenname", "screenname", "username"},
    {"author", "user", "account", "handle", "sender", "authorname", "authordisplayname"},
)
_NAMES_INSIDE_AUTHOR: columns.Ranks = (
    {"id", "did", "value"},
    {"acct", "screenname", "username", "handle"},
    {"name"},
)
# Where a platform's record keeps the post itself.
_PARTS = ("post", "snippet", "payload", "data", "legacy")
_NOBODY = columns.NO_VALUE | {"[deleted]", "anonymous", "unknown", "none"}


def author_of(post: Post) -> str | None:
    return _author(post.fields, in_post=True)


def _author(record: dict[str, Any], in_post: bool) -> str | None:
    for key in _keys(tuple(record), in_post):
        value = record[key]
        if isinstance(value, dict):
            value = _author(value, in_post=key in _PARTS)
        elif key in _PARTS:
            continue
        if value is not None and (name := str(value).strip().lower()) not in _NOBODY:
            return name
    return None


@lru_cache(maxsize=256)
def _keys(keys: tuple[str, ...], in_post: bool) -> list[str]:
    ranks = _NAMES if in_post else _NAMES_INSIDE_AUTHOR
    named = [key for rank in ranks for key in columns.candidates(keys, [rank])]
    return named + [part for part in _PARTS if in_post and part in keys]
