import json
import os
import pickle
import shutil
import warnings
from pathlib import Path

import pytest
import spacy
import srsly

import spacy_emotive
from spacy_emotive import Analyzer, EmotiveError

TERMS = "term,emotion,kind\nzorp,anger,\nennui,,emotion\nmehish,ennui,\n"
TAGS = "hashtag,emotion\n#blik,fear\n#blok,awe\n"
TEXT = "zorp, mehish, quux, flim #blik #blok #blum"
FOUND = {"zorp": "anger", "mehish": "ennui", "quux": "shame", "#blik": "fear", "#blok": "awe"}

IN_WORKERS = """
import multiprocessing, pickle, sys

if __name__ == "__main__":
    nlp = pickle.loads(open(sys.argv[1], "rb").read())
    nlp.get_pipe("emotive").add_term("flim", "fear")
    texts = [sys.argv[2], "not sad", ""]
    expected = [(doc._.emotion_scores, doc._.emotion_cues) for doc in nlp.pipe(texts)]
    for method in {"fork", "spawn"} & set(multiprocessing.get_all_start_methods()):
        multiprocessing.set_start_method(method, force=True)
        docs = nlp.pipe(texts, n_process=2, batch_size=1)
        assert [(doc._.emotion_scores, doc._.emotion_cues) for doc in docs] == expected
    print(len(expected[0][1]))
"""


def found(nlp):
    return {cue.text: cue.emotion for cue in nlp(TEXT)._.emotion_cues}


def load(folder, **settings):
    return spacy.load(folder, config={"components": {"emotive": settings}})


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A pipeline whose files are gone. spaCy's config changes a "$" in a path."""
    folder = tmp_path_factory.mktemp("files") / "my $ files"
    folder.mkdir()
    (folder / "terms.csv").write_text(TERMS)
    (folder / "tags.csv").write_text(TAGS)
    nlp = spacy_emotive.load(
        ontology=folder / "terms.csv", hashtag_list=folder / "tags.csv", threshold=0.3, window=4
    )
    nlp.get_pipe("emotive").add_term("quux", "shame")
    shutil.rmtree(folder)
    return nlp


