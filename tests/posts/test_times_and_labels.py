from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import PostReader, ReadOptions
from spacy_emotive.tagging import tag_posts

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


def test_a_closing_full_stop_is_no_part_of_a_label(read):
    posts, _ = read("a.csv", "text,label\na,joy;anger.\nb,U.S.\nc,v1.2\n", labels=True)
    assert [post.labels for post in posts] == [["joy", "anger"], ["U.S."], ["v1.2"]]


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


@pytest.mark.parametrize(
    "value",
    [
        "201304151849",
        201304151849.0,
        "20130415T184900Z",
        "20130415 1849",
        "150420131849",
        "2013-04-15 18.49",
        "2013.04.15 18:49",
        "15 04 2013 18h49",
        "15.04.2013, 18.49.00",
        "Monday, 15/04/2013 6:49 pm",
        "18:49 15/04/2013",
        "15-Apr-13 18:49",
        "April 15, 2013 at 6.49pm",
        "41379,784028",
        "2013-04-15 18:49:00 +0000 UTC",
        "Apr 15, 2013 · 6:49 PM UTC",
        "Mon Apr 15 2013 19:49:00 GMT+0100 (British Summer Time)",
    ],
)
def test_more_spellings_of_a_time(read, value):
    assert times(read, value) == [MOMENT]


@pytest.mark.parametrize("value", ["2.01304E+11", "130415184900", "15/04", "3 4 5", "April 15"])
def test_what_is_no_whole_time_is_not_guessed(read, value):
    assert times(read, value) == [None]


@pytest.mark.parametrize("value", ["03 06 2026", "03062026", "3-6-26", "03. 06. 2026"])
def test_the_stated_order_holds_for_every_spelling(read, value):
    assert times(read, value, day_first=True) == [datetime(2026, 6, 3, tzinfo=UTC)]
    assert times(read, value, day_first=False) == [datetime(2026, 3, 6, tzinfo=UTC)]
    with pytest.raises(EmotiveError, match="2026-03-06 or 2026-06-03.*--day-first"):
        times(read, value)


@pytest.mark.parametrize(
    "values",
    [
        ("24/06/03", "24/06/13", "24/06/20"),
        ("03/06/24", "13/06/24", "20/06/24"),
        ("06/03/24", "06/13/24", "06/20/24"),
        ("03/06/24", "2024-06-13", "20/06/2024"),
    ],
)
def test_a_year_of_two_digits_is_found_from_the_whole_column(read, values):
    assert times(read, *values) == [datetime(2024, 6, day, tzinfo=UTC) for day in (3, 13, 20)]


def test_a_year_that_could_be_at_either_end_is_asked_about(read):
    with pytest.raises(EmotiveError, match="2013-06-24 or 2024-06-13.*years in full"):
        times(read, "24/06/13")


@pytest.mark.parametrize(
    "header", ["date,time", "Post Date,Post Time", "created_date,created_time", "Date,Hour"]
)
def test_a_column_of_clock_times_joins_its_dates(read, header):
    clocks = ["15:30", "3:30 PM", "15.30", "15.3", "1530", "0.6458333", "2013-04-15 15:30", "3 PM"]
    table = f"{header},text\n" + "".join(f"2013-04-15,{clock},hi\n" for clock in clocks)
    posts, _ = read("a.csv", table, times=True)
    assert [f"{post.time:%d %H:%M}" for post in posts] == ["15 15:30"] * 7 + ["15 15:00"]


def test_a_named_column_of_whole_times_needs_no_date_beside_it(read):
    table = "date,time,text\n2020-01-01,1366051740,hi\n"
    assert read("a.csv", table, times=True, time_column="time")[0][0].time == MOMENT


def test_a_clock_time_that_cannot_be_read_is_counted(read):
    (post, _), tally = read(
        "a.csv", "date,time,text\n2013-04-15,teatime,a\n2013-04-15,,b\n", times=True
    )
    assert post.time == MOMENT.replace(hour=0, minute=0)
    assert "time of day of 1 post, such as 'teatime'" in tally.notes[0]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "text,label\na,joy\nb,\nc,NA\nd,null\ne,#N/A\n"),
        ("a.jsonl", [{"text": "", "label": v} for v in ("joy", [], None, float("nan"), ["NA"])]),
        ("a.csv", "text,joy,fear\na,1,0\nb,0,0\nc,NA,NA\nd,0,NA\ne,null,null\n"),
    ],
)
def test_posts_that_nobody_labelled_are_left_out_and_counted(read, name, content):
    posts, tally = read(name, content, labels=True)
    assert ([post.labels for post in posts], tally.broken) == ([["joy"], []], 0)
    assert "Left out 3 posts whose label is missing, as NA or null." in tally.messages()


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".parquet"])
@pytest.mark.parametrize("labels", ["emotion\nsadness", "emotions\nsadness", "sadness,fear\n1,0"])
def test_our_own_predictions_are_not_taken_for_labels(bundled, save, tmp_path, suffix, labels):
    path = save("in.csv", "text," + labels.replace("\n", "\nI am furious,"))
    for run in ("once", "twice"):
        tag_posts(PostReader(path), bundled, path := tmp_path / f"{run}{suffix}")
        assert [post.labels for post in PostReader(path, ReadOptions(labels=True))] == [["sadness"]]


def test_predictions_alone_are_labels_only_if_named(bundled, save, tmp_path):
    tagged = tmp_path / "tagged.csv"
    tag_posts(PostReader(save("in.csv", "text\nI am furious\n")), bundled, tagged)
    with pytest.raises(EmotiveError, match="no label column.*`emotive tag` wrote"):
        list(PostReader(tagged, ReadOptions(labels=True)))
    (post,) = PostReader(tagged, ReadOptions(labels=True, label_column="emotion"))
    assert post.labels == ["anger"]
