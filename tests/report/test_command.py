import csv
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from spacy_emotive import Analyzer, __version__
from spacy_emotive.cli import app
from spacy_emotive.errors import EmotiveError
from spacy_emotive.report import write_report

pytest.importorskip("matplotlib")
pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

SAMPLE = Path(__file__).parents[2] / "assets" / "sample_posts.csv"


def run(*arguments, **settings):
    arguments = ["report", "-o", "out.html", *map(str, arguments)]
    return CliRunner().invoke(app, arguments, catch_exceptions=False, **settings)


def page(name="out.html"):
    return " ".join(Path(name).read_text(encoding="utf-8").split())


def table(name):
    with open(f"tables/{name}.csv", encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def test_the_sample_gives_a_page_tables_and_charts_that_agree():
    result = run(SAMPLE, "--by", "area", "--tables", "tables", "--timezone", "europe/london")
    assert result.exit_code == 0
    summary = {row["name"]: row["value"] for row in table("summary")}
    assert f"{int(summary['Posts counted']):,} posts counted" in page()
    assert __version__ in page() and str(SAMPLE.parent) not in page()
    for share in table("shares"):
        for parts in ("timeline", "groups"):
            rows = [row for row in table(parts) if row["emotion"] == share["emotion"]]
            for column in ("count", "posts"):
                assert sum(int(row[column]) for row in rows) == int(share[column])
    assert table("timeline")[0]["start"].endswith("+01:00")
    assert {row["thin"] for row in table("timeline")} == {"true", "false"}
    assert any(row["emotion"] == "fear" and "06-13" in row["start"] for row in table("jumps"))
    for chart in ("shares", "timeline", "groups"):
        assert "fear" in ElementTree.parse(f"tables/{chart}.svg").getroot().itertext()


def test_the_same_posts_give_the_same_file_with_any_number_of_workers(build, chatter):
    posts = chatter(4500) + chatter(80, (20, 21), "I am terrified")
    for workers in (1, 2):
        write_report(build(posts, workers=workers), f"{workers}.html")
    assert page("1.html") == page("2.html")


def test_a_pipe_without_times_gets_no_timeline():
    assert run("-", input="I am so scared\na table\n").exit_code == 0
    assert "the posts have no times" in page() and 'id="timeline"' not in page()


def test_a_steady_mood_is_said_to_have_no_turn(build, chatter):
    write_report(build(chatter(600)), "out.html")
    assert "no clear turn" in page()


def test_posts_with_no_emotion_still_give_a_report(build, chatter):
    write_report(build(chatter(40, text="a table", town="Ayr"), by="town"), "out.html")
    assert "No emotion was found" in page()


def test_no_post_is_quoted_on_request(build, chatter):
    report = build(chatter(600) + chatter(60, (20, 21), "I am terrified"), examples=0)
    write_report(report, "out.html")
    assert report.stories and "<blockquote" not in page()


def test_a_long_post_is_cut_around_its_cue(build):
    write_report(build(["chair " * 20_000 + "I am terrified. " + "desk " * 20_000]), "out.html")
    assert ">terrified<small" in page() and page().count("chair") < 50


def test_a_model_may_have_many_labels_of_its_own(build, chatter):
    Path("tags.csv").write_text(
        "hashtag,emotion\n" + "".join(f"#tag{n},mood {n}\n" for n in range(40))
    )
    analyzer = Analyzer(detectors=["hashtags"], hashtag_list="tags.csv")
    posts = [post for n in range(40) for post in chatter(5, text=f"#tag{n}", town=n % 2)]
    write_report(build(posts, analyzer, by="town"), "out.html", tables="tables")
    assert {row["count"] for row in table("shares") if "mood" in row["emotion"]} == {"5"}
    assert "12 of the 40 emotions found are drawn" in page()


def test_odd_group_names_stay_text_in_tables_and_charts(build, chatter):
    names = ["=1+1", "$x^$", "<b>&\x01", "東京"]
    posts = [post for name in names for post in chatter(10, town=name)]
    write_report(build(posts, by="town"), "out.html", tables="tables")
    assert {row["group"] for row in table("groups")} == {"'=1+1", *names[1:]}
    assert {"$x^$", "東京"} <= set(ElementTree.parse("tables/groups.svg").getroot().itertext())


def test_a_broken_line_is_told_and_the_rest_reported():
    Path("in.jsonl").write_text('{"text": "so happy \\ud83d"}\n{"text": \n{"text": "so sad"}\n')
    result = run("in.jsonl")
    assert result.exit_code == 1 and "line 2" in result.stderr
    assert "2 posts" in page() and "1 broken line" in page()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--by", "city"], "no post has a value for 'city'.*'town'"),
        (["--timezone", "Europe/Lundon"], "Europe/London"),
        (["--since", "01/02/2024"], "--since"),
        (["--since", "2024-05-02", "--until", "2024-05-02"], "before --until"),
        (["--since", "2030-01-01"], "no post to report on.*outside the period: 3"),
        (["--tables", "."], "would replace the input"),
        (["--tables", "groups.csv"], "is a file"),
        (["-o", "groups.csv"], "would replace the input"),
        (["-o", "report.pdf"], "suffix .html"),
    ],
)
def test_mistakes_are_named_and_nothing_is_lost(save, chatter, arguments, message):
    posts = Path(save(chatter(3, town="Ayr"), "groups.csv"))
    before = posts.read_bytes()
    with pytest.raises(EmotiveError, match=message):
        run(posts, *arguments)
    assert list(Path().iterdir()) == [posts] and posts.read_bytes() == before


def test_a_missing_library_gives_the_command_that_installs_it(save, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(EmotiveError, match="pip install"):
        run(save(["so sad"]))


@pytest.mark.parametrize("files", [["all.parquet"], ["early.csv", "late.csv"]])
def test_groups_may_be_stated_only_after_the_first_batch(files):
    pandas = pytest.importorskip("pandas")
    pytest.importorskip("pyarrow")
    early = pandas.DataFrame({"text": [f"bus {number}" for number in range(2001)]})
    late = pandas.DataFrame({"text": ["so scared"], "area": ["Harbour"]})
    early.to_csv("early.csv")
    late.to_csv("late.csv")
    pandas.concat([early, late]).to_parquet("all.parquet", index=False)
    run(*files, "--by", "area", "--tables", "tables")
    assert {row["group"] for row in table("groups")} == {"(none)", "Harbour"}
