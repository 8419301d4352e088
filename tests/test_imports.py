"""Imports point one way, and starting up stays light."""

import ast
from collections import Counter, defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import spacy_emotive

PACKAGE = Path(spacy_emotive.__file__).parent
# A part may import those on later lines, and those on its own unless that makes a circle.
LAYERS = [
    "__main__",
    "cli",
    "evaluation report",
    "bootstrap validation tagging spark sklearn",
    "pipeline training measures census",
    "analyzer",
    "engine",
    "matcher hashtags classifiers",
    "ontology",
    "text posts",
    "util colors errors data",
]
DEPTHS = {part: depth for depth, parts in enumerate(LAYERS) for part in parts.split()}
# The package's own __init__ is left out: it imports nothing until a name is used.
MODULES = {
    ".".join(file.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): file
    for file in PACKAGE.rglob("*.py")
    if file != PACKAGE / "__init__.py"
}


def part_of(module):
    return module.partition(".")[0]


def imported_by(file):
    """Every module of ours that it imports, be that inside a function or only for types."""
    package = ".".join(file.relative_to(PACKAGE.parent).parent.parts)
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        for top, _, name in (name.partition(".") for name in names):
            if top == "spacy_emotive" and name != "__version__":
                yield name if name in MODULES else name.rpartition(".")[0]


@pytest.fixture(scope="module")
def imports():
    found = {module: set(imported_by(file)) for module, file in MODULES.items()}
    assert "engine.runner" in found["analyzer"]
    return found


def test_every_part_has_a_rank():
    assert set(map(part_of, MODULES)) - DEPTHS.keys() == set()


def test_imports_point_down(imports):
    pairs = {(module, other) for module in imports for other in imports[module]}
    # A name taken from the package's own __init__ is in no part, and counts as above them all.
    assert {(a, b) for a, b in pairs if DEPTHS[part_of(a)] > DEPTHS.get(part_of(b), -1)} == set()


def test_parts_make_no_circle(imports):
    parts = defaultdict(set)
    for module, others in imports.items():
        parts[part_of(module)] |= set(map(part_of, others)) - {part_of(module)}
    TopologicalSorter(parts).prepare()  # raises an error that names the circle


@pytest.mark.parametrize("part", [part for part in DEPTHS if (PACKAGE / part).is_dir()])
def test_the_modules_of_a_part_make_no_circle(imports, part):
    TopologicalSorter({name: imports[name] for name in imports if part_of(name) == part}).prepare()


def test_a_name_is_used_once_outside_the_command_line():
    names = Counter(file.stem for name, file in MODULES.items() if part_of(name) != "cli")
    assert [name for name, count in names.items() if count > 1] == ["__init__"]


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
