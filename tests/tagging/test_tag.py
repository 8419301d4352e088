import csv
import gzip
import io
import itertools
import json
import shutil
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

from spacy_emotive import Analyzer
from spacy_emotive.cli import app, time_left
from spacy_emotive.cli.options import progress_bar
from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import PostReader
from spacy_emotive.tagging import tag_posts
from spacy_emotive.tagging.batches import BATCH_POSTS_IN_CONTEXT

CASES = Path(__file__).parents[1] / "cases" / "files"
TEXTS = ["@bob I am so scared", "", "=1+1", 'not very happy,\r\n"but" furious 😡', "a table"]


@pytest.fixture(scope="module")
def analyzer():
    return Analyzer(fast=True)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(records, name="in.jsonl"):
    with open(name, "w") as stream:
        stream.writelines(json.dumps(record) + "\n" for record in records)
    return name


def load(name):
    if name.endswith(".parquet"):
        return pq.read_table(name).to_pylist()
    with open(name, encoding="utf-8", newline="") as stream:
        csv.field_size_limit(10_000_000)
        return list(csv.DictReader(stream) if name.endswith(".csv") else map(json.loads, stream))


@pytest.fixture
def tag(analyzer):
    def tag(files, output, **settings):
        notes = tag_posts(PostReader(files), analyzer, output, **settings)
        return load(output), " ".join(notes)

    return tag


@pytest.mark.parametrize("output", ["out.jsonl", "out.parquet"])
def test_records_are_kept_and_results_are_the_analyzers(tag, analyzer, output):
    records = [{"id": 2**62 + n, "text": text} for n, text in enumerate(TEXTS)]
    rows, _ = tag(save(records), output)
    table = analyzer.table(TEXTS, cues=True, feelings=True)
    assert "fear" in rows[0]["emotions"]
    for n, (row, record) in enumerate(zip(rows, records, strict=True)):
        assert row == record | {name: table[name][n] for name in table} | {"is_repost": False}


def test_csv_holds_the_same_results(tag, analyzer):
    rows, _ = tag(save({"text": text} for text in TEXTS), "out.csv", escape=False)
    table = analyzer.table(TEXTS, cues=True, feelings=True)
    assert [row["text"] for row in rows] == TEXTS
    assert [row["emotions"] for row in rows] == list(map(",".join, table["emotions"]))
    for column in ("score_fear", "is_fear", "strength_anger", "cues", "feelings", "other_language"):
        assert [json.loads(row[column]) for row in rows] == table[column]


def test_csv_escapes_formulas_once_and_says_so(tag):
    rows, notes = tag(save([{"text": "@bob hi", "=x": "+cmd", "lon": -1.5}]), "out.csv")
    assert (rows[0]["text"], rows[0]["'=x"], rows[0]["lon"]) == ("'@bob hi", "'+cmd", "-1.5")
    assert "3 cells" in notes and "--no-escape" in notes
    assert tag("out.csv", "again.jsonl")[0][0]["text"] == "@bob hi"


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv", "out.parquet"])
def test_an_input_column_with_our_name_is_kept(tag, output):
    (row,), notes = tag(save([{"text": "so scared", "emotion": "mine"}]), output)
    assert (row["emotion"], row["emotive_emotion"]) == ("mine", "fear")
    assert "emotive_emotion" in notes


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv", "out.parquet"])
def test_awkward_texts(tag, output):
    prose = "The committee met on Tuesday. " * 35_000 + "I am terrified."
    records = [{"text": "scared \ud83d", "n": float("nan")}, {"text": prose}, {"text": None}, {}]
    rows, notes = tag(save(records), output)
    assert [float(row["strength_fear"]) > 0 for row in rows] == [True, True, False, False]
    assert rows[1]["text"] == prose
    if output == "out.jsonl":
        assert rows[0]["text"] == "scared \ud83d"
    else:
        assert rows[0]["text"] == "scared \ufffd" and "U+FFFD" in notes


def test_a_field_that_appears_or_changes_late_loses_nothing(tag):
    records = [{"text": "a", "n": 1, "id": 1}] * 3000 + [{"text": "b", "n": "many", "id": 2**70}]
    last = tag(save([*records, {"text": "c", "late": 0.5}]), "out.parquet")[0][-2:]
    assert (last[0]["n"], last[0]["id"], last[1]["late"]) == ("many", str(2**70), 0.5)


