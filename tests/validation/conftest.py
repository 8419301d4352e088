import csv
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_emotive.cli import app

# The coder sees fear in a kind of post where no model would.
KINDS = [
    ("I am so happy and delighted", "happiness", 120),
    ("I am absolutely furious 😡", "anger", 60),
    ("I am terrified", "fear", 10),
    ("The café opens at six", "none", 150),
    ("The meeting is in room", "fear", 60),
]
AWKWARD = ["=1+1", "@sam the list", "-5", "1/2", "1E5", 'a "b"; c,\nd', "'=x", "none", "labels"]


class Study:
    """A file of posts, the answer for each, and the commands."""

    def __init__(self, folder):
        letters = (f"{a}{b}x" for a in "bcdfghjklmnpqrstvwxz" for b in "bcdfghjklmnpqrstvwxz")
        self.truth = {f"{text} {next(letters)}": x for text, x, n in KINDS for _ in range(n)}
        self.truth |= dict.fromkeys(AWKWARD, "none")
        self.posts = folder / "posts.jsonl"
        self.save_posts(self.posts, self.truth)

    def save_posts(self, path, texts):
        records = (
            {"text": text, "lang": "en", "created_at": f"2024-03-{1 + n % 2:02}T12:00:00Z"}
            for n, text in enumerate(texts)
        )
        Path(path).write_text("".join(json.dumps(record) + "\n" for record in records))
        return path

    def run(self, *arguments):
        result = CliRunner().invoke(app, [*map(str, arguments), "--fast"], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    def sample(self, *options, size=120, name="sheet.csv", posts=None):
        """The blank sheet's rows."""
        self.run("sample", posts or self.posts, "-o", name, "--size", size, *options)
        with open(name, encoding="utf-8-sig", newline="") as file:
            header, *rows = csv.reader(file)
        assert header == ["sample_key", "text", "labels"]
        return rows

    def filled(self, rows):
        answers = {f"'{text}": labels for text, labels in self.truth.items()} | self.truth
        return [[key, text, answers[text]] for key, text, _ in rows]

    def save(self, rows, name="ann.csv", header=None, encoding="utf-8", **dialect):
        with open(name, "w", encoding=encoding, errors="replace", newline="") as file:
            csv.writer(file, **dialect).writerows(
                [header or ["sample_key", "text", "labels"], *rows]
            )
        return name

    def validate(self, *sheets, options=(), posts=None):
        """The saved figures, with what was printed as "output"."""
        coded = [part for sheet in sheets for part in ("--coded", sheet)]
        output = self.run("validate", posts or self.posts, *coded, "-o", "out.json", *options)
        return json.loads(Path("out.json").read_text(encoding="utf-8")) | {"output": output}


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="package")
def study(tmp_path_factory):
    return Study(tmp_path_factory.mktemp("study"))


@pytest.fixture(scope="package")
def blank_rows(study):
    return study.sample(name=study.posts.with_name("sheet.csv"))


@pytest.fixture
def rows(study, blank_rows):
    return study.filled(blank_rows)
