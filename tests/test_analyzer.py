import json
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pyarrow as pa
import pytest
from typer.testing import CliRunner

import spacy_emotive
from spacy_emotive import Analyzer, EmotiveError
from spacy_emotive.cli import app

PROSE = "not never don't so very kinda sooo but and or I am you happy SAD scared furious hate love"
SLANG = "lol cross af hour blew me away f*cking homophobic #sofedup #nothappy #blessed #x @bob"
MARKS = 'http://t.co/a 😢 😡 ❤️ :) :-( &lt;3 . , ! ?! ... " - İ 𝐬𝐚𝐝 \u200d'
WORDS = f"{PROSE} {SLANG} {MARKS}".split()
EXTREMES = {
    "": None,
    "so sad \ud83d": "sadness",
    "😡" * 5000: "anger",
    "#" + "abcde" * 2000: None,
    ("The ferry left the harbour at six. " * 99 + "I was terrified. ") * 302: "fear",
}


@pytest.fixture(scope="module")
def texts(sample_texts):
    rng = random.Random(0)
    lengths = [*range(12)] * 60 + [200] * 5
    gaps = [" ", " ", " ", " ", "", "\n", "  "]
    made = ["".join(word + rng.choice(gaps) for word in rng.choices(WORDS, k=n)) for n in lengths]
    return made + sample_texts


@pytest.fixture(scope="module")
def analyses(bundled, texts):
    return list(bundled.pipe(texts))


@pytest.fixture(scope="module")
def nlp():
    return spacy_emotive.load()


def test_every_offset_points_at_its_text(analyses):
    assert sum(len(analysis.cues) for analysis in analyses) > 1000
    for analysis in analyses:
        starts = [cue.start_char for cue in analysis.cues]
        assert starts == sorted(starts), analysis.text
        for cue in analysis.cues:
            for part in (cue, *cue.intensifiers, *cue.negators, *cue.conjunctions):
                assert part.text == analysis.text[part.start_char : part.end_char] != ""
                assert part.text == part.text.strip()


def test_totals_equal_their_cues(analyses):
    for analysis in analyses:
        for label, total in analysis.strengths.items():
            felt = [cue for cue in analysis.cues if cue.emotion == label and not cue.negated]
            assert total == pytest.approx(sum(cue.strength for cue in felt))


def test_emotions_are_the_scores_that_reach_the_threshold(bundled, analyses):
    for analysis in analyses:
        scores = analysis.scores
        assert all(0 <= score <= 1 for score in scores.values())
        reached = [label for label in scores if scores[label] >= bundled.model.threshold]
        assert analysis.emotions == sorted(reached, key=lambda label: -scores[label])


def test_all_interfaces_and_batch_sizes_agree(bundled, nlp, texts, analyses):
    assert list(map(bundled, texts)) == analyses
    assert list(bundled.pipe(iter(texts[::-1]))) == analyses[::-1]
    assert list(pickle.loads(pickle.dumps(bundled)).pipe(texts)) == analyses
    table = bundled.table(texts, cues=True)
    for row, (doc, found) in enumerate(zip(nlp.pipe(texts, batch_size=7), analyses, strict=True)):
        assert doc._.emotions == table["emotions"][row] == found.emotions
        assert doc._.emotion_scores == {x: table[f"score_{x}"][row] for x in bundled.labels}
        assert doc._.emotion_scores == found.scores
        assert doc._.emotion_strengths == pytest.approx(found.strengths)
        assert [cue.to_dict() for cue in doc._.emotion_cues] == table["cues"][row]


def test_one_analyzer_serves_several_threads_while_terms_are_added(texts, analyses):
    analyzer = Analyzer()

    def work(number):
        analyzer.add_term(f"zorp{number}", "fear")
        return analyzer(f"zorp{number}").strengths["fear"], list(analyzer.pipe(texts))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(4))) == [(3, analyses)] * 4


def test_pipe_is_lazy(bundled):
    def stream():
        yield "so happy"
        raise AssertionError("Read too far.")

    assert next(bundled.pipe(stream())).emotion == "happiness"


@pytest.mark.parametrize(
    "make", [list, pd.Series, pa.array, lambda x: pd.Series(x, dtype="string")]
)
def test_missing_values_are_empty_rows(bundled, make):
    table = bundled.table(make(["so furious", None]))
    assert table["emotion"] == ["anger", None]
    assert {len(column) for column in table.values()} == {2}
    assert table.keys() == bundled.table([]).keys()


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("sad", "one string"),
        ([b"sad"], "got bytes"),
        (pd.DataFrame({"text": ["sad"]}), "got a table"),
        (["a" * 10_000_001], "the limit is"),
    ],
    ids=["string", "bytes", "table", "too long"],
)
def test_what_is_no_list_of_texts_is_refused(bundled, given, message):
    with pytest.raises(EmotiveError, match=message):
        bundled.table(given)


@pytest.mark.parametrize(
    "setting",
    [
        {"threshold": 35},
        {"window": "5"},
        {"use_pos": "false"},
        {"detectors": ["lexicon"]},
        {"replace_ontology": True},
    ],
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(EmotiveError, match=next(iter(setting))):
        Analyzer(**setting)


def test_extreme_texts_work_through_every_interface(bundled, nlp, write, run_python):
    lines = "".join(json.dumps({"text": text}) + "\n" for text in EXTREMES)
    result = run_python("-m", "spacy_emotive", "tag", write("posts.jsonl", lines))
    assert result.returncode == 0, result.stderr
    rows = map(json.loads, result.stdout.splitlines())
    for row, (text, emotion) in zip(rows, EXTREMES.items(), strict=True):
        emotions = bundled(text).emotions
        assert emotions == nlp(text)._.emotions == row["emotions"]
        assert emotion is None or emotion in emotions


def test_explain_shows_cues_and_modifiers():
    output = CliRunner().invoke(app, ["explain", "not scared, but very angry"]).output
    assert output.startswith("Emotions: anger")
    assert "negated by 'not'" in output and "modified by 'very'; joined by 'but'" in output
    assert CliRunner().invoke(app, ["explain", ""]).output == "Emotions: none\n"


@pytest.mark.parametrize("text", ["so sad \udcff", "The bus left. " * 40 + "I am furious! #x"])
def test_explain_as_json_is_the_analyzers_answer(bundled, text):
    record = json.loads(CliRunner().invoke(app, ["explain", "--json", text]).output)
    assert (record["emotions"], record["scores"]) == (bundled(text).emotions, bundled(text).scores)
    words = record["words"][record["emotions"][0]]
    assert words and all(x["text"] == text[x["start_char"] : x["end_char"]] for x in words)