def test_nested_records_become_fixed_columns_and_the_record(tag):
    tweet = {"id_str": "7", "text": "RT @a: so…", "retweeted_status": {"text": "so scared"}}
    records = [tweet, {"text": "hi", "user": {"name": "b"}}]
    rows, _ = tag(save(records), "out.csv")
    assert [json.loads(row["record"]) for row in rows] == records
    assert [rows[0][c] for c in ("id", "text", "is_repost")] == ["7", "RT @a: so scared", "true"]
    row = tag("in.jsonl", "out.jsonl")[0][0]
    cue = row["cues"][0]
    assert row["analyzed_text"][cue["start_char"] : cue["end_char"]] == "scared"
    assert row["text"] == tweet["text"]


def test_tables_with_different_columns_are_joined(tag, tmp_path):
    (tmp_path / "a.csv").write_text("text,area\nhi,North\n")
    (tmp_path / "b.csv").write_text("age;text\n30;ho\n")
    rows, _ = tag(["a.csv", "b.csv"], "out.csv")
    assert [list(row.values())[:3] for row in rows] == [["hi", "North", ""], ["ho", "", "30"]]


def test_parquet_keeps_its_types(tag):
    columns = {"text": ["hi"], "at": [datetime(2024, 1, 2, tzinfo=UTC)], "cost": [Decimal("1.10")]}
    table = pa.table(columns | {"tags": [["a"]], "n": pa.array([1], pa.int8())})
    pq.write_table(table, "in.parquet")
    tag("in.parquet", "out.parquet")
    assert pq.read_table("out.parquet").select(table.column_names).equals(table)
    assert tag("in.parquet", "out.jsonl")[0][0]["at"] == "2024-01-02T00:00:00Z"


