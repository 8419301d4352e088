import os
import shutil
import sys

import pytest

from spacy_emotive import Analyzer
from spacy_emotive.errors import EmotiveError
from spacy_emotive.spark import tag_dataframe

sql = pytest.importorskip("pyspark.sql", reason="needs the spark extra")
pytestmark = pytest.mark.skipif(
    not (shutil.which("java") or os.environ.get("JAVA_HOME")), reason="Spark needs Java"
)

TEXTS = ["I am so scared", None, "", "not very happy, but furious 😡", "a table", "pure glumph"]


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    """A real cluster on this machine: two executors, each a process of its own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_LOCAL_HOSTNAME", "localhost")
        session = (
            sql.SparkSession.builder.master("local-cluster[2,1,1024]")
            .config("spark.ui.enabled", "false")
            .config("spark.scheduler.minRegisteredResourcesRatio", "1")
            .config("spark.sql.warehouse.dir", str(tmp_path_factory.mktemp("warehouse")))
            .getOrCreate()
        )
        yield session
        session.stop()


def test_a_cluster_gives_the_results_of_one_process(spark):
    texts = TEXTS * 900
    frame = spark.createDataFrame(list(enumerate(texts)), "id long, Text string").repartition(2)
    rows = [row.asDict(True) for row in tag_dataframe(frame, fast=True, cues=True).collect()]
    rows.sort(key=lambda row: row["id"])
    expected = {"id": list(range(len(texts))), "Text": texts} | Analyzer(fast=True).table(
        texts, cues=True
    )
    assert {column: [row[column] for row in rows] for column in rows[0]} == expected
    assert rows[0]["emotion"] == "fear"


def test_a_users_model_travels_with_the_job(spark, tmp_path):
    terms = tmp_path / "terms.csv"
    terms.write_text("term,emotion,strength\nglumph,sadness,3\n")
    analyzer = Analyzer(ontology=terms)
    terms.unlink()
    frame = spark.createDataFrame([("pure glumph", "mine")], ["post.words", "Emotion"])
    (row,) = tag_dataframe(frame, "post.words", analyzer=analyzer).collect()
    assert (row["Emotion"], row["emotive_emotion"]) == ("mine", "sadness")


def test_an_unclear_text_column_lists_the_columns(spark):
    with pytest.raises(EmotiveError, match="'tweet', 'body'"):
        tag_dataframe(spark.createDataFrame([("a", "b")], ["tweet", "body"]))


NESTED = "post struct<text string, tags array<string>>, extra map<string, string>, n int"


@pytest.mark.parametrize("path", ["post.text", "Post.Text", "post", None, "extra.words"])
def test_a_text_in_a_struct_or_map_is_analysed_alone(spark, path):
    frame = spark.createDataFrame([(("so scared", ["furious"]), {"words": "so scared"}, 1)], NESTED)
    assert tag_dataframe(frame, path, fast=True).first().emotions == ["fear"]


@pytest.mark.parametrize(
    ("path", "cause"),
    [("post.tags", "explode"), ("extra", "map<"), ("post.words", "'post.text', 'post.tags'")],
)
def test_a_column_that_is_no_text_is_refused(spark, path, cause):
    with pytest.raises(EmotiveError, match=cause):
        tag_dataframe(spark.createDataFrame([], NESTED), path)


def test_a_filter_on_the_results_does_not_repeat_the_analysis(spark, capsys):
    tagged = tag_dataframe(spark.createDataFrame([("so scared",), ("a table",)], ["text"]))
    fearful = tagged.filter("is_fear")
    fearful.explain()
    assert capsys.readouterr().out.count("ArrowEvalPython") == 1
    assert [row.text for row in fearful.collect()] == ["so scared"]


def test_languages_and_feelings(spark, bundled):
    texts = ["I am furious about the ferry", "so scared", "No me gusta nada este barco tan lento"]
    languages = [["en"], ["fr", "de"], None]
    frame = spark.createDataFrame(list(zip(texts, languages, strict=True)), ["text", "langs"])
    rows = [row.asDict(True) for row in tag_dataframe(frame, feelings=True).collect()]
    expected = bundled.table(texts, languages=languages, feelings=True)
    assert {column: [row[column] for row in rows] for column in expected} == expected
    assert expected["other_language"] == [False, True, True]
    assert tag_dataframe(frame, fast=True, all_languages=True).collect()[1].emotion == "fear"


def test_own_only(spark):
    frame = spark.createDataFrame([("My sister is terrified",), ("I am terrified",)], ["text"])
    assert [row.is_fear for row in tag_dataframe(frame, own_only=True).collect()] == [False, True]
