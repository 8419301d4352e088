"""Posts in the shapes that Twitter, Mastodon and Bluesky give them."""

import re
from collections.abc import Collection
from html.parser import HTMLParser
from typing import Any

from spacy_emotive.text.language import language_codes

from .post import Post
from .tally import BrokenRecord

Record = dict[str, Any]

_LISTS_OF_POSTS = ["data", "statuses", "results", "tweets", "posts", "feed", "items", "records"]
_LISTS_OF_POSTS += ["messages", "comments"]
_TWITTER_V1 = {"retweeted_status", "extended_tweet", "display_text_range"}
_TWITTER_V2 = {"referenced_tweets", "note_tweet", "edit_history_tweet_ids", "public_metrics"}
_TWITTER_V2 |= {"__twarc"}
_TWITTER_NOTICES = {"delete", "limit", "scrub_geo", "status_withheld", "user_withheld", "friends"}
_TWITTER_NOTICES |= {"disconnect", "warning", "errors", "meta", "info", "__twarc"}
_MARKS = {*_LISTS_OF_POSTS, *_TWITTER_V1, *_TWITTER_V2, *_TWITTER_NOTICES}
_MARKS |= {"id_str", "tweet", "account", "did", "record", "post"}

_RETWEET_PREFIX = re.compile(r"RT @\w+: ")
_BLUESKY_POST = "app.bsky.feed.post"


def may_be_platform(keys: Collection[str]) -> bool:
    """A quick test that spares plain records the closer look."""
    return not _MARKS.isdisjoint(keys)


def unpack(record: Record) -> list[Any] | None:
    """The records inside a page, an envelope or a notice. None if `record` is not one of those."""
    if record.keys() <= _TWITTER_NOTICES:
        return []
    if record.keys() == {"tweet"} and isinstance(record["tweet"], dict):
        return [record["tweet"]]
    if isinstance(record.get("data"), dict) and "text" in record["data"]:
        return _with_includes([record["data"]], record)
    for key in _LISTS_OF_POSTS:
        items = record.get(key)
        if isinstance(items, list):
            return _with_includes(items, record)
    return None


def _with_includes(tweets: list[Any], page: Record) -> list[Any]:
    """Put a v2 page's authors and retweeted texts into its tweets, as `twarc2 flatten` does."""
    includes = _part(page, "includes")
    if not includes:
        return tweets
    users = {str(user.get("id")): user for user in _parts(includes, "users")}
    originals = {str(tweet.get("id")): tweet for tweet in _parts(includes, "tweets")}
    for tweet in tweets:
        if isinstance(tweet, dict) and (author := users.get(str(tweet.get("author_id")))):
            tweet.setdefault("author", author)
        for reference in _parts(tweet, "referenced_tweets"):
            original = originals.get(str(reference.get("id")), {})
            reference |= {key: original[key] for key in ("text", "note_tweet") if key in original}
    return tweets


def is_event(record: Record) -> bool:
    """Whether this is a Jetstream event other than a new post: a like, a follow, a deletion."""
    if "did" not in record or "kind" not in record:
        return False
    commit = _part(record, "commit")
    return commit.get("collection") != _BLUESKY_POST or commit.get("operation") != "create"


def platform_post(record: Record, file: str, line: int) -> Post | None:
    """The post in a platform's record; None if the record has no platform's shape."""
    if "did" in record and (commit := _part(record, "commit")):
        uri = f"at://{record['did']}/{_BLUESKY_POST}/{commit.get('rkey')}"
        return _bluesky(record, _part(commit, "record"), uri, file, line)
    view = _part(record, "post") or record
    if _part(view, "record").get("$type") == _BLUESKY_POST:
        return _bluesky(record, view["record"], view.get("uri"), file, line)
    if "content" in record and _part(record, "account"):
        return _mastodon(record, file, line)
    # A flat record with an id_str is someone's own extract, whose columns are worth keeping.
    is_v1 = "id_str" in record and any(isinstance(value, dict) for value in record.values())
    is_tweet = is_v1 or not record.keys().isdisjoint(_TWITTER_V1 | _TWITTER_V2)
    if is_tweet and ("text" in record or "full_text" in record):
        return _tweet(record, file, line)
    return None


def _tweet(tweet: Record, file: str, line: int) -> Post:
    text = _fullest_text(tweet)
    originals = [r for r in _parts(tweet, "referenced_tweets") if r.get("type") == "retweeted"]
    original = originals[0] if originals else _part(tweet, "retweeted_status")
    if whole := _fullest_text(original):
        prefix = _RETWEET_PREFIX.match(text)
        text = (prefix[0] if prefix else "") + whole
    return Post(
        # Twitter escapes these three characters, and no others.
        text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"),
        tweet,
        file,
        line,
        id=_identifier(tweet.get("id_str") or tweet.get("id")),
        is_repost=bool(original) or text.startswith("RT @"),
        langs=language_codes(tweet.get("lang")),
        raw_time=tweet.get("created_at"),
        platform="twitter",
    )


def _fullest_text(tweet: Record) -> str:
    return (
        _string(_part(tweet, "note_tweet"), "text")
        or _string(_part(tweet, "extended_tweet"), "full_text")
        or _string(tweet, "full_text")
        or _string(tweet, "text")
    )


def _mastodon(status: Record, file: str, line: int) -> Post:
    original = _part(status, "reblog") or status
    parts = [_string(original, "spoiler_text"), _html_to_text(_string(original, "content"))]
    return Post(
        "\n\n".join(filter(None, parts)),
        status,
        file,
        line,
        id=_identifier(status.get("id")),
        is_repost=original is not status,
        langs=language_codes(original.get("language")),
        raw_time=status.get("created_at"),
        platform="mastodon",
    )


def _bluesky(record: Record, post: Record, uri: Any, file: str, line: int) -> Post:
    return Post(
        _string(post, "text"),
        record,
        file,
        line,
        id=_identifier(uri),
        is_repost=str(_part(record, "reason").get("$type")).endswith("reasonRepost"),
        langs=language_codes(post.get("langs")),
        raw_time=post.get("createdAt"),
        platform="bluesky",
    )


def _part(record: Record, key: str) -> Record:
    part = record.get(key)
    return part if isinstance(part, dict) else {}


def _parts(record: Any, key: str) -> list[Record]:
    parts = record.get(key) if isinstance(record, dict) else None
    return [part for part in parts if isinstance(part, dict)] if isinstance(parts, list) else []


def _string(record: Record, key: str) -> str:
    value = record.get(key)
    if isinstance(value, dict | list):
        raise BrokenRecord(f"{key!r} holds a list or an object, not text")
    return "" if value is None or value != value else str(value)


def _identifier(value: Any) -> str | None:
    return None if value is None else str(value)


def _html_to_text(html: str) -> str:
    parser = _TextOfHtml()
    parser.feed(html)
    parser.close()
    return "".join(parser.parts).strip()


class _TextOfHtml(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_data(self, data: str) -> None:
        self.parts.append(data)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("br", "li"):
            self.parts.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("p", "blockquote", "pre", "ul", "ol", "div", "h1", "h2", "h3"):
            self.parts.append("\n\n")
