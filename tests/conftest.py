"""Fixtures that are slow to build, and that no test changes."""

import csv
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_emotive import Analyzer

SAMPLE_POSTS = Path(__file__).parent.parent / "assets" / "sample_posts.csv"


@pytest.fixture(scope="session")
def bundled():
    return Analyzer()


@pytest.fixture(scope="session")
def fast():
    return Analyzer(fast=True)


@pytest.fixture(scope="session", params=["bundled", "fast"])
def either_model(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def sample_texts():
    with SAMPLE_POSTS.open(encoding="utf-8", newline="") as file:
        return [row["text"] for row in csv.DictReader(file)][::10]


@pytest.fixture(scope="session")
def load_english_model():
    return pytest.importorskip("en_core_web_sm", reason="en_core_web_sm is not installed").load


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_text(content, encoding="utf-8")
        return str(path)

    return write


@pytest.fixture(scope="session")
def run_python():
    """Runs a new interpreter, for what depends on a process that has imported nothing yet."""

    def run(*arguments):
        command = [sys.executable, "-X", "utf8", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)

    return run
