import csv
import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin
from typer.testing import CliRunner

from spacy_emotive import Analyzer, EmotiveError
from spacy_emotive.cli import app
from spacy_emotive.training.labelled_files import DocReader, read_labelled
from spacy_emotive.validation.keys import Key

ASSETS = Path(__file__).parents[2] / "assets"
SAMPLE = ASSETS / "sample_labelled.jsonl"
ROWS = list(map(json.loads, SAMPLE.read_text(encoding="utf-8").splitlines()))


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def save_docs(path, cats_by_text):
    nlp, docs = spacy.blank("en"), DocBin()
    for text, cats in cats_by_text:
        doc = nlp(text)
        doc.cats = cats
        docs.add(doc)
    docs.to_disk(path)
    return path


def read(file, analyzer):
    return read_labelled(DocReader(file), analyzer.model, Key.parse)


def test_docs_train_and_score_as_the_same_posts_in_json_do(tmp_path, fast):
    labelled = [(row["text"], {x.upper(): x in row["labels"] for x in fast.labels}) for row in ROWS]
    docs = save_docs(tmp_path / "posts.spacy", labelled)
    trained, scored = [], []
    for file in (SAMPLE, docs):
        trained.append(run("train", file, "--fast", "-o", tmp_path / "out").stdout)
        run("evaluate", file, "--fast", "-o", tmp_path / "figures.json")
        scored.append(json.loads((tmp_path / "figures.json").read_text())["labels"])
    assert "Trained on 300 posts" in trained[0]
    assert (trained[0], scored[0]) == (trained[1], scored[1])


@pytest.mark.parametrize(
    ("cats", "gold"),
    [({"fear": 1}, [{"fear"}, set()]), ({"fear": 0.8, "anger": 0.2}, [{"fear"}])],
)
def test_a_doc_without_cats_is_neutral_unless_others_spell_that_out(tmp_path, fast, cats, gold):
    file = save_docs(tmp_path / "posts.spacy", [("help", cats), ("the bus", {})])
    assert read(file, fast).gold == gold


def test_docs_that_cannot_be_used_are_refused_with_the_cause(tmp_path, fast):
    nlp = spacy.blank("en")
    nlp.add_pipe("emotive", config={"fast": True, "set_cats": True})
    DocBin(docs=[nlp("so happy")]).to_disk(tmp_path / "scored.spacy")
    whole = save_docs(tmp_path / "bare.spacy", [("hello", {})]).read_bytes()
    save_docs(tmp_path / "none.spacy", [])
    (tmp_path / "cut.spacy").write_bytes(whole[:40])
    (tmp_path / "empty.spacy").write_bytes(b"")
    causes = {"scored": "this package wrote", "cut": "damaged", "empty": "damaged"}
    for name, cause in (causes | dict.fromkeys(["bare", "none"], "has no labels")).items():
        with pytest.raises(EmotiveError, match=cause):
            read(tmp_path / f"{name}.spacy", fast)


@pytest.fixture(scope="module")
def sheet(tmp_path_factory, fast):
    """Filled in as by a coder who agrees with the fast model, spells freely and stops early."""
    path = tmp_path_factory.mktemp("coded") / "sheet.csv"
    run("sample", ASSETS / "sample_posts.csv", "--fast", "--size", 200, "-o", path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for row in rows[:180]:
        emotions = [x for x in fast(row["text"]).emotions if x != "shame"]
        row["labels"] = " / ".join(emotions).replace("happiness", "Joy") or "None"
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def test_the_rows_of_a_sheet_stand_for_the_posts_that_it_was_drawn_from(sheet, fast):
    posts = read(sheet, fast)
    assert len(posts.texts) == 180
    assert set().union(*posts.gold) <= set(fast.labels)
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        keys = [Key.parse(row["sample_key"]) for row in csv.DictReader(file)][:180]
    for stratum, size, total in {key[1:] for key in keys}:
        is_in = [key.stratum == stratum for key in keys]
        assert posts.shares() @ is_in == pytest.approx(size / total, abs=0.01)


def test_a_sheet_trains_every_label_and_its_empty_rows_are_left_out(sheet, fast, tmp_path):
    output = run("train", sheet, "--fast", "-o", tmp_path / "out").output
    assert "Trained on 180 posts" in output and "20 posts that nobody coded" in output
    assert Analyzer.from_disk(tmp_path / "out").labels == fast.labels
    output = run("evaluate", sheet, "--fast").output
    assert "Labels: 180 posts" in output and "emotive validate" in output
