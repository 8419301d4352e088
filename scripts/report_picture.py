"""Make docs/report.png: the top of a report on the sample posts, as Chromium shows it.

python -m scripts.report_picture
"""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from spacy_emotive import Analyzer
from spacy_emotive.posts import PostReader, ReadOptions
from spacy_emotive.report import ReportOptions, build_report, write_report

ROOT = Path(__file__).parents[1]
WIDTH = 1100


def main() -> None:
    reader = PostReader(ROOT / "assets" / "sample_posts.csv", ReadOptions(times=True))
    options = ReportOptions(by="area", title="Port Averly lantern festival")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        write_report(build_report(reader, Analyzer(), options), file := Path(folder, "report.html"))
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": 800})
        page.goto(file.as_uri())
        height = page.evaluate("document.getElementById('jumps').offsetTop")
        page.set_viewport_size({"width": WIDTH, "height": height})
        page.screenshot(path=ROOT / "docs" / "report.png")


if __name__ == "__main__":
    main()
