"""Where the platforms, and the tools that collect from them, put a post's text and time."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from html.parser import HTMLParser

from .post import Post

_REDDIT_GONE = re.compile(r"\s*\[ ?(deleted|removed)( by [\w ]+)?\]\s*", re.IGNORECASE)
# ">!" starts a spoiler, and ">.<" and ">:(" are faces.
_REDDIT_QUOTE = re.compile(r"^ {0,3}>(?![!:;]|[._]?<).*\n*", re.MULTILINE)


def _unescape(text: str) -> str:
    """Twitter and Reddit escape these three characters, and no others."""
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _from_twarc_csv(text: str) -> str:
    return _unescape(text.replace("\\n", "\n"))


def _from_reddit(text: str) -> str:
    if _REDDIT_GONE.fullmatch(text):
        return ""
    return _REDDIT_QUOTE.sub("", _unescape(text).replace("&#x200B;", "")).strip()


def _from_html(markup: str) -> str:
    parser = _TextOfHtml()
    parser.feed(markup)
    parser.close()
    return "".join(parser.parts).strip()


@dataclass(frozen=True, kw_only=True)
class Platform:
    """One shape of record. The strings are paths, as `paths.value_at` takes them.

    marks: a record has this shape if it has all of these, which spaces separate.
    within: where the post is in the record. The paths below start there.
    text: its parts, such as a title and a body, which spaces separate.
    original: the post that this one repeats, whose text is the fuller.
    repost: has a value if this post repeats another.
    id_format: makes the ID from the parts of `id`.
    in_fragments: its text may be a list of strings and of objects with a "text".
    is_flat: the record's own fields make a good table, and its ID, time and language are in
        columns with usual names.
    """

    name: str
    marks: str
    within: str = ""
    text: str
    clean: Callable[[str], str] = str
    time: str = ""
    id: str = "id"
    id_format: str = "{}"
    lang: str = ""
    original: str = ""
    repost: str = ""
    in_fragments: bool = False
    is_flat: bool = False


_TWITTER = Platform(
    name="twitter",
    marks="text|full_text retweeted_status|extended_tweet|display_text_range|referenced_tweets"
    "|note_tweet|edit_history_tweet_ids|public_metrics|__twarc",
    text="note_tweet.text|extended_tweet.full_text|full_text|text",
    clean=_unescape,
    time="created_at",
    id="id_str|id",
    lang="lang",
    original="retweeted_status|referenced_tweets.type=retweeted",
)
_X_WEBSITE = replace(
    _TWITTER,
    marks="legacy.full_text",
    text="note_tweet.note_tweet_results.result.text|legacy.full_text",
    time="legacy.created_at",
    id="rest_id|legacy.id_str",
    lang="legacy.lang",
    original="legacy.retweeted_status_result.result.tweet|legacy.retweeted_status_result.result",
)
_MASTODON = Platform(
    name="mastodon",
    marks="content account.acct|account.username|account.id",
    text="spoiler_text content",
    clean=_from_html,
    time="created_at",
    lang="language",
    original="reblog",
)
_BLUESKY = Platform(
    name="bluesky",
    marks="record.$type=app.bsky.feed.post|record.py_type=app.bsky.feed.post uri",
    text="record.text",
    time="record.createdAt|record.created_at",
    id="uri",
    lang="record.langs",
)
_JETSTREAM = replace(_BLUESKY, id="did rkey", id_format="at://{}/app.bsky.feed.post/{}")
_REDDIT = Platform(
    name="reddit",
    marks="title selftext",
    text="title selftext|body",
    clean=_from_reddit,
    is_flat=True,
)
_YOUTUBE = Platform(
    name="youtube",
    marks="snippet.textOriginal",
    text="snippet.textOriginal",
    time="snippet.publishedAt",
)

# The first that fits is taken.
PLATFORMS = (
    Platform(
        name="twarc-csv",
        marks="text __twarc.version|referenced_tweets.retweeted.id !__twarc",
        text="text",
        clean=_from_twarc_csv,
        repost="referenced_tweets.retweeted.id|type=retweeted",
        is_flat=True,
    ),
    _TWITTER,
    # A flat record with an id_str is someone's own extract, whose columns are worth keeping.
    replace(_TWITTER, marks="text|full_text id_str user.id|user.screen_name|entities"),
    _X_WEBSITE,
    _MASTODON,
    Platform(
        name="mastodon",
        marks="type=Create object.content",
        within="object",
        text="summary content",
        clean=_from_html,
        time="published",
        lang="contentMap",
    ),
    _BLUESKY,
    replace(_BLUESKY, marks="post.record.text post.uri", within="post", repost="reason.by"),
    replace(
        _JETSTREAM,
        marks="did commit.operation=create commit.collection=app.bsky.feed.post",
        within="commit",
    ),
    replace(
        _JETSTREAM,
        marks="payload.operation=create payload.collection=app.bsky.feed.post",
        within="payload",
    ),
    _REDDIT,
    replace(_REDDIT, marks="title body subreddit num_comments"),
    replace(_REDDIT, marks="body subreddit|link_id|created_utc", text="body"),
    _YOUTUBE,
    replace(_YOUTUBE, marks="snippet.textDisplay", text="snippet.textDisplay", clean=_from_html),
    Platform(
        name="telegram",
        marks="type=message date text from_id|from|text_entities|date_unixtime",
        text="text",
        repost="forwarded_from",
        in_fragments=True,
        is_flat=True,
    ),
    # Zeeschuimer keeps what each site sent under "data".
    replace(_X_WEBSITE, marks="data.legacy|data.tweet.legacy", within="data.tweet|data"),
    replace(_TWITTER, marks="source_platform data.full_text", within="data"),
    replace(_MASTODON, marks="source_platform data.content data.account", within="data"),
    Platform(
        name="zeeschuimer",
        marks="source_platform data",
        within="data",
        text="title|display_title desc|caption.text|edge_media_to_caption.edges.node.text"
        "|commentary.text.text|text|description|content|c",
        clean=html.unescape,
        time="createTime|create_time|taken_at|taken_at_timestamp|creationTs|created_at|ca",
        id="cid|id|aweme_id",
        lang="comment_language|textLanguage",
    ),
)
_NESTED = {platform.name for platform in PLATFORMS if not platform.is_flat}

# Where an export, a page of an API or a thread keeps its posts.
LISTS = ["data", "statuses", "results", "tweets", "posts", "feed", "items", "records", "messages"]
LISTS += ["comments", "entries.comments", "orderedItems", "thread", "data.children"]
LISTS += ["chats.list.messages", "left_chats.list.messages"]
# Records that only wrap others: their marks, and where those are.
WRAPPERS = {
    "tweet.id_str|tweet.full_text": "tweet",
    "data.text !source_platform": "data",
    "snippet.topLevelComment": "snippet.topLevelComment replies.comments",
    "thread.post|thread.notFound|thread.blocked": "thread",
    "post.record parent.post|parent.notFound|parent.blocked|replies": "parent post replies",
    "value.post": "value.post",
    "kind=t1|kind=t3 data": "data data.replies",
}
# Records that are no posts: likes, follows, boosts without a text, people joining a group.
EVENTS = (
    "did kind",
    "payload.seq|payload.$type",
    "type=Announce object",
    "type=service action",
    "notFound|blocked uri",
    "kind=more data",
    "noteTweet",
)
# Twitter's notices have no keys but these.
NOTICES = {"delete", "limit", "scrub_geo", "status_withheld", "user_withheld", "friends"}
NOTICES |= {"disconnect", "warning", "errors", "meta", "info", "__twarc"}


def is_nested(post: Post) -> bool:
    """Whether a post came in a platform's shape whose fields would make a poor table."""
    return post.platform in _NESTED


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
