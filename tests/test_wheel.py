"""The wheel, as pip builds and installs it."""

import json
import os
import shutil
from pathlib import Path

import pytest

import spacy_emotive

ROOT = Path(__file__).parent.parent


def files_in(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in paths if path.suffix != ".pyc"}


@pytest.fixture(scope="module")
def site(tmp_path_factory, run_python):
    # A build leaves files in its source folder.
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    for name in ("spacy_emotive", "scripts"):
        shutil.copytree(ROOT / name, source / name)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile"]
    result = run_python("-m", "pip", "install", *offline, "--target", site, source)
    assert result.returncode == 0, result.stderr
    return site


def test_it_holds_the_whole_package_and_no_builder(site):
    assert files_in(site / "spacy_emotive") == files_in(ROOT / "spacy_emotive")
    assert not (site / "scripts").exists()


def test_spacy_package_names_us_in_its_requirements(site, run_python, tmp_path, monkeypatch):
    spacy_emotive.load().to_disk(tmp_path / "saved")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.fspath(site))
    result = run_python("-m", "spacy", "package", "saved", ".", "--build", "none")
    assert result.returncode == 0, result.stdout + result.stderr
    meta = json.loads(next(tmp_path.glob("en_*/meta.json")).read_text())
    assert f"spacy-emotive>={spacy_emotive.__version__}" in " ".join(meta["requirements"])
