"""Finding columns by their usual names."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any

from spacy_emotive.errors import EmotiveError

# Each is a series of ranks. The first rank that a file has wins; two names of one rank are a tie.
Ranks = Sequence[Collection[str]]

TEXT: Ranks = (
    {"fulltext"},
    {"text", "tweet", "tweettext", "tweetcontent", "content", "rawcontent", "body", "message"},
    {"posttext", "commenttext", "messagetext", "reviewtext", "statustext", "selftext"},
    {"post", "comment", "sentence", "review", "caption", "utterance", "tweets", "texts"},
)
TIME: Ranks = (
    {"createdat"},
    {"created", "createdutc", "createdtime", "createtime", "creationdate", "datecreated"},
    {"tweetcreated", "tweetcreatedat", "postedat", "posted", "publishedat", "published"},
    {"timestamp", "datetime", "timestamputc", "timestampms"},
    {"date", "tweetdate", "postdate", "dateutc"},
    {"time", "tweettime", "posttime", "timeutc"},
)
LABELS: Ranks = ({"labels", "label"}, {"emotions"}, {"emotion"})
ID: Ranks = ({"idstr"}, {"id"}, {"tweetid", "statusid", "postid", "commentid", "messageid"})
LANGUAGE: Ranks = ({"lang"}, {"language", "langs", "tweetlanguage", "languagecode"})
REPOST: Ranks = ({"isrepost", "isretweet", "isreblog"},)

# How tools spell an empty cell, in lower case.
NO_VALUE = frozenset({"", "na", "n/a", "nan", "null"})

_MAX_LISTED = 40


def plain_name(name: str) -> str:
    """A name without case, spaces or punctuation: "Created At" and "created_at" are one."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold()) or name


_cached_plain_name = lru_cache(maxsize=4096)(plain_name)


def candidates(columns: Iterable[str], ranks: Ranks) -> list[str]:
    """The columns that have the best of the usual names."""
    plain = {column: plain_name(column) for column in columns}
    for rank in ranks:
        if found := [column for column, name in plain.items() if name in rank]:
            return found
    return []


def choose(
    columns: Collection[str], ranks: Ranks, given: str | None, *, role: str, file: str
) -> str | None:
    """The column that the user named, or else the one with a usual name. A tie is an error."""
    if given in columns:
        return given
    found = candidates(columns, ranks if given is None else [{plain_name(given)}])
    if len(found) > 1:
        raise EmotiveError(
            f"{file}: more than one column could hold the {role}: {listed(found)}. "
            f"Choose with --{role}-column. The columns are {listed(columns)}."
        )
    return found[0] if found else None


def missing(columns: Iterable[str], given: str | None, *, role: str, file: str) -> EmotiveError:
    problem = f"no {role} column was found" if given is None else f"there is no column {given!r}"
    return EmotiveError(
        f"{file}: {problem}. The columns are {listed(columns)}. Name one with --{role}-column."
    )


def listed(columns: Iterable[str]) -> str:
    names = [repr(column[:60]) for column in columns]
    return ", ".join(names[:_MAX_LISTED]) + (", ..." if len(names) > _MAX_LISTED else "") or "none"


def look_up(record: Any, column: str) -> Any:
    """The field of this name in any case, or at a dotted path; None if there is none."""
    if not isinstance(record, dict):
        return None
    if column in record:
        return record[column]
    wanted = _cached_plain_name(column)
    for name, value in record.items():
        if _cached_plain_name(str(name)[:200]) == wanted:
            return value
    parent, dot, child = column.partition(".")
    return look_up(look_up(record, parent), child) if dot else None


def unused_name(name: str, taken: Collection[str]) -> str:
    """A name for a column of ours that does not overwrite one of the user's."""
    while name in taken:
        name = f"emotive_{name}"
    return name
