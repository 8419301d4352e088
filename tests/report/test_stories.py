"""What the report says that emotions were about, the posts that bear it out, and what it hides."""

import re
from pathlib import Path

import pytest

from spacy_emotive import Analyzer
from spacy_emotive.report import write_report
from spacy_emotive.report.steps import Step

HOURLY = Step(1, "hour")
OF_THE_FLOOD = [
    "I am terrified of the flood",
    "I'm so scared of these floods",
    "honestly I am afraid of the flooding",
    "The Flood really frightens me",
]


def names(topics):
    return [topic.name.lower() for topic in topics]


def fear(report):
    return report.accounts[report.labels.index("fear")]


def all_that_is_shared(report):
    write_report(report, "out.html", tables="tables")
    page = re.sub('data-packed="[^"]*"', "", Path("out.html").read_text("utf-8"))
    return page + "".join(file.read_text("utf-8") for file in Path("tables").iterdir())


def test_targets_are_merged_across_wordings_and_counted_by_post(build):
    posts = [{"text": text, "town": "Ayr"} for text in OF_THE_FLOOD * 2]
    posts += [{"text": "I am so scared of spiders, and spiders terrify me", "town": "Hull"}]
    posts += [{"text": "I am terrified of spiders", "town": "Hull"}] * 3
    posts += [{"text": "the flood has closed the road", "town": "Hull"}] * 5
    report = build(posts, Analyzer(), by="town")
    flood, spiders = fear(report).about[:2]
    assert flood.name.lower().startswith("flood") and 6 <= flood.sample.total <= 8
    assert (spiders.name, spiders.sample.total) == ("spiders", 4)
    hull = report.group_accounts[report.groups.names.index("Hull")]
    assert names(hull[report.labels.index("fear")].about) == ["spiders"]


def test_an_event_that_is_discussed_all_week_still_explains_its_jump(build, chatter):
    posts = chatter(1500, text="news of the earthquake") + chatter(30, text="I am scared")
    posts += chatter(40, (20, 21), "ok okay I am scared of the earthquake")
    (story,) = build(posts, every=HOURLY).stories
    assert names(story.gist)[0] == "earthquake" and not {"ok", "okay"} & {*names(story.gist)}


def test_quotes_are_typical_and_no_rewordings_of_one_post(build, chatter):
    joke = "terrified that my goldfish Gerald will marry a penguin in Paris"
    posts = chatter(2000) + chatter(15, (20, 21), joke)
    posts += [post for text in OF_THE_FLOOD[:3] for post in chatter(20, (20, 21), text)]
    report = build(posts, every=HOURLY)
    first, second = (report.quotes[post] for post in report.stories[0].typical)
    assert "flood" in first.html and "flood" in second.html
    assert first.html.partition(",")[0] != second.html.partition(",")[0]
    assert "fear" in first.scores and "fear" in second.scores


def test_a_sample_does_not_lean_to_posts_with_several_emotions(build, chatter):
    report = build(chatter(900, text="I am scared") + chatter(100, text="scared, sad and angry"))
    sample = fear(report).sample
    assert (sample.total, len(sample.posts)) == (1000, 50)
    assert sum(len(report.quotes[post].scores) > 1 for post in sample.posts) <= 12


def test_samples_shrink_to_keep_the_page_small(build, chatter):
    text = "I am scared " + "𠀀" * 500
    posts = [post for town in range(12) for post in chatter(300, text=text, town=town)]
    report = build(posts, by="town", examples=200, all_languages=True)
    write_report(report, "out.html")
    assert Path("out.html").stat().st_size < 4_500_000
    assert len(fear(report).sample.posts) == 200
    assert all(0 < len(x[report.found[0]].sample.posts) < 200 for x in report.group_accounts)


