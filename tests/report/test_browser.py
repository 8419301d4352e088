"""The report in a real browser: the Chromium or Chrome on PATH."""

import csv
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright import sync_api
from pypdf import PdfReader

from spacy_emotive.report import write_report

MARKUP = [
    "so angry <script>window.ran = 1</script>",
    "so angry </script><script>window.ran = 2</script><!--",
    'so angry "><img src=x onerror="window.ran = 3"> {{ 7 * 7 }}',
    "so angry " + "x" * 300,
]
LONG_NAMES = [f"United Kingdom of Great Britain and Northern Ireland, {x}" for x in ("Ayr", "Hull")]
FEELINGS = ["angry", "disgusted", "ashamed", "confused", "surprised", "fond of you"]


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    if not (program := next(found, None)):
        pytest.skip("there is no Chromium on PATH")
    with sync_api.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=["--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def written():
    """The page, which is drawn once for all the tests."""
    return {}


@pytest.fixture
def open_report(browser, written, build, chatter):
    """Opens a report, and checks at the end that it logged nothing and asked for nothing."""
    if not written:
        posts = chatter(400, town=LONG_NAMES[0]) + chatter(300, town=LONG_NAMES[1])
        posts += chatter(60, (20, 21), "I am terrified of the reactor", town=MARKUP[1])
        posts += [post for x in FEELINGS for post in chatter(2, text=f"I am {x}", town="Ayr")]
        texts = [*MARKUP, "so disgusted by fish &amp; chips &lt;b&gt;"]
        posts += [post | {"text": text} for post, text in zip(chatter(5), texts, strict=True)]
        write_report(build(posts, by="town", title=MARKUP[0]), "report.html")
        written["address"] = Path("report.html").resolve().as_uri()
    address = written["address"]
    problems, requests, pages = [], [], []

    def open_report(width=1200, **settings):
        page = browser.new_page(viewport={"width": width, "height": 800}, **settings)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        pages.append(page)
        return page

    yield open_report
    for page in pages:
        page.close()
    assert problems == []
    assert set(requests) == {address}


def share_of(page, emotion):
    return page.locator(".bars tr", has_text=emotion).locator("td:nth-of-type(2) a")


def opened(page):
    return page.locator("dialog li:visible blockquote").all_inner_texts()


def printed(page):
    page.pdf(path="report.pdf", format="A4")
    text = "".join(sheet.extract_text() for sheet in PdfReader("report.pdf").pages)
    return "".join(text.split())


def test_the_first_screen_says_what_happened(open_report):
    brief = open_report().locator("#overview .brief")
    assert re.search(r"Fear averaged .*\n.*reactor", brief.inner_text())
    box = brief.bounding_box()
    assert box["y"] + box["height"] < 600


def test_a_share_opens_its_posts_by_keyboard_with_evidence_and_scores(open_report):
    page = open_report()
    share_of(page, "sadness").press("Enter")
    assert re.fullmatch(r"50 of \d+ posts, drawn at random", page.inner_text("dialog .note"))
    assert len(opened(page)) == 50 and all("I am sad" in text for text in opened(page))
    assert page.locator("dialog li:has(mark)", has_text=re.compile(r"sadness \d\.")).count() == 50
    page.keyboard.press("Escape")
    assert not opened(page)
    sync_api.expect(share_of(page, "sadness")).to_be_focused()


@pytest.mark.parametrize(
    ("link", "title", "in_each_post"),
    [
        ("#jump-1 b a", "Fear, Wed 1 May", "fear"),
        ("#about a:text-is('reactor')", "Fear, in posts that mention “reactor”", "reactor"),
        ("#cues a:text-is('scared')", "Fear, with the cue “scared”", "scared"),
        ("#groups table a >> nth=0", f"Fear, {LONG_NAMES[0]}", "scared"),
        ("#timeline table a >> nth=0", ", Wed 1 May", "I am"),
    ],
)
def test_other_numbers_lead_to_their_posts(open_report, link, title, in_each_post):
    page = open_report()
    page.click("summary")
    page.click(link)
    assert title in page.inner_text("dialog h2")
    assert opened(page) and all(in_each_post in text for text in opened(page))


def test_markup_in_posts_groups_and_the_title_is_only_text(open_report):
    page = open_report()
    share_of(page, "anger").click()
    assert {text.replace("angryanger", "angry") for text in opened(page)} > set(MARKUP)
    assert page.title() == page.locator("h1").inner_text() == MARKUP[0]
    assert page.evaluate("window.ran") is None
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)


def test_an_entity_in_a_post_is_shown_as_its_character(open_report):
    page = open_report()
    share_of(page, "disgust").click()
    assert any(text.endswith("fish & chips <b>") for text in opened(page))


def test_a_phone_needs_no_sideways_scrolling(open_report):
    page = open_report(width=340)
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.locator("svg:visible").count() == page.locator(".narrow svg").count() == 3
    share_of(page, "anger").click()
    assert page.eval_on_selector("dialog", "dialog => dialog.scrollWidth") <= 340


def test_any_two_groups_can_be_compared(open_report):
    page = open_report()
    page.get_by_label("Second group").select_option(MARKUP[1])
    sync_api.expect(page.locator("#pair .name")).to_have_text([LONG_NAMES[0], MARKUP[1]])
    fear = page.locator("#pair tr", has_text="fear").locator("td").all_inner_texts()
    assert fear[1] == "100%" and fear[2].startswith("−") and "× 10⁻" in fear[4]


def saved(page, section, kind):
    with page.expect_download() as download:
        page.locator(section).get_by_role("button", name=f"Save as {kind}").first.click()
    return download.value.path()


def test_a_saved_chart_has_its_key_and_year_and_its_numbers_are_offered(open_report):
    page = open_report()
    text = " ".join(ElementTree.parse(saved(page, "#timeline", "SVG")).getroot().itertext())
    assert all(part in text for part in (MARKUP[0], "May 2024", "95% intervals", "1. Fear, Wed"))
    for section in ("#overview", "#timeline", "#groups"):
        rows = list(csv.DictReader(saved(page, section, "CSV").read_text("utf-8").splitlines()))
        assert sum(int(row["count"]) for row in rows if row["emotion"] == "shame") == 2


def test_printing_drops_no_post_and_no_column(open_report):
    page = open_report()
    posts = page.locator("main blockquote").all_inner_texts()
    rows = page.locator("#groups table").first.locator("tr").all_inner_texts()
    numbers = ["".join(row.split()[-10:]) for row in rows]
    text = printed(page)
    assert len(posts) > 20 and all("".join(post.split())[-20:] in text for post in posts)
    assert len(rows[0].split()) == 11 and all(row in text for row in numbers)
    page.set_viewport_size({"width": 700, "height": 800})
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") == 700


def test_an_open_sample_is_printed_whole(open_report):
    page = open_report()
    share_of(page, "sadness").click()
    posts, text = opened(page), printed(page)
    assert len(posts) == 50 and all("".join(post.split())[-20:] in text for post in posts)


def test_the_page_reads_without_scripts(open_report):
    page = open_report(java_script_enabled=False)
    assert page.locator("#examples li:visible").count() > 20
    assert page.locator("#pair td:visible").count() > 0
    assert page.locator("button:visible, select:visible, [data-posts][href]").count() == 0