def test_a_table_with_no_rows_gives_one_with_our_columns(tag, tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n")
    assert tag("a.csv", "out.parquet")[0] == []
    assert pq.read_schema("out.parquet").names[:3] == ["id", "text", "emotion"]


def test_compressed_tab_separated_output(analyzer):
    tag_posts(PostReader(save([{"text": "so scared"}])), analyzer, "out.tsv.gz")
    with gzip.open("out.tsv.gz", "rt") as stream:
        (row,) = csv.DictReader(stream, delimiter="\t")
    assert (row["emotion"], row["is_fear"], row["is_repost"]) == ("fear", "true", "false")


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv", "out.parquet"])
def test_other_languages_get_no_scores_and_are_counted(tag, output):
    records = [{"text": "so scared", "lang": code} for code in ["es", "en-GB", "und", "ja"]]
    name = save([*records, {"text": "No me gusta nada este barco, es una vergüenza 😡"}])
    rows, notes = tag(name, output)
    expected = [True, False, False, True, True]
    assert [row["other_language"] in (True, "true") for row in rows] == expected
    assert [row["score_fear"] in (None, "") for row in rows] == expected
    assert [row["is_fear"] in (False, "false") for row in rows] == expected
    assert "(en): 3 posts" in notes
    rows, notes = tag(name, output, all_languages=True)
    assert [row["emotion"] for row in rows] == ["fear"] * 4 + ["anger"]
    assert "language" not in notes


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv", "out.parquet"])
def test_the_context_models_feelings_are_written_by_workers_too(bundled, output):
    texts = ["I am furious about the ferry", "My sister is terrified", "a table"]
    name = save({"text": text} for text in [*[""] * BATCH_POSTS_IN_CONTEXT, *texts])
    tag_posts(PostReader(name), bundled, output, workers=2 if output == "out.parquet" else 1)
    written = [row["feelings"] for row in load(output)[-3:]]
    expected = bundled.table(texts, feelings=True)["feelings"]
    assert (list(map(json.loads, written)) if output == "out.csv" else written) == expected
    assert expected[0][0]["own"] is True


def test_the_command_takes_the_models_settings():
    def first(*options):
        result = CliRunner().invoke(app, ["tag", "-", *options], input="My sister is terrified\n")
        return [feeling["own"] for feeling in json.loads(result.stdout)["feelings"]]

    assert (first(), first("--fast"), first("--own-only")) == ([False], [None], [])


def test_offsets_refer_to_a_garbled_text_as_the_record_has_it(tag):
    (row,), _ = tag(save([{"text": "itâ€™s bad, we arenâ€™t happy"}]), "out.jsonl")
    cue = row["cues"][-1]
    assert (row["text"][cue["start_char"] : cue["end_char"]], cue["negated"]) == ("happy", True)


@pytest.mark.parametrize(
    ("seconds_a_batch", "file", "told"),
    [
        (1, "in.jsonl", ""),
        (60, "in.jsonl", "About 9 minutes left, at the speed so far. --fast is"),
        (60, "-", "--fast is"),
    ],
)
def test_a_long_run_tells_the_time_left_once(monkeypatch, capsys, seconds_a_batch, file, told):
    save([{"text": "a"}] * 5000)
    clock = itertools.count(0, seconds_a_batch)
    monkeypatch.setattr(time_left, "monotonic", clock.__next__)
    progress = time_left.TimeLeft(PostReader(file), progress_bar(), could_be_fast=True)
    for _ in range(10):
        progress(500)
    errors = capsys.readouterr().err
    assert errors.startswith(told) and errors.count("\n") == bool(told)


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv", "out.parquet"])
def test_workers_give_the_same_rows_in_the_same_order(tag, output):
    name = save({"id": n, "text": f"{TEXTS[n % 5]} {n}"} for n in range(9000))
    assert tag(name, output, workers=2) == tag(name, output, workers=1)


@pytest.mark.parametrize(("output", "cause"), [("in.jsonl", "the input"), ("o.xlsx", "--format")])
def test_refused_outputs(tag, output, cause):
    with pytest.raises(EmotiveError, match=cause):
        tag(save([{"text": "hi"}]), output)
    assert load("in.jsonl") == [{"text": "hi"}]


@pytest.mark.parametrize("piped", ["", "id,text\n"])
def test_no_posts_leave_an_earlier_result(tmp_path, piped):
    (tmp_path / "out.csv").write_text("earlier")
    result = CliRunner().invoke(app, ["tag", "-", "-o", "out.csv"], input=piped)
    assert "out.csv was left as it was" in str(result.exception)
    assert (tmp_path / "out.csv").read_text() == "earlier"


@pytest.mark.parametrize(
    "command",
    [
        "tag in.jsonl --format jsonl",
        "ontology export --format nt",
        "evaluate in.jsonl",
        "report in.jsonl",
    ],
)
def test_no_command_writes_over_a_file_of_its_model(tmp_path, command):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "pipeline_v1", "model")
    save([{"text": "so scared", "label": "fear"}])
    file = tmp_path / "model" / "emotive" / ("a.html" if "report" in command else "emotive.json")
    file.touch()
    before = file.read_bytes()
    result = CliRunner().invoke(app, [*command.split(), "--model", "model", "-o", str(file)])
    assert "a part of the input model" in str(result.exception)
    assert file.read_bytes() == before


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv", "out.parquet"])
def test_a_date_that_python_cannot_hold_is_kept(tag, analyzer, output):
    far = CASES / "far_timestamp.parquet"
    if output == "out.parquet":
        tag_posts(PostReader(far), analyzer, output)
        assert pq.read_table(output)["expires"].equals(pq.read_table(far)["expires"])
    else:
        assert tag(far, output)[0][0]["expires"].startswith("11476-08-15")


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv", "out.parquet"])
def test_a_flat_platform_keeps_its_columns_beside_the_analyzed_text(tag, output):
    row = tag(CASES / "reddit_submissions.ndjson", output)[0][0]
    assert (row["subreddit"], row["selftext"]) == ("Marrowby", "It leaves at six now.")
    assert row["analyzed_text"] == "I am furious about the ferry\n\nIt leaves at six now."


def test_the_command_says_which_column_it_took():
    result = CliRunner().invoke(app, ["tag", "-"], input="id,Tweet\n1,hi\n")
    assert result.stderr == "standard input: took the text from 'Tweet'.\n"


def test_a_broken_line_shows_in_the_exit_status():
    result = CliRunner().invoke(app, ["tag", "-"], input='{"text": "a"}\n{oops\n{"text": "b"}\n')
    assert [json.loads(line)["text"] for line in result.stdout.splitlines()] == ["a", "b"]
    assert "standard input, line 2" in result.stderr
    assert result.exit_code == 1


def test_json_from_a_pipe_keeps_late_fields_in_the_record():
    lines = '{"text": "a"}\n' * 2500 + '{"text": "b", "late": 1}\n'
    result = CliRunner().invoke(app, ["tag", "--fast", "--format", "csv"], input=lines)
    *_, last = csv.DictReader(io.StringIO(result.stdout))
    assert json.loads(last["record"]) == {"text": "b", "late": 1}
