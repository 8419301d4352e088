"""The report in a real browser: the Chromium or Chrome on PATH."""

import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from spacy_emotive.report import write_report

pytest.importorskip("matplotlib")
playwright = pytest.importorskip("playwright.sync_api")

MARKUP = [
    "so angry <script>window.ran = 1</script>",
    "so angry </script><script>window.ran = 2</script><!--",
    'so angry "><img src=x onerror="window.ran = 3"> {{ 7 * 7 }}',
    "so angry " + "x" * 300,
]


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    if not (program := next(found, None)):
        pytest.skip("there is no Chromium on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=["--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def open_report(browser, build, chatter):
    """Opens a report, and checks at the end that it logged nothing and asked for nothing."""
    posts = chatter(600, town="Ayr") + chatter(60, (20, 21), "I am terrified", town=MARKUP[1])
    posts += [post | {"text": text} for post, text in zip(chatter(4), MARKUP, strict=True)]
    write_report(build(posts, by="town", title=MARKUP[0]), "report.html")
    address = Path("report.html").resolve().as_uri()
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


def shown(page):
    return page.locator(".posts li:visible blockquote").all_inner_texts()


def test_the_filter_shows_one_emotion(open_report):
    page = open_report()
    assert len(shown(page)) == 12
    page.get_by_role("button", name="sadness").click()
    assert len(shown(page)) == 8 and all("I am sad" in text for text in shown(page))
    page.get_by_role("button", name="all", exact=True).click()
    page.get_by_role("button", name="Show all").click()
    assert len(shown(page)) == page.locator(".posts li").count() > 12


def test_markup_in_posts_groups_and_the_title_is_only_text(open_report):
    page = open_report()
    page.get_by_role("button", name="anger").click()
    assert {text.replace("angryanger", "angry") for text in shown(page)} == set(MARKUP)
    assert page.title() == page.locator("h1").inner_text() == MARKUP[0]
    assert page.evaluate("window.ran") is None
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)


def test_a_phone_needs_no_sideways_scrolling(open_report):
    page = open_report(width=340)
    page.get_by_role("button", name="anger").click()
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.locator("svg:visible").count() == page.locator(".narrow svg").count() == 3


def test_a_chart_can_be_saved(open_report):
    page = open_report()
    with page.expect_download() as download:
        page.locator("#timeline").get_by_role("button", name="Save as SVG").click()
    assert "fear" in ElementTree.parse(download.value.path()).getroot().itertext()


def test_the_page_is_whole_without_scripts(open_report):
    page = open_report(java_script_enabled=False)
    assert len(shown(page)) > 12
    assert page.locator("button:visible").count() == 0
