"""Files in the shapes that platforms and their tools write. All are model-written."""

import csv
import json
import shutil
import tracemalloc
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest

from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import PostReader, ReadOptions

CASES = Path(__file__).parent.parent / "cases" / "files"
EXPECTED = list(
    csv.DictReader((CASES / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t")
)
MOMENT = datetime(2024, 3, 5, 10, 15, tzinfo=UTC)
SECONDS = int(MOMENT.timestamp())


def read_case(name, **options):
    reader = PostReader(CASES / name, ReadOptions(times=True, **options))
    return [post for post in reader if post.text], reader.tally


def texts(posts):
    return [post.text for post in posts]


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_each_case_is_read_as_stated(case):
    posts, tally = read_case(case["file"], text_column=case["text_column"] or None)
    text = case["first_text"].replace("\\n", "\n")
    assert (len(posts), tally.broken) == (int(case["posts_with_text"]), 0)
    assert posts[0].text.endswith(text[1:]) if text[0] == "…" else posts[0].text == text
    time = case["first_time"] and datetime.fromisoformat(case["first_time"] + "Z")
    assert posts[0].time == (time or None)


def test_reddit_has_no_deleted_or_quoted_text(read):
    assert texts(read_case("reddit_deleted_and_quotes.ndjson")[0])[1] == "It leaves at six."
    bodies = {
        "> theirs\n>\n>> older\n\nmine": "mine",
        "&gt;!a spoiler!&lt;": ">!a spoiler!<",
        ">.< ugh, 5 > 3": ">.< ugh, 5 > 3",
        "[ Removed by Reddit ]": "",
        "one&amp;#x200B;": "one",
    }
    comment = {"subreddit": "a", "created": SECONDS + 28_800, "created_utc": str(SECONDS)}
    posts, _ = read("a.ndjson", [comment | {"body": body} for body in bodies], times=True)
    assert texts(posts) == list(bodies.values())
    assert posts[0].time == MOMENT


def test_reddit_as_a_table(read):
    table = "title,selftext,score\nTitle,[deleted],1\nTitle,Body,2\n"
    assert texts(read("a.csv", table)[0]) == ["Title", "Title\n\nBody"]
    assert texts(read("a.csv", table, text_column="selftext")[0]) == ["", "Body"]
    assert texts(read("a.csv", "title,selftext,text\na,b,> mine\n")[0]) == ["> mine"]


def test_a_reddit_listing_with_replies(read):
    def listing(*children):
        return {"kind": "Listing", "data": {"after": None, "children": children}}

    def comment(body, replies=""):
        return {"kind": "t1", "data": {"subreddit": "a", "body": body, "replies": replies}}

    post = {"kind": "t3", "data": {"subreddit": "a", "title": "one", "selftext": ""}}
    more = {"kind": "more", "data": {"children": ["k1"]}}
    thread = [listing(post), listing(comment("two", listing(comment("three"), more)))]
    posts, tally = read("a.json", json.dumps(thread))
    assert (texts(posts), tally.events) == (["one", "two", "three"], 1)


def test_twarc_csv_marks_retweets_and_undoes_escapes():
    posts, _ = read_case("twarc_csv.csv")
    assert [post.is_repost for post in posts] == [False, True, False]
    assert (posts[2].text, posts[2].id, posts[2].lang) == ("Tea & toast\n\n#sad", "13", "en")


def test_long_posts_are_found_in_an_unpacked_archive_too(tmp_path):
    shutil.unpack_archive(CASES / "x_archive_long_post.zip", tmp_path)
    files = [tmp_path / "data" / name for name in ("note-tweet.js", "tweets.js")]
    long, short = PostReader(files)
    assert long.text.endswith("furious about the ferry.") and short.text.startswith("So happy")


def test_long_replies_that_start_alike_are_told_apart_by_time(save):
    start = "Tea & toast at the harbour office, once again"
    stub = f"@odra {start.replace('&', '&amp;')}… https://t.co/a"
    tweets = [
        {"tweet": {"id_str": day, "full_text": stub, "created_at": f"2024-03-0{day}T10:15:01Z"}}
        for day in "21"
    ]
    notes = [
        {
            "noteTweet": {
                "createdAt": f"2024-03-0{day}T10:15:00Z",
                "core": {"text": f"{start} {day}"},
            }
        }
        for day in "12"
    ]
    save("note-tweet.js", "window.YTD.note_tweet.part0 = " + json.dumps(notes))
    posts = PostReader(save("tweets.js", "window.YTD.tweets.part0 = " + json.dumps(tweets)))
    assert texts(posts) == [f"{start} 2", f"{start} 1"]


def test_mastodons_archive_is_read_without_unpacking(tmp_path):
    with zipfile.ZipFile(tmp_path / "archive.zip", "w") as archive:
        archive.writestr("actor.json", "{}")
        archive.write(CASES / "mastodon_outbox.json", "outbox.json")
    posts = list(PostReader(tmp_path / "archive.zip"))
    assert (posts[1].text, posts[1].lang) == ("food\n\nSo happy the bakery is back", "en")


def test_telegram_exports_of_a_whole_account(read):
    base = {"id": 1, "date": "2024-03-05T11:15:00", "date_unixtime": str(SECONDS)}
    messages = [
        base | {"type": "service", "action": "pin_message", "text": "", "text_entities": []},
        base | {"type": "message", "from": None, "forwarded_from": "Odra", "text": "passed on"},
        base | {"type": "message", "from": "Tam", "photo": "a.jpg", "text": ""},
    ]
    export = {"about": "Your data", "chats": {"list": [{"id": 4, "messages": messages}] * 2}}
    posts, tally = read("result.json", json.dumps(export, indent=1), times=True)
    assert (texts(posts), tally.events) == (["passed on", ""] * 2, 2)
    assert (posts[0].is_repost, posts[0].time) == (True, MOMENT)


def test_youtube_comments_that_have_only_their_html(read):
    snippet = {"textDisplay": "I&#39;m <b>cross</b><br>very", "publishedAt": "2024-03-05T10:15:00Z"}
    pages = [
        {"kind": "youtube#commentListResponse", "items": items}
        for items in ([{"id": "a", "snippet": snippet}], [])
    ]
    (post,), _ = read("a.json", json.dumps(pages), times=True)
    assert (post.text, post.id, post.time) == ("I'm cross\nvery", "a", MOMENT)


def test_a_bluesky_thread_gives_parents_and_deep_replies(read):
    def node(text, **links):
        record = {"$type": "app.bsky.feed.post", "text": text}
        return {"post": {"uri": f"at://{text}", "record": record}} | links

    gone = {"uri": "at://gone", "notFound": True}
    thread = node(
        "b", parent=node("a", parent=gone), replies=[node("c", replies=[node("d")]), gone]
    )
    posts, tally = read("a.json", json.dumps({"thread": thread}))
    assert (texts(posts), tally.events, posts[0].id) == (list("abcd"), 2, "at://a")


def test_jetstream_v2_passes_over_what_is_no_new_post(read):
    lines = (CASES / "bluesky_jetstream_v2.jsonl").read_text().splitlines()
    identity = {"$type": "message", "payload": {"$type": "x#identity", "seq": 4, "did": "d"}}
    deleted = lines[0].replace('"create"', '"delete"')
    posts, tally = read("a.jsonl", "\n".join([*lines, deleted, json.dumps(identity)]))
    assert (len(posts), tally.events) == (2, 3)
    assert (posts[0].id, posts[0].lang) == ("at://did:plc:aaa/app.bsky.feed.post/k1", "en")


LEGACY = {"full_text": "so…", "created_at": "Tue Mar 05 10:15:00 +0000 2024"}
LONG = {"legacy": LEGACY, "note_tweet": {"note_tweet_results": {"result": {"text": "so sad"}}}}
RETWEET = LEGACY | {"full_text": "RT @a: so…", "retweeted_status_result": {"result": LONG}}


@pytest.mark.parametrize(
    ("site", "data", "text"),
    [
        ("twitter.com", LONG, "so sad"),
        ("twitter.com", {"__typename": "TweetWithVisibilityResults", "tweet": LONG}, "so sad"),
        ("twitter.com", {"legacy": RETWEET}, "RT @a: so sad"),
        ("tiktok.com", {"desc": "so sad", "createTime": SECONDS}, "so sad"),
        ("tiktok-comments", {"cid": "1", "text": "so sad", "create_time": SECONDS}, "so sad"),
        ("instagram.com", {"caption": {"text": "so sad"}, "taken_at": SECONDS}, "so sad"),
        ("threads.net", {"caption": None, "taken_at": SECONDS}, ""),
        (
            "truthsocial.com",
            {"content": "<p>so sad</p>", "account": {}, "created_at": "2024-03-05T10:15:00Z"},
            "so sad",
        ),
    ],
)
def test_zeeschuimer(read, site, data, text):
    item = {"id": 1, "source_platform": site, "timestamp_collected": 1717000000000, "data": data}
    (post,), _ = read("a.ndjson", [item], times=True)
    assert (post.text, post.time, post.is_repost) == (text, MOMENT, text.startswith("RT"))


def test_qualtrics_needs_no_option_with_one_open_question_and_states_its_zone(read):
    export = (CASES / "qualtrics.csv").read_text().replace('""Z""', '""America/Denver""')
    posts, _ = read("a.csv", export, times=True)
    assert (len(posts), posts[0].time) == (2, MOMENT.replace(hour=17))
    with pytest.raises(EmotiveError, match="'UserLanguage', 'Q1'.*--text-column"):
        read("a.csv", export.replace("QID1_TEXT", "QID1"))


def test_only_rows_of_questions_are_taken_for_them(read):
    lines = (CASES / "qualtrics.csv").read_text().splitlines(keepends=True)
    for extra in (lines[1:2], []):
        table = "".join([lines[0], *extra, *lines[3:]])
        assert len(read("a.csv", table, text_column="Q1")[0]) == 2


def test_a_page_with_a_status_message_is_no_post(read):
    assert texts(read("a.json", [{"message": "OK", "data": [{"text": "hi"}]}])[0]) == ["hi"]


SHOP = {"id": 9, "shop": "Bakery", "date": "2020-01-01", "photos": ["a.jpg"]}
SHOP["reviews"] = [{"words": "good", "date": "2024-03-05T10:15:00Z"}, {"words": "bad"}]


@pytest.mark.parametrize("path", ["reviews.words", "Reviews[].words", "$.reviews[*].words"])
def test_a_path_through_a_list_gives_a_post_for_each_item(read, path):
    posts, _ = read("a.jsonl", [SHOP], text_column=path, times=True)
    assert [(post.text, post.id, post.get("shop")) for post in posts] == [
        ("good", None, "Bakery"),
        ("bad", None, "Bakery"),
    ]
    assert (posts[0].time, posts[1].get("reviews.words")) == (MOMENT, "bad")


def test_other_paths_into_lists(read):
    assert texts(read("a.jsonl", [SHOP], text_column="reviews[1].words")[0]) == ["bad"]
    assert texts(read("a.jsonl", [{"says": ["a", "b"]}], text_column="says")[0]) == ["a", "b"]
    path = "items.replies.comments.snippet.textOriginal"
    (post,), _ = read_case("youtube_api_threads.json", text_column=path)
    assert (post.text, post.time) == ("The night bus scares me", MOMENT)
    with pytest.raises(EmotiveError, match="no column 'reviews.stars'"):
        read("a.jsonl", [SHOP], text_column="reviews.stars")


@pytest.fixture
def low_limit(monkeypatch):
    for module in ("json_input", "decoding"):
        monkeypatch.setattr(f"spacy_emotive.posts.{module}.MAX_RECORD_CHARS", 100_000)


COMMENTS = [{"id": n, "text": f'"comments": [ {n} \\ ]}} é'} for n in range(6000)]


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    ("export", "path"),
    [
        ({"id": "v", "formats": [{"text": "no"}] * 9000, "comments": COMMENTS, "end": [1]}, None),
        ({"data": COMMENTS, "includes": {"tweets": [{"text": "no"}]}}, None),
        ({"chats": {"list": [{"messages": COMMENTS[:10]}, {"messages": COMMENTS[10:]}]}}, None),
        ([{"id": "v", "comments": COMMENTS}], None),
        ({"shops": [{"reviews": COMMENTS}]}, "shops.reviews.text"),
    ],
)
def test_an_export_is_not_held_to_the_limit_of_one_record(read, low_limit, export, path, indent):
    posts, tally = read("a.json", json.dumps(export, indent=indent), text_column=path)
    assert (texts(posts), tally.broken) == ([comment["text"] for comment in COMMENTS], 0)


def test_a_large_export_streams(save, low_limit):
    path = save("a.json", json.dumps({"messages": [{"text": "x" * 2000}] * 4000}))
    tracemalloc.start()
    count = sum(1 for _ in PostReader(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 4000 and peak < path.stat().st_size / 4


def test_an_export_that_is_cut_short_gives_what_it_holds(read):
    posts, tally = read("a.json", json.dumps({"messages": COMMENTS[:3]}, indent=1)[:-20])
    assert (len(posts), tally.broken) == (2, 1)


def test_garbled_text_is_mended_and_other_text_is_left_alone(read):
    whole = ["aren’t 😡", "naïve “café”…", "a &amp; b\r\nＡ"]
    garbled = [whole[0].encode().decode(wrong) for wrong in ("cp1252", "mac-roman", "latin-1")]
    posts, _ = read("a.jsonl", [{"text": text} for text in whole + garbled])
    assert texts(posts) == whole + whole[:1] * 3
    assert [post.garbled_text for post in posts] == [None] * 3 + garbled


def test_the_columns_that_were_taken_are_named(save):
    files = [save(f"{n}.csv", "Date,Time,Tweet,Label\n2024-03-05,10:15,hi,joy\n") for n in "ab"]
    reader = PostReader(files, ReadOptions(times=True, labels=True))
    list(reader)
    assert reader.tally.columns_taken() == [
        f"{files[0]} and 1 more: took the text from 'Tweet'; times from 'Date', 'Time'; "
        "labels from 'Label'."
    ]
    (line,) = read_case("reddit_submissions.ndjson")[1].columns_taken()
    assert line.endswith("took the text from 'title', 'selftext'; times from 'created_utc'.")
