import json
import subprocess
import sys

import pytest

from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts.tally import MAX_NESTING, MAX_RECORD_CHARS

RECORDS = [{"id": 2**70 + n, "text": f'post {n} ]}}, "é"'} for n in range(3000)]
LINES = "\n".join(map(json.dumps, RECORDS))
SAVED = {
    "lines.jsonl": LINES,
    "lines.json": LINES.replace("\n", "\r\n\r\n"),
    "powershell.jsonl": LINES.encode("utf-16"),
    "array.json": json.dumps(RECORDS),
    "indented.json": json.dumps(RECORDS, indent=2),
    "jq-output": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "wrapped.json": json.dumps({"count": 3000, "posts": RECORDS}, indent=1),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_layout_of_json_gives_the_same_records(read, name):
    posts, tally = read(name, SAVED[name])
    assert [post.fields for post in posts] == RECORDS
    assert tally.broken == 0


@pytest.mark.parametrize(
    "broken",
    [
        '{"text": oops}',
        "42",
        '{"text": ["a"]}',
        '{"text": "a", "x": ' + "[" * MAX_NESTING + "]" * MAX_NESTING + "}",
        '{"text": "a", "x": ' + "[" * 100_000 + "]" * 100_000 + "}",
        '{"text": "' + "x" * MAX_RECORD_CHARS + '"}',
    ],
    ids=["syntax", "number", "list", "deep", "very deep", "large"],
)
@pytest.mark.parametrize(
    "layout", ['{"text": "a"}\n%s\n{"text": "b"}', '[{"text": "a"},\n%s,\n"b"]']
)
def test_a_broken_record_is_reported_by_line_and_the_rest_is_read(read, layout, broken):
    posts, tally = read("a.json", layout % broken)
    assert [(post.line, post.text) for post in posts] == [(1, "a"), (3, "b")]
    assert tally.broken == 1 and "a.json, line 2" in tally.problems[0]


@pytest.mark.parametrize("first", ['{"text": "cut', '{"text": "a", "user": {', "[INFO] started"])
def test_a_broken_first_line_does_not_hide_the_others(read, first):
    posts, tally = read("a.jsonl", first + '\n{"text": "a"}\n{"text": "b"}\n')
    assert ([post.text for post in posts], tally.broken) == (["a", "b"], 1)


def test_an_array_that_is_cut_short(read):
    posts, tally = read("a.json", '[{"text": "a"},\n{"text": "b')
    assert len(posts) == 1 and "line 2" in tally.problems[0]


def test_records_without_text_stay(read):
    records = [
        {"id": 1, "comments": []},
        {"text": None},
        {"text": float("nan")},
        {},
        {"text": "half \ud83d"},
    ]
    assert [post.text for post in read("a.jsonl", records)[0]] == ["", "", "", "", "half \ud83d"]


def test_text_at_a_path(read):
    records = [{"id": 1, "item": {"Words": "hi"}}]
    with pytest.raises(EmotiveError, match="'id', 'item'.*--text-column"):
        read("a.jsonl", records)
    assert read("a.jsonl", records, text_column="item.words")[0][0].text == "hi"


def test_twitter_v1_gives_the_fullest_text_and_counts_notices(read):
    original = {"text": "so…", "extended_tweet": {"full_text": "so sad &amp; cross &lt;/3"}}
    retweet = {"id": 1e18, "id_str": "1001", "text": "RT @a: so…", "retweeted_status": original}
    (post,), tally = read("a.jsonl", [{"delete": {}}, retweet, {"limit": {"track": 5}}])
    assert (post.text, post.id, post.is_repost) == ("RT @a: so sad & cross </3", "1001", True)
    assert tally.events == 2


def test_twitter_v2_pages_and_streams(read):
    retweet = {"id": "2", "author_id": "9", "text": "RT @a: lo…", "lang": "es"}
    retweet["referenced_tweets"] = [{"type": "retweeted", "id": "1"}]
    includes = {"tweets": [{"id": "1", "text": "long"}], "users": [{"id": "9", "username": "b"}]}
    note = {"id": "3", "text": "sh…", "note_tweet": {"text": "short no more"}, "lang": "qme"}
    pages = [{"data": [retweet], "includes": includes}, {"data": note}, {"meta": {}}]
    (first, second), tally = read("a.jsonl", pages)
    assert (first.text, first.get("author.username")) == ("RT @a: long", "b")
    assert (second.text, second.line, tally.events) == ("short no more", 2, 1)
    assert first.in_other_language("en") and not second.in_other_language("en")


def test_a_flattened_twarc2_retweet_gives_the_originals_text(read):
    references = [{"type": "quoted", "text": "other"}, {"type": "retweeted", "text": "long \\n"}]
    retweet = {"text": "RT @a: lo…", "referenced_tweets": references, "__twarc": {"version": "2"}}
    assert read("a.jsonl", [retweet])[0][0].text == "RT @a: long \\n"


def test_twitter_archive(read):
    tweets = [{"tweet": {"id_str": "1", "full_text": "hello"}}]
    (post,), _ = read("tweets.js", "window.YTD.tweets.part0 = " + json.dumps(tweets, indent=2))
    assert (post.text, post.line) == ("hello", 2)


def test_mastodon_html_becomes_text(read):
    html = '<p>I&#39;m <a href="x">#<span>sad</span></a><br>very</p><p>&lt;3</p>'
    status = {"id": "1", "account": {"acct": "a"}, "content": html, "language": "en-GB"}
    boost = {"id": "2", "account": {"acct": "b"}, "content": "", "reblog": status}
    posts, _ = read("a.json", json.dumps([status, boost]))
    assert {(post.text, post.lang) for post in posts} == {("I'm #sad\nvery\n\n<3", "en")}
    assert [post.is_repost for post in posts] == [False, True]


def test_jetstream_gives_only_new_posts(read):
    def event(collection, operation="create", **record):
        commit = {"collection": f"app.bsky.feed.{collection}", "operation": operation}
        return {
            "did": "did:x",
            "kind": "commit",
            "commit": commit | {"rkey": "k", "record": record},
        }

    events = [event("like"), event("post", text="hi", langs=["es", "en"]), event("post", "delete")]
    (post,), tally = read("a.jsonl", [*events, {"did": "did:x", "kind": "account", "account": {}}])
    assert (post.text, post.id, tally.events) == ("hi", "at://did:x/app.bsky.feed.post/k", 3)
    assert not post.in_other_language("en")


def test_the_reader_imports_nothing_heavy():
    code = "import sys, spacy_emotive.posts; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"spacy", "numpy", "pyarrow", "dateutil", "charset_normalizer"} & set(modules)
