import hashlib
import json
import shlex
import shutil
from pathlib import Path

import pytest
import srsly
from weasel.util import load_project_config

from scripts.unquoted import unquoted

ROOT = Path(__file__).parent.parent
COMMANDS = [command["name"] for command in srsly.read_yaml(ROOT / "project.yml")["commands"]]
SPACY_AS_ON_WINDOWS = """
import spacy.cli, weasel.util.commands as commands
commands.is_windows = True
assert commands.split_command('"a b"') == ['"a b"']
spacy.cli.setup_cli()
"""


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "my project"
    shutil.copytree(ROOT / "assets", folder / "assets", ignore=lambda *_: ["downloads"])
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    shutil.copy(ROOT / "project.yml", folder)
    return folder


@pytest.fixture(params=[("-m", "spacy"), ("-c", SPACY_AS_ON_WINDOWS)], ids=["posix", "windows"])
def run_project(request, project, run_python):
    """Runs a command with each of weasel's two ways of splitting a script."""

    def run(name, *variables):
        result = run_python(*request.param, "project", "run", name, project, *variables)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return run


def test_the_whole_workflow_runs_and_its_packages_install_and_load(
    project, run_project, run_python, tmp_path
):
    pytest.importorskip("matplotlib")
    assert "--vars.corpus" in run_project("all")
    assert json.loads((project / "metrics/figures.json").read_text())
    assert (project / "training/hashtags/hashtags.csv").exists()

    run_project("package", "--vars.pipeline", "training/model", "--vars.name", "trained")
    site = tmp_path / "site"
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--target", site]
    result = run_python("-m", "pip", "install", *offline, *(project / "packages").iterdir())
    assert result.returncode == 0, result.stderr
    script = (
        "import sys; sys.path.append(sys.argv[1]); import spacy\n"
        "for name in 'en_emotive', 'en_trained': print(spacy.load(name)('so scared')._.emotion)"
    )
    assert run_python("-c", script, site).stdout.split() == ["fear", "fear"]


def test_bootstrap_takes_files_whose_names_have_spaces(project, run_project):
    (project / "assets/sample_posts.csv").rename(project / "Kim's posts.csv")
    (project / "not these.csv").write_text("hashtag\n#soexcited\n")
    options = ["--vars.options", " --exclude 'not these.csv'"]
    printed = run_project("bootstrap", "--vars.corpus", "Kim's posts.csv", *options)
    assert "For your own posts" not in printed
    lists = (project / "training/hashtags/hashtags.csv").read_text(encoding="utf-8")
    assert "#happy," in lists and "#soexcited," not in lists


@pytest.mark.parametrize("name", COMMANDS)
def test_a_script_gets_the_same_arguments_on_windows(name, project):
    paths = dict.fromkeys(
        ["vars.corpus", "vars.labelled", "vars.pipeline", "vars.posts"], "Kim's a b"
    )
    commands = load_project_config(project, overrides=paths)["commands"]
    for script in next(command["script"] for command in commands if command["name"] == name):
        arguments = shlex.split(script, posix=False)
        assert arguments[:2] == ["python", "-m"]
        if arguments[2] == "scripts.unquoted":
            arguments = list(map(unquoted, arguments))
        assert arguments == shlex.split(script)


def test_a_copy_takes_the_place_of_the_earlier_file(run_python, write, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    new, old = write("new.csv", "#new"), write("old.csv", "#earlier")
    assert run_python("-m", "scripts.copy_file", new, "-o", old).returncode == 0
    assert Path(old).read_text() == "#new"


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
