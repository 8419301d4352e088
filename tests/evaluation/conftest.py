import json

import pytest
from typer.testing import CliRunner

from spacy_emotive.cli import app


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def save(tmp_path):
    def save(content, name="posts.jsonl"):
        """Write a text as it is, or records as JSON Lines."""
        if not isinstance(content, str):
            content = "".join(json.dumps(record) + "\n" for record in content)
        (tmp_path / name).write_text(content, encoding="utf-8")
        return name

    return save


@pytest.fixture
def evaluate(tmp_path):
    def evaluate(*arguments, exit_code=0, input=None):
        """Run the command. Returns the figures that it saved, with what it printed as "output"."""
        command = ["evaluate", *map(str, arguments), "-o", "figures.json"]
        result = CliRunner().invoke(app, command, input=input, catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return json.loads((tmp_path / "figures.json").read_text()) | {"output": result.output}

    return evaluate
