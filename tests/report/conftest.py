import csv
import random
from datetime import UTC, datetime, timedelta

import pytest

from spacy_emotive import Analyzer
from spacy_emotive.posts import PostReader, ReadOptions
from spacy_emotive.report import ReportOptions, build_report

START = datetime(2024, 5, 1, tzinfo=UTC)
FEELINGS = ["I am scared", "I am happy", "I am sad", *["I am here"] * 7]


@pytest.fixture(scope="session")
def analyzer():
    """The ontology alone, so that the counts do not move when the classifier is retrained."""
    return Analyzer(detectors=["ontology"])


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def chatter():
    """Distinct posts at random times between two hours. By default, a tenth hold each feeling."""
    rng = random.Random(0)

    def chatter(size, hours=(0, 48), text=None, **fields):
        return [
            {
                "text": f"{text or rng.choice(FEELINGS)}, "
                + " ".join(f"w{rng.randrange(5000)}" for _ in range(6)),
                "created_at": (START + timedelta(hours=rng.uniform(*hours))).isoformat(),
                **fields,
            }
            for _ in range(size)
        ]

    return chatter


@pytest.fixture
def save():
    def save(posts, name="posts.csv"):
        posts = [{"text": post} if isinstance(post, str) else post for post in posts]
        with open(name, "w", encoding="utf-8", newline="") as stream:
            writer = csv.DictWriter(stream, list({key: 0 for post in posts for key in post}))
            writer.writeheader()
            writer.writerows(posts)
        return name

    return save


@pytest.fixture
def build(save, analyzer):
    def build(posts, analyzer=analyzer, workers=1, **options):
        options = ReportOptions(**options)
        reader = PostReader(save(posts), ReadOptions(times=True, timezone=options.timezone))
        return build_report(reader, analyzer, options, workers=workers)

    return build
