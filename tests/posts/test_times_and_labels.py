from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from spacy_emotive.errors import EmotiveError

MOMENT = datetime(2013, 4, 15, 18, 49, tzinfo=UTC)


def times(read, *values, **options):
    posts, _ = read("a.jsonl", [{"text": "", "Date": v} for v in values], times=True, **options)
    return [post.time for post in posts]


@pytest.mark.parametrize(
    "value",
    [
        "2013-04-15T18:49:00Z",
        "2013-04-15 18:49",
        "2013-04-16T00:19:00+05:30",
        "2013-04-15 14:49:00 EDT",
        "2013/04/15 18:49:00 UTC",
        "Mon Apr 15 18:49:00 +0000 2013",
        "Mon Apr 15 2013 19:49:00 GMT+0100",
        "15 April 2013 18:49",
        "15.04.2013 18:49",
        "4/15/13 6:49 PM",
        "20130415184900",
        1366051740,
        "1366051740000",
        41379.784028,
    ],
)
def test_spellings_of_a_time(read, value):
    assert times(read, value) == [MOMENT]


def test_times_without_a_zone_take_the_given_one(read):
    assert times(read, "2013-04-15 14:49", timezone=ZoneInfo("America/New_York")) == [MOMENT]


def test_date_and_time_in_two_columns(read):
    assert read("a.csv", "date,time,text\n2013-04-15,18:49,hi\n", times=True)[0][0].time == MOMENT


def test_a_later_date_settles_the_order_of_day_and_month(read):
    assert [time.month for time in times(read, "01/02/2024", "13/02/2024")] == [2, 2]
    assert [time.month for time in times(read, "01/02/2024", "01/13/2024")] == [1, 1]


def test_an_unsettled_order_asks_for_the_option(read):
    with pytest.raises(EmotiveError, match="line 1: '01/02/2024'.*--day-first"):
        times(read, "01/02/2024")
    assert times(read, "01/02/2024", day_first=True)[0].month == 2
    with pytest.raises(EmotiveError, match="line 2"):
        times(read, "13/02/2024", "02/13/2024")


def test_posts_with_unreadable_times_stay_and_are_counted(read):
    posts, tally = read("a.csv", "date,text\nsoon,a\n18:49,b\n,c\n", times=True)
    assert [post.time for post in posts] == [None] * 3
    assert "2 posts, such as 'soon' on line 2" in tally.notes[0]


def test_a_named_time_column_must_exist(read):
    with pytest.raises(EmotiveError, match="no column 'when'"):
        read("a.csv", "date,text\n2013-04-15,a\n", times=True, time_column="when")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", [{"text": "a", "labels": ["joy", "fear"]}, {"text": "b", "labels": []}]),
        ("a.csv", 'text,Emotions\na,"joy, fear"\nb,\n'),
        ("a.csv", "text,label\na,joy|fear\nb,\n"),
        ("a.csv", "text,labels\na,\"['joy', 'fear']\"\nb,[]\n"),
        ("a.txt", "ID\tTweet\tjoy\tfear\tanger\n0\ta\t1\t1\t0\n1\tb\t0\t0\t0\n"),
    ],
)
def test_layouts_of_labels(read, name, content):
    assert [post.labels for post in read(name, content, labels=True)[0]] == [["joy", "fear"], []]


def test_named_columns_of_flags(read):
    table = "text,joy,fear,spam\na,TRUE,,1\nb,maybe,0,0\n"
    (post,), tally = read("a.csv", table, labels=True, label_column="joy,fear")
    assert post.labels == ["joy"]
    assert "line 3: 'joy' should be 0 or 1" in tally.problems[0]


def test_missing_labels_are_not_neutral(read):
    with pytest.raises(EmotiveError, match="'text', 'likes', 'retweet_count'.*--label-column"):
        read("a.csv", "text,likes,retweet_count\na,0,1\n", labels=True)
    posts, tally = read("a.jsonl", [{"text": "a", "labels": []}, {"text": "b"}], labels=True)
    assert (len(posts), tally.broken) == (1, 1)
