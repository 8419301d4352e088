import hashlib
import json
import shutil
from pathlib import Path

import pytest
import srsly

ROOT = Path(__file__).parent.parent


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "my project"
    shutil.copytree(ROOT / "assets", folder / "assets", ignore=lambda *_: ["downloads"])
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    shutil.copy(ROOT / "project.yml", folder)
    return folder


def test_the_whole_workflow_runs_and_its_packages_install_and_load(project, run_python, tmp_path):
    pytest.importorskip("matplotlib")
    result = run_python("-m", "spacy", "project", "run", "all", project)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "--vars.corpus" in result.stdout
    assert json.loads((project / "metrics/figures.json").read_text())
    assert (project / "training/hashtags/hashtags.csv").exists()

    variables = ["--vars.pipeline", "training/model", "--vars.name", "trained"]
    assert (
        run_python("-m", "spacy", "project", "run", "package", project, *variables).returncode == 0
    )
    site = tmp_path / "site"
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--target", site]
    result = run_python("-m", "pip", "install", *offline, *(project / "packages").iterdir())
    assert result.returncode == 0, result.stderr
    script = (
        "import sys; sys.path.append(sys.argv[1]); import spacy\n"
        "for name in 'en_emotive', 'en_trained': print(spacy.load(name)('so scared')._.emotion)"
    )
    assert run_python("-c", script, site).stdout.split() == ["fear", "fear"]


def test_bootstrap_takes_a_corpus_whose_name_has_spaces(project, run_python):
    (project / "assets/sample_posts.csv").rename(project / "Kim's posts.csv")
    variables = ["--vars.corpus", "Kim's posts.csv"]
    result = run_python("-m", "spacy", "project", "run", "bootstrap", project, *variables)
    assert result.returncode == 0, result.stdout + result.stderr
    assert (project / "training/hashtags/hashtags.csv").exists()


def test_assets_are_fetched_and_a_bad_one_is_caught(project, run_python, tmp_path):
    config = srsly.read_yaml(project / "project.yml")
    downloads = [asset for asset in config["assets"] if "url" in asset]
    assert all(asset["url"].startswith("https://") and asset["extra"] for asset in downloads)
    for number, asset in enumerate(downloads):
        source = tmp_path / f"source-{number}"
        source.write_text(asset["dest"])
        asset |= {"url": str(source), "checksum": hashlib.md5(source.read_bytes()).hexdigest()}
    srsly.write_yaml(project / "project.yml", config)

    assert run_python("-m", "spacy", "project", "assets", project, "--extra").returncode == 0
    assert run_python("-m", "spacy", "project", "run", "verify", project).returncode == 0
    (project / downloads[0]["dest"]).write_text("404: Not Found")
    result = run_python("-m", "spacy", "project", "run", "verify", project)
    assert result.returncode != 0
    assert "train.tsv has the wrong checksum" in result.stdout + result.stderr
