"""Imports point one way, and starting up stays light."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import spacy_emotive

PACKAGE = Path(spacy_emotive.__file__).parent
# A part may import those on its own line and on earlier ones. Any part not named comes last.
LAYERS = [
    "errors data util colors",
    "text posts",
    "ontology",
    "matcher hashtags classifiers",
    "engine",
    "analyzer",
]
RANKS = {part: rank for rank, parts in enumerate(LAYERS) for part in parts.split()}
RANKS["cli"] = RANKS["__main__"] = len(LAYERS) + 1


def imported_parts(file):
    package = ".".join(file.relative_to(PACKAGE.parent).parent.parts)
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name.split(".")[1] for name in names if name.startswith("spacy_emotive."))


def test_imports_point_one_way():
    pairs = {
        (file.relative_to(PACKAGE).parts[0].removesuffix(".py"), part)
        for file in PACKAGE.rglob("*.py")
        for part in imported_parts(file)
    }
    assert ("analyzer", "engine") in pairs
    last = len(LAYERS)
    assert {(a, b) for a, b in pairs if RANKS.get(a, last) < RANKS.get(b, last)} == set()


def test_an_import_is_relative_only_within_its_folder():
    wrong = []
    for file in PACKAGE.rglob("*.py"):
        package = ".".join(file.relative_to(PACKAGE.parent).parent.parts)
        siblings = {package, *(f"{package}.{path.stem}" for path in file.parent.glob("*.py"))}
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                if node.level != (module in siblings):
                    wrong.append(f"{file}:{node.lineno}")
    assert wrong == []


def test_the_engine_imports_neither_spacy_nor_scikit_learn_nor_rdflib(run_python):
    script = """
import sys, spacy_emotive.cli
analyzer = spacy_emotive.Analyzer()
analyzer.add_term("zorp", "fear")
analyzer.table(["so cross #sofedup"])
print(sorted({"spacy", "sklearn", "rdflib"} & sys.modules.keys()))
"""
    result = run_python("-c", script)
    assert result.stdout == "[]\n", result.stderr


def test_a_blank_pipeline_reads_none_of_our_data(run_python):
    script = """
import sys
opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
import spacy
nlp = spacy.blank("de")
assert nlp.has_factory("emotive") and nlp("Hallo")._.emotions is None
print([path for path in opened if path.startswith(sys.argv[1])])
print(sorted({"spacy_emotive.engine.runner", "sklearn", "rdflib"} & sys.modules.keys()))
"""
    result = run_python("-c", script, PACKAGE / "data")
    assert result.stdout == "[]\n[]\n", result.stderr
