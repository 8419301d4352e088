import json
import pickle
from pathlib import Path

import pytest
import spacy
from spacy.cli.evaluate import evaluate
from spacy.cli.init_config import init_config
from spacy.cli.train import train as spacy_train
from spacy.tokens import DocBin
from spacy.tokens.underscore import Underscore
from spacy.training import Example

from spacy_emotive import Analyzer
from spacy_emotive.training.labelled import Labelled
from spacy_emotive.training.train import train

SAMPLE = Path(__file__).parents[2] / "assets" / "sample_labelled.jsonl"
ROWS = list(map(json.loads, SAMPLE.read_text(encoding="utf-8").splitlines()))
LABELS = ("anger", "disgust", "fear")


def emotions(row):
    """These coders call every angry post disgusted too, which no bundled model does."""
    labels = {*row["labels"], "disgust"} if "anger" in row["labels"] else row["labels"]
    return {label: float(label in labels) for label in LABELS}


def topics(row):
    return {"short": float(len(row["text"]) < 70), "long": float(len(row["text"]) >= 70)}


def examples(nlp, rows=ROWS[::2], cats=emotions):
    return [Example.from_dict(nlp.make_doc(row["text"]), {"cats": cats(row)}) for row in rows]


def pipeline(*others):
    nlp = spacy.blank("en")
    for name in others:
        nlp.add_pipe(name)
    nlp.add_pipe("emotive", config={"fast": True})
    return nlp


def model_of(nlp):
    return nlp.get_pipe("emotive").analyzer.model


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder, nlp = tmp_path_factory.mktemp("corpus"), spacy.blank("en")
    for name, rows in {"train": ROWS[::2], "dev": ROWS[1::2]}.items():
        DocBin(docs=[x.reference for x in examples(nlp, rows)]).to_disk(folder / f"{name}.spacy")
    return folder


def run_training(corpus, folder, component=None, **training):
    config = init_config(pipeline=["emotive"])
    config["components"]["emotive"] = component or config["components"]["emotive"]
    config["training"] |= {"max_steps": 1} | training
    config.to_disk(folder / "config.cfg")
    paths = {f"paths.{name}": str(corpus / f"{name}.spacy") for name in ("train", "dev")}
    spacy_train(folder / "config.cfg", folder / "out", overrides=paths)
    return spacy.load(folder / "out" / "model-best")


def f_on_others(nlp):
    return nlp.evaluate(examples(nlp, ROWS[1::2]))["emotions_macro_f"]


def test_spacy_train_learns_what_emotive_train_does_and_shows_it(corpus, tmp_path, bundled, capfd):
    nlp = run_training(corpus, tmp_path)
    f, untrained = f_on_others(nlp), spacy.blank("en")
    untrained.add_pipe("emotive")
    assert f > f_on_others(untrained) + 0.03
    assert f"{100 * f:.2f}" in capfd.readouterr().out

    gold = [{x for x, value in emotions(row).items() if value} for row in ROWS[::2]]
    same = train(bundled.model, Labelled([row["text"] for row in ROWS[::2]], gold)).model
    assert nlp("so cross")._.emotion_scores == Analyzer.from_model(same)("so cross").scores

    evaluate(str(tmp_path / "out" / "model-best"), corpus / "dev.spacy", silent=False)
    printed = capfd.readouterr().out
    assert f"{100 * f:.2f}" in printed and "macro F" in printed and "disgust" in printed


def test_a_frozen_component_is_left_alone(corpus, tmp_path, fast):
    component = {"factory": "emotive", "fast": True}
    nlp = run_training(corpus, tmp_path, component, frozen_components=["emotive"], max_steps=60)
    assert nlp("so cross")._.emotion_scores == fast("so cross").scores


def test_a_sourced_component_learns_and_keeps_its_terms(corpus, tmp_path):
    source = pipeline()
    source.get_pipe("emotive").add_term("zorp", "fear")
    source.to_disk(tmp_path / "source")
    component = {"source": str(tmp_path / "source")}
    nlp = run_training(corpus, tmp_path, component, max_steps=61, eval_frequency=60)
    assert f_on_others(nlp) > f_on_others(source) + 0.03
    assert "fear" in nlp("zorp")._.emotions


@pytest.mark.parametrize("cats", [topics, lambda row: {}])
def test_data_without_emotions_leaves_it_alone(cats):
    nlp = pipeline()
    before, data = model_of(nlp), examples(nlp, cats=cats)
    nlp.initialize(lambda: data)
    nlp.update(data)
    assert model_of(nlp) is before
    assert nlp.evaluate(data)["emotions_macro_f"] is None


def test_other_labels_are_learned_when_they_are_named():
    nlp = pipeline()
    nlp.config["initialize"]["components"]["emotive"] = {"labels": ["short", "Anger"]}
    nlp.initialize(lambda: examples(nlp, cats=lambda row: topics(row) | emotions(row)))
    assert nlp.get_pipe("emotive").labels == ("anger", "short")


def test_examples_are_learned_once_however_often_they_come_and_are_not_pickled():
    nlp = pipeline()
    data = examples(nlp)
    nlp.update(data)
    learned = model_of(nlp)
    nlp.update(data[:20])
    assert model_of(nlp) is learned and learned.labels == LABELS
    assert ROWS[0]["text"].encode() not in pickle.dumps(nlp.get_pipe("emotive"))


def test_what_cannot_be_learned_is_named_and_stops_nothing(fast):
    nlp = pipeline()
    with pytest.warns(UserWarning, match="has not learned.*10 different posts"):
        nlp.initialize(lambda: examples(nlp, ROWS[:3], lambda row: {"anger": 1.0}))
    assert nlp.get_pipe("emotive").labels == fast.labels
    data = examples(nlp)
    data[0].reference.cats["angr"] = 1.0
    with pytest.warns(UserWarning, match=r"too few Docs: angr \(1 post\)"):
        nlp.initialize(lambda: data)
    assert nlp.get_pipe("emotive").labels == LABELS


def test_the_rule_components_learn_nothing():
    nlp = spacy.blank("en")
    matcher = nlp.add_pipe("emotive_matcher")
    nlp.initialize(lambda: examples(nlp))
    nlp.update(examples(nlp))
    assert matcher.analyzer.model.classifier is None


def test_a_textcat_keeps_its_own_scores():
    nlp = pipeline("textcat_multilabel")
    data = examples(nlp)
    nlp.initialize(lambda: data)
    scores = nlp.evaluate(data)
    assert scores["cats_score_desc"] == "macro AUC" and scores["emotions_macro_f"] > 0.5


def test_it_declares_every_extension_that_it_fills():
    assigns = pipeline().get_pipe_meta("emotive").assigns
    for owner, names in {
        "doc": Underscore.doc_extensions,
        "span": Underscore.span_extensions,
    }.items():
        ours = {f"{owner}._.{x}" for x in names if x.startswith(("emotion", "feeling"))}
        assert ours and ours <= set(assigns)
