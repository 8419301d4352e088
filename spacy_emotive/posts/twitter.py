"""The parts of a tweet that Twitter keeps elsewhere: in a page's includes, or in another file."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from spacy_emotive.errors import EmotiveError

from .paths import Record, value_at
from .sources import Source
from .time_spellings import readings

ARCHIVE_START = re.compile(r"window\.YTD\.tweets?\.")

_LONG_POSTS = "note-tweet.js"
# A long post and its stub differ in these: only the stub of a reply starts with handles.
_NOT_WORDING = re.compile(r"https?://\S+|@\w+|&\w+;|\W")
_SHARED_START = 20


def add_includes(tweets: list[Any], page: Record) -> None:
    """Put a v2 page's authors and retweeted texts into its tweets, as `twarc2 flatten` does."""
    includes = page.get("includes")
    users = {str(user.get("id")): user for user in _parts(includes, "users")}
    originals = {str(tweet.get("id")): tweet for tweet in _parts(includes, "tweets")}
    for tweet in tweets if users or originals else ():
        if isinstance(tweet, dict) and (author := users.get(str(tweet.get("author_id")))):
            tweet.setdefault("author", author)
        for reference in _parts(tweet, "referenced_tweets"):
            original = originals.get(str(reference.get("id")), {})
            reference |= {key: original[key] for key in ("text", "note_tweet") if key in original}


def _parts(record: Any, key: str) -> list[Record]:
    parts = record.get(key) if isinstance(record, dict) else None
    return [part for part in parts if isinstance(part, dict)] if isinstance(parts, list) else []


def with_long_posts(items: Iterable[tuple[int, Any]], source: Source) -> Iterator[tuple[int, Any]]:
    """Give an archive's cut tweets their `note_tweet`. Only wording and time link the two."""
    by_start = defaultdict(list)
    for seconds, text in _long_posts(source):
        by_start[_wording(text)[:_SHARED_START]].append((seconds, text))
    for line, record in items:
        stub = value_at(record, "tweet.full_text") if isinstance(record, dict) else None
        if isinstance(stub, str) and "…" in stub and (start := _wording(stub)):
            posted = _seconds(value_at(record, "tweet.created_at"))
            alike = [
                (abs(seconds - posted), text)
                for seconds, text in by_start[start[:_SHARED_START]]
                if _wording(text).startswith(start)
            ]
            if alike:
                record["tweet"]["note_tweet"] = {"text": min(alike)[1]}
        yield line, record


def _long_posts(source: Source) -> list[tuple[float, str]]:
    errors: tuple[type[Exception], ...] = (*source.errors, ValueError, LookupError, TypeError)
    try:
        array = source.read_neighbour(_LONG_POSTS).partition(b"=")[2]
        notes = [item["noteTweet"] for item in json.loads(array or b"[]")]
        return [(_seconds(note["createdAt"]), str(note["core"]["text"])) for note in notes]
    except errors as error:
        raise EmotiveError(f"Cannot read {_LONG_POSTS} beside {source.name}: {error}.") from error


def _seconds(time: Any) -> float:
    return next((moment.timestamp() for moment in readings(time).values()), 0.0)


def _wording(text: str) -> str:
    return _NOT_WORDING.sub("", text)
