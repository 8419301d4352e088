"""Runs the blocks of the README and the docs, page by page, and checks what they show.

python: runs, and each `# > ` line is what it prints.
console: each `$ ` line runs, and the lines below are its output.
json, turtle: is valid.
Any block with a title, as in ```csv title="terms.csv", is written to that file.
In shown output, `...` stands for any text. `sh` blocks need the network or data that is not ours.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from rdflib import RDFS, SKOS

from spacy_emotive.ontology.files import read_ontology
from spacy_emotive.ontology.rdf import EMOTIVE

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
PREFIXES = f"""@prefix : <{EMOTIVE}> . @prefix my: <urn:example:> .
@prefix rdfs: <{RDFS}> . @prefix skos: <{SKOS}> .
"""


def assert_shows(shown, printed):
    pieces = (r"\s+".join(map(re.escape, piece.split())) for piece in shown.split("..."))
    assert re.fullmatch(rf"\s*{'.*'.join(pieces)}\s*", printed, re.DOTALL), (shown, printed)


def run_console(block):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for step in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        result = subprocess.run(
            command,
            shell=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | {"PATH": path, "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"},
        )
        assert result.returncode == 0 or "Error:" in shown, result.stdout
        if shown.strip():
            assert_shows(shown, result.stdout)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_blocks_run_and_show_their_real_output(page, tmp_path, monkeypatch, capsys, write):
    text = page.read_text(encoding="utf-8")
    blocks = BLOCK.findall(text)
    assert 2 * len(blocks) == len(re.findall("^ *```", text, re.MULTILINE))
    code = "".join(block for language, _, block in blocks if language == "python")
    if "pyspark" in code and not shutil.which("java"):
        pytest.skip("Spark needs Java")
    if "en_core_web_sm" in code:
        pytest.importorskip("en_core_web_sm")
    shutil.copytree(ROOT / "assets", tmp_path / "assets", ignore=lambda *_: ["downloads"])
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    shutil.copy(ROOT / "project.yml", tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    names = {}
    for language, title, block in blocks:
        if title:
            Path(title).write_text(block, encoding="utf-8")
        elif language == "console":
            run_console(block)
        elif language == "python":
            exec(compile(block, page.name, "exec"), names)
            shown = re.findall(r"^\s*# ?> ?(.*)", block, re.MULTILINE)
            assert_shows("\n".join(shown), capsys.readouterr().out)
        elif language == "json":
            json.loads(block)
        elif language == "turtle":
            read_ontology(write("block.ttl", PREFIXES + block))
        else:
            assert language in ("sh", "text")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_scripts_exist(page):
    text = page.read_text(encoding="utf-8")
    links = [page.parent / link for link in re.findall(r"\]\((?!http)([^)#]+)", text)]
    scripts = [ROOT / name for name in re.findall(r"\b(?:benchmarks|scripts)/\w+\.py", text)]
    assert [path for path in links + scripts if not path.exists()] == []


def test_benchmarks_start_as_the_docs_call_them():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    calls = set(re.findall(r"^python ((?:-m )?benchmarks\S+)", text, re.MULTILINE))
    assert calls
    for call in calls:
        command = [sys.executable, *call.split(), "--help"]
        result = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
        assert result.returncode == 0, (call, result.stderr)
