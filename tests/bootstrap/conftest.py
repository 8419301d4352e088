import csv
import json
import random

import pytest

from spacy_emotive.cli import app

FILLER = (
    "the a this that today at on with my our after before we they was is got saw went home town "
    "road morning evening week people thing back again here there"
)
# The words that each kind of post draws on, and its hashtags. No word is in the ontology.
THEMES = {
    "fear": ("dark noise alley footsteps shadow creak", ["#scared", "#afraid", "#zorblat"]),
    "happiness": ("cake sunshine holiday beach picnic prize", ["#happy", "#excited", "#quibby"]),
    "none": ("report meeting agenda budget memo minutes", ["#office", "#news", "#monday"]),
}


@pytest.fixture
def make_texts():
    def make(words, hashtags, count=40, seed=0):
        rng = random.Random(f"{seed}{words}{hashtags}")
        return [
            " ".join([*rng.sample(FILLER.split(), 5), *rng.sample(words.split(), 3), hashtag])
            for hashtag in hashtags
            for _ in range(count)
        ]

    return make


@pytest.fixture
def texts(make_texts):
    themed = [text for theme in THEMES.values() for text in make_texts(*theme)]
    return themed + make_texts(THEMES["none"][0], [""], 300)


@pytest.fixture
def write_posts(tmp_path):
    def write(posts, name="posts.jsonl"):
        records = ({"text": post} if isinstance(post, str) else post for post in posts)
        (tmp_path / name).write_text("".join(json.dumps(record) + "\n" for record in records))
        return tmp_path / name

    return write


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def learn(write_posts, out, capsys):
    """Run the command, and give the learned rows of hashtags.csv and the summary."""

    def run(posts, *options, fast=True):
        options += ("--fast",) * fast
        file = write_posts(posts) if isinstance(posts, list) else posts
        app(["bootstrap", *map(str, [file, "-o", out, *options])], standalone_mode=False)
        with (out / "hashtags.csv").open(encoding="utf-8-sig", newline="") as table:
            rows = {row["hashtag"]: row for row in csv.DictReader(table) if row["round"] != "0"}
        return rows, capsys.readouterr().out

    return run


@pytest.fixture
def table(tmp_path):
    def write(*lines, name="seeds.csv"):
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return tmp_path / name

    return write
