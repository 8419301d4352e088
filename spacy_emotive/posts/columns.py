"""Finding columns by their usual names."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from spacy_emotive.errors import EmotiveError

# Each is a series of ranks. The first rank that a file has wins; two names of one rank are a tie.
Ranks = Sequence[Collection[str]]

TEXT: Ranks = (
    {"fulltext"},
    {"text", "tweet", "tweettext", "tweetcontent", "content", "rawcontent", "body", "message"},
    {"posttext", "commenttext", "messagetext", "reviewtext", "statustext", "selftext"},
    {"textoriginal"},
    {"textdisplay"},
    {"post", "comment", "sentence", "review", "caption", "utterance", "tweets", "texts"},
)
TIME: Ranks = (
    {"createdat"},
    {"createdutc", "dateunixtime"},
    {"created", "createdtime", "createtime", "creationdate", "datecreated"},
    {"tweetcreated", "tweetcreatedat", "postedat", "posted", "publishedat", "published"},
    {"creationtime", "recordeddate", "timeparsed"},
    {"timestamp", "datetime", "timestamputc", "timestampms"},
    {"date", "tweetdate", "postdate", "dateutc"},
    {"createddate", "dateposted", "posteddate", "publisheddate", "commentdate", "reviewdate"},
    {"startdate"},
    {"time", "tweettime", "posttime", "timeutc"},
)
LABELS: Ranks = ({"labels", "label"}, {"emotions"}, {"emotion"})
ID: Ranks = ({"idstr"}, {"id"}, {"tweetid", "statusid", "postid", "commentid", "messageid"})
LANGUAGE: Ranks = ({"lang"}, {"language", "langs", "tweetlanguage", "languagecode"})
REPOST: Ranks = ({"isrepost", "isretweet", "isreblog"},)

# How tools spell an empty cell, in lower case.
NO_VALUE = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null"})

_MAX_LISTED = 40


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """A name without case, spaces or punctuation: "Created At" and "created_at" are one."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold()) or name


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


def unused_name(name: str, taken: Collection[str]) -> str:
    """A name for a column of ours that does not overwrite one of the user's."""
    while name in taken:
        name = f"emotive_{name}"
    return name