@pytest.fixture(scope="module")
def saved(original, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    original.to_disk(folder)
    return folder


def test_saving_and_loading_changes_nothing(original, saved, sample_texts, tmp_path):
    spacy.load(saved).to_disk(tmp_path)
    from_bytes = spacy.util.load_model_from_config(original.config).from_bytes(original.to_bytes())
    texts = [TEXT, *sample_texts]
    expected = list(original.get_pipe("emotive").analyzer.pipe(texts))
    for nlp in (spacy.load(tmp_path), from_bytes):
        assert found(nlp) == FOUND
        assert list(nlp.get_pipe("emotive").analyzer.pipe(texts)) == expected
    analyzer = Analyzer.from_disk(saved)
    assert list(analyzer.pipe(texts)) == expected
    assert (analyzer.model.threshold, analyzer.model.settings.window) == (0.3, 4)


def test_a_different_path_at_load_wins_and_added_terms_stay(saved, write, bundled):
    terms = write("terms.csv", "term,emotion\nflim,fear\n")
    tags = write("tags.csv", "hashtag,emotion\n#blum,joy\n")
    nlp = load(saved, ontology=terms, hashtag_list=tags)
    assert found(nlp) == {"quux": "shame", "flim": "fear", "#blum": "happiness"}
    assert nlp.get_pipe("emotive").labels == bundled.labels


@pytest.mark.parametrize("way", ["load", "add_pipe", "variable", "sourced", "override", "renamed"])
def test_a_saved_pipeline_does_not_say_where_its_files_were(tmp_path, way):
    folder = tmp_path / "Zoë's $ecret project"
    folder.mkdir()
    files = {"ontology": str(folder / "terms.csv"), "hashtag_list": str(folder / "tags.csv")}
    for path, content in zip(files.values(), (TERMS, TAGS), strict=True):
        Path(path).write_text(content)
    nlp = spacy.blank("en")
    nlp.add_pipe("emotive", "mine" if way == "renamed" else None, config=files | {"fast": True})
    if way == "load":
        nlp = spacy_emotive.load(fast=True, **files)
    elif way == "variable":
        plain = shutil.copytree(folder, tmp_path / "ecret")
        config = nlp.config.copy()
        config["paths"]["terms"] = str(plain / "terms.csv")
        config["components"]["emotive"] |= {"ontology": "${paths.terms}"}
        config["components"]["emotive"] |= {"hashtag_list": str(plain / "tags.csv")}
        nlp = spacy.util.load_model_from_config(config)
    elif way == "sourced":
        source, nlp = nlp, spacy.blank("en")
        nlp.add_pipe("emotive", source=source)
    elif way == "override":
        plain = shutil.copytree(folder, tmp_path / "ecret")
        spacy_emotive.load(fast=True).to_disk(tmp_path / "first")
        nlp = load(tmp_path / "first", **{x: str(plain / Path(files[x]).name) for x in files})
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(folder)
    spacy.load(tmp_path / "saved").to_disk(tmp_path / "again")
    saved = [*(tmp_path / "saved").rglob("*.*"), *(tmp_path / "again").rglob("*.*")]
    for content in [nlp.to_bytes(exclude=["config"]), *(path.read_bytes() for path in saved)]:
        assert tmp_path.name.encode() not in content
    assert found(spacy.load(tmp_path / "again")) == found(nlp)
    assert {"zorp", "#blok"} <= found(nlp).keys()


def test_the_bytes_of_a_ready_made_pipeline_hold_no_path(original):
    assert b"my $" not in original.to_bytes()


@pytest.mark.xfail(strict=True, reason="spaCy adds its config to the bytes, out of our reach")
def test_the_bytes_of_a_pipeline_from_add_pipe_hold_no_path(write, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("emotive_matcher", config={"ontology": write("terms.csv", TERMS)})
    assert tmp_path.name.encode() not in nlp.to_bytes()


def test_saving_a_component_alone_leaves_a_config_beside_it_as_it_is(write, tmp_path):
    nlp = spacy.blank("en")
    component = nlp.add_pipe("emotive_matcher", config={"ontology": write("terms.csv", TERMS)})
    nlp.config.to_disk(tmp_path / "config.cfg")
    write("meta.json", "{}")
    component.to_disk(tmp_path / "component")
    assert tmp_path.name in (tmp_path / "config.cfg").read_text()


def test_replacing_can_be_asked_for_at_load(write, tmp_path):
    terms = write("terms.csv", TERMS)
    spacy_emotive.load(ontology=terms).to_disk(tmp_path / "saved")
    nlp = load(tmp_path / "saved", ontology=terms, replace_ontology=True)
    assert nlp("so happy")._.emotions == []
    with pytest.raises(EmotiveError, match="needs an ontology file"):
        load(tmp_path / "saved", replace_ontology=True)


def test_changes_build_on_a_saved_ontology_that_stands_alone(write, tmp_path):
    whole = write("de.csv", "term,emotion,kind\nde,,language\ntraurig,sadness,\n")
    nlp = spacy.blank("de")
    nlp.add_pipe("emotive", config={"ontology": whole})
    nlp.to_disk(tmp_path / "saved")
    more = write("more.csv", "term,emotion\nfroh,joy\n")
    analysis = Analyzer.from_disk(tmp_path / "saved", ontology=more)("traurig, froh, angry")
    assert [cue.text for cue in analysis.cues] == ["traurig", "froh"]


def test_initialize_and_sourcing_keep_the_data(saved):
    source = spacy.load(saved)
    source.initialize()
    nlp = spacy.blank("en")
    nlp.add_pipe("emotive", source=source, name="feelings")
    assert found(nlp) == FOUND
    config = {
        "nlp": {"lang": "en", "pipeline": ["emotive"]},
        "components": {"emotive": {"source": str(saved)}},
    }
    assert found(spacy.util.load_model_from_config(config, auto_fill=True)) == FOUND


def test_a_pipeline_from_a_config_reads_its_file_when_initialized(write):
    terms = write("terms.csv", TERMS)
    component = {"factory": "emotive_matcher", "ontology": terms}
    config = {"nlp": {"lang": "en", "pipeline": ["m"]}, "components": {"m": component}}
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    nlp.initialize()
    os.remove(terms)
    assert found(nlp) == {"zorp": "anger", "mehish": "ennui"}


def test_a_missing_file_fails_at_first_use(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("emotive", config={"ontology": "nowhere.csv"})
    uses = [
        lambda: nlp("so sad"),
        lambda: list(nlp.pipe(["so sad"])),
        lambda: nlp.to_disk(tmp_path),
        nlp.initialize,
        lambda: spacy_emotive.load(ontology="nowhere.csv"),
    ]
    for use in uses:
        with pytest.raises(ValueError, match="nowhere.csv: no such"):
            use()


def test_add_pipe_reads_files_and_checks_settings(write, bundled):
    terms = write("terms.csv", TERMS)
    nlp = spacy.blank("en")
    assert nlp.add_pipe("emotive", config={"ontology": terms}).labels[-1] == "ennui"
    os.remove(terms)
    assert found(nlp) == {"zorp": "anger", "mehish": "ennui"}
    assert spacy.blank("en").add_pipe("emotive").labels == bundled.labels
    with pytest.raises(EmotiveError, match="threshold is 7"):
        spacy.blank("en").add_pipe("emotive", config={"threshold": 7.0})


def test_two_pipelines_keep_their_own_ontologies(original):
    plain = spacy_emotive.load()
    assert (found(plain), found(original)) == ({}, FOUND)


def test_a_pickled_pipeline_works_under_fork_and_spawn(original, write, tmp_path, run_python):
    (tmp_path / "nlp.pickle").write_bytes(pickle.dumps(original))
    result = run_python(write("script.py", IN_WORKERS), tmp_path / "nlp.pickle", TEXT)
    assert result.stdout.split() == [str(len(FOUND) + 1)], result.stderr


def test_english_data_on_another_language_warns(write):
    with pytest.warns(UserWarning, match="'en', but the pipeline's is 'de'"):
        spacy.blank("de").add_pipe("emotive_matcher")
    terms = write("de.csv", "term,emotion,kind\nde_AT,,language\ntraurig,sadness,\n")
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        spacy.blank("de").add_pipe("emotive", config={"ontology": terms})


def edit_manifest(**changes):
    return lambda content: json.dumps(json.loads(content) | changes).encode()


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("emotive.json", edit_manifest(format_version=99), "format 99.*Upgrade"),
        ("emotive.json", edit_manifest(labels=["<script>"]), "damaged: emotive.json"),
        ("emotive.json", edit_manifest(labels="fear"), "damaged: emotive.json"),
        ("emotive.json", edit_manifest(threshold=7), "damaged: emotive.json"),
        ("emotive.json", lambda content: b"[]", "damaged: emotive.json"),
        ("emotive.json", None, "damaged: emotive.json is missing"),
        ("ontology.json", lambda content: content[:999], "damaged: ontology.json has been"),
        ("hashtags.json", None, "damaged: hashtags.json is missing"),
    ],
)
def test_a_damaged_or_newer_folder_is_named(saved, tmp_path, name, damage, message):
    folder = Path(shutil.copytree(saved, tmp_path / "copy"))
    file = folder / "emotive" / name
    file.write_bytes(damage(file.read_bytes())) if damage else file.unlink()
    for opener in (Analyzer.from_disk, spacy.load):
        with pytest.raises(EmotiveError, match=message):
            opener(folder)


@pytest.mark.parametrize("content", [b"", b"\xc1", srsly.msgpack_dumps(7), srsly.msgpack_dumps({})])
def test_damaged_bytes_are_refused_and_the_model_is_kept(original, content):
    with pytest.raises(EmotiveError, match="damaged"):
        original.get_pipe("emotive").from_bytes(content)
    assert found(original) == FOUND


def test_a_folder_that_holds_no_model_is_named(tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(EmotiveError, match="not a saved pipeline with an emotive"):
        Analyzer.from_disk(tmp_path)
    with pytest.raises(EmotiveError, match="no such model folder"):
        Analyzer.from_disk(tmp_path / "absent")