def test_the_jumps_in_brief_are_numbered_from_one(build, chatter):
    moods = ["angry", "disgusted", "ashamed", "confused", "surprised", "terrified"]
    posts = chatter(2000)
    for place, mood in enumerate(moods):
        posts += chatter(15 if place < 2 else 90, (6 * place, 6 * place + 1), f"I am {mood}")
    report = build(posts, every=HOURLY)
    write_report(report, "out.html")
    page = Path("out.html").read_text("utf-8")
    assert len(report.stories) == 6
    assert re.findall(r'href="#jump-(\d)">(\d)<', page) == [(n, n) for n in "1234"]
    assert re.search(r'id="jump-1".*?</span> (\w+)', page, re.S)[1] == "Shame"


def test_a_jump_gives_its_average_and_its_peak_apart(build, chatter):
    posts = chatter(2000, text="a table") + chatter(40, (20, 21), "I am terrified")
    report = build(posts + chatter(160, (21, 22), "I am terrified"), every=HOURLY)
    highest = report.timeline.counts.shares.share[21, report.labels.index("fear")]
    page = all_that_is_shared(report)
    assert f"(peak {highest:.0%})" in page and f">{report.stories[0].jump.share:.0%}<" in page


def test_a_jump_that_needs_this_very_threshold_is_marked(build, chatter):
    burst = [post | {"text": "I am nervous"} for post in chatter(60, (20, 21))]
    posts = chatter(1000, text="a table") + burst
    score = Analyzer(fast=True)("I am nervous").scores["fear"]
    firm, frail = (
        build(posts, Analyzer(fast=True, threshold=threshold), every=HOURLY, emotions=("fear",))
        for threshold in (score / 2, score - 0.0001)
    )
    assert [story.holds for story in firm.stories + frail.stories] == [True, False]
    assert "depends on the threshold" in all_that_is_shared(frail)


def test_a_small_difference_between_large_groups_is_told_with_its_size(build):
    sizes = [("Ayr", "so sad", 2400), ("Ayr", "a bus", 2600)]
    sizes += [("Hull", "so sad", 1950), ("Hull", "a bus", 3050)]
    posts = [{"text": text, "town": town} for town, text, size in sizes for _ in range(size)]
    page = all_that_is_shared(build(posts, by="town"))
    assert "more sadness, 48% against 39%" in page
    assert "+9.0 points (+7.1 to +10.9); p = 1 × 10⁻¹⁹" in page


PERSONAL = "I am terrified, ring Kowalczyk on 555-0199 or #call5550199, @jkowal, jk@mail.org"


def test_no_number_address_or_handle_is_shown_outside_a_quote(build, chatter):
    report = build(chatter(1000) + chatter(60, (20, 21), PERSONAL), every=HOURLY)
    shared = re.sub("(?s)<blockquote.*?</blockquote>", "", all_that_is_shared(report))
    assert "kowalczyk" in " ".join(names(report.stories[0].talk))
    assert not re.search(r"555-|5550199|jkowal|mail\.org|\bw\d\d+\b", shared)


@pytest.mark.parametrize("source", ["copies", "few authors"])
def test_without_examples_no_word_comes_from_a_few_authors_or_copies(build, chatter, source):
    posts = chatter(1000) + chatter(60, (20, 21), "scared of the reactor")
    if source == "copies":
        posts += chatter(60, (20, 21), f"{PERSONAL} #scaredofkowalczyk")
    else:
        text = "scared of Kowalczyk #scaredofkowalczyk"
        posts += [post for name in "abc" for post in chatter(20, (20, 21), text, author=name)]
    report = build(posts, every=HOURLY, examples=0)
    assert "reactor" in names(report.stories[0].gist)
    assert "kowal" not in all_that_is_shared(report).lower()


def test_without_examples_no_target_comes_from_a_few_authors(build):
    posts = [{"text": f"{n}: I am terrified of Kowalczyk", "author": "ann"} for n in range(12)]
    assert names(fear(build(posts, Analyzer())).about) == ["kowalczyk"]
    assert "kowal" not in all_that_is_shared(build(posts, Analyzer(), examples=0)).lower()
