from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_emotive.census import LeftOut
from spacy_emotive.errors import EmotiveError
from spacy_emotive.report.steps import ROUND_STEPS, Step

LONDON = ZoneInfo("Europe/London")


@pytest.mark.parametrize(
    ("text", "step"),
    [("15min", "15 minutes"), ("30s", "30 seconds"), ("6H", "6 hours"), ("day", "1 day")]
    + [("2 weeks", "2 weeks"), ("1mo", "1 month")],
)
def test_steps_are_read(text, step):
    assert str(Step.parse(text)) == step


@pytest.mark.parametrize("text", ["", "0h", "5", "1M", "5ms", "1.5h", "fortnight"])
def test_unclear_steps_are_refused(text):
    with pytest.raises(EmotiveError, match="--every"):
        Step.parse(text)


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from(ROUND_STEPS),
    st.integers(0, 2_000_000_000),
    st.floats(0, 30),
    st.sampled_from(["UTC", "America/Sao_Paulo", "Asia/Kathmandu", "Australia/Lord_Howe"]),
)
def test_steps_cover_the_posts_and_no_more(step, first, steps, zone):
    last = first + steps * step.seconds
    edges = step.edges(first, last, ZoneInfo(zone))
    assert edges[0] <= first < edges[1]
    assert edges[-2] <= last < edges[-1]
    assert edges == sorted(set(edges))


def test_days_follow_the_clocks_and_hours_do_not():
    first = datetime(2024, 10, 26, 12, tzinfo=LONDON).timestamp()
    last = first + 48 * 3600
    assert (np.diff(Step(1, "day").edges(first, last, LONDON)) / 3600).tolist() == [24, 25, 24]
    assert set(np.diff(Step(1, "hour").edges(first, last, LONDON))) == {3600}


@pytest.mark.parametrize(
    ("size", "hours", "step"), [(3500, 48, "1 hour"), (100, 48, "3 hours"), (2500, 0.5, "1 minute")]
)
def test_the_step_fits_the_posts(build, chatter, size, hours, step):
    assert str(build(chatter(size, (0, hours))).timeline.step) == step


def test_dates_without_times_get_steps_of_a_day(build, chatter):
    posts = chatter(900)
    for number, post in enumerate(posts):
        post["created_at"] = date(2024, 3, 30) + timedelta(number % 3)
    timeline = build(posts, timezone=LONDON).timeline
    assert timeline.counts.posts.tolist() == [300, 300, 300]


def test_a_stray_date_does_not_squeeze_the_timeline(build, chatter):
    posts = chatter(500) + chatter(1, (-90_000, -89_000)) + chatter(2, created_at="")
    report = build(posts)
    assert (report.posts, report.timeline.strays, report.posts_without_time) == (503, 1, 2)
    assert report.timeline.counts.posts.sum() == 500
    assert build(posts, since=datetime(2000, 1, 1, tzinfo=UTC)).timeline.strays == 0


def test_the_period_holds_its_start_and_not_its_end(build):
    posts = [{"text": f"day {day}", "created_at": f"2024-05-0{day}"} for day in range(1, 6)]
    since, until = datetime(2024, 5, 2, tzinfo=UTC), datetime(2024, 5, 4, tzinfo=UTC)
    report = build([*posts, {"text": "undated"}], since=since, until=until)
    assert [moment.day for moment in report.period] == [2, 3]
    assert report.left_out == {LeftOut.OUTSIDE_PERIOD: 3, LeftOut.NO_TIME: 1}


def test_too_many_steps_are_refused(build, chatter):
    with pytest.raises(EmotiveError, match="limit is 1,000"):
        build(chatter(50), every=Step(1, "minute"))
