import json
from pathlib import Path

import pytest

from spacy_emotive.posts import PostReader, ReadOptions


@pytest.fixture
def save(tmp_path):
    """Write bytes, text, or a list of records as JSON Lines, and return the path."""

    def save(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(save):
    """Save a file, and return its posts and the reader's tally."""

    def read(name, content, **options):
        reader = PostReader(save(name, content), ReadOptions(**options))
        return list(reader), reader.tally

    return read


@pytest.fixture(scope="session")
def case_files():
    return Path(__file__).parent.parent / "cases" / "files"
