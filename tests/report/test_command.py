import csv
import json
import re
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
    result = run(
        SAMPLE, "--fast", "--by", "area", "--tables", "tables", "--timezone", "europe/london"
    )
    assert result.exit_code == 0
    summary = {row["name"]: row["value"] for row in table("summary")}
    assert f"{int(summary['Posts counted']):,} posts counted" in page()
    assert __version__ in page() and str(SAMPLE.parent) not in page()
    for share in table("shares"):
        for parts in ("timeline", "groups", "group_timeline"):
            rows = [row for row in table(parts) if row["emotion"] == share["emotion"]]
            for column in ("count", "posts"):
                assert sum(int(row[column]) for row in rows) == int(share[column])
    assert table("timeline")[0]["start"].endswith("+01:00")
    assert {row["thin"] for row in table("timeline")} == {"true", "false"}
    assert any(row["emotion"] == "fear" and "06-13" in row["start"] for row in table("jumps"))
    for chart in ("shares", "timeline", "groups", "group_timeline"):
        assert "fear" in ElementTree.parse(f"tables/{chart}.svg").getroot().itertext()


def test_the_same_posts_give_the_same_file_with_any_number_of_workers(build, chatter):
    posts = chatter(4500) + chatter(80, (20, 21), "I am terrified")
    for workers in (1, 2):
        write_report(build(posts, workers=workers), f"{workers}.html")
    assert page("1.html") == page("2.html")


def test_a_new_run_leaves_no_chart_of_the_last(build, chatter):
    write_report(build(chatter(200, town="Ayr"), by="town"), "out.html", tables="tables")
    assert {"timeline.svg", "groups.svg"} < {file.name for file in Path("tables").iterdir()}
    write_report(build(["so sad"]), "out.html", tables="tables")
    assert [file.name for file in Path("tables").glob("*.svg")] == ["shares.svg"]


def test_chosen_emotions_and_marked_events_are_shown(save, chatter):
    posts = save(chatter(300) + chatter(60, (20, 21), "I am terrified"))
    marks = ["--mark", "2024-05-01 20:00=Siren <on>", "--mark", "2031-01-01=Later"]
    result = run(posts, "--fast", "--emotions", "Joy, fear", *marks, "--tables", "tables")
    assert {row["emotion"] for row in table("timeline")} == {"happiness", "fear"}
    assert "sadness" not in page().partition('id="examples"')[0]
    chart = list(ElementTree.parse("tables/timeline.svg").getroot().itertext())
    assert {"Siren <on>", "1 May 2024, 20:00: Siren <on>"} < set(chart)
    assert "'Later' is not drawn" in result.stderr


def test_the_first_day_has_a_label(build, chatter):
    write_report(build(chatter(600, (5, 240))), "out.html", tables="tables")
    chart = ElementTree.parse("tables/timeline.svg").getroot().itertext()
    assert any(re.fullmatch(r"1 May(, \d\d:00| 2024)", text) for text in chart)


def test_long_names_stay_apart_in_the_chart(build, chatter):
    names = [f"{'Upper ' * 12}{middle}{' Lane' * 8}" for middle in ("Ayr", "Hull")]
    names += ["United Kingdom of Great Britain, Ayr", "United Kingdom of Great Britain, Hull"]
    posts = [post for name in names for post in chatter(10, town=name)]
    write_report(build(posts, by="town"), "out.html", tables="tables")
    chart = " ".join(ElementTree.parse("tables/groups.svg").getroot().itertext())
    assert all(end in chart for end in ("Ayr", "Hull"))
    assert len(set(re.findall(r"\(\d\)", chart))) == 2


def test_only_the_writers_own_feelings_count_on_request(save):
    posts = save(["I am so scared of the storm", "My little sister is terrified of the dark"])
    for option, fear in (([], ("2", "1")), (["--own-only"], ("1", "1"))):
        run(posts, *option, "--tables", "tables")
        assert (table("shares")[0]["count"], table("shares")[0]["own_count"]) == fear
        assert ("50% the writers" in page()) == (not option)


def test_a_coded_sheet_corrects_the_shares(save, chatter):
    posts = save(chatter(400, text="I am scared") + chatter(400, text="the bus is here"))
    run(posts, "--fast")
    assert "leave out the model's errors" in page() and 'id="validation"' not in page()
    CliRunner().invoke(app, ["sample", posts, "--fast", "-o", "sheet.csv", "--size", "100"])
    with open("sheet.csv", encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    # These coders see anger in the bus, and the model does not.
    save([r | {"labels": "anger" if "bus" in r["text"] else "fear"} for r in rows], "sheet.csv")
    run(posts, "--fast", "--coded", "sheet.csv", "--tables", "tables")
    CliRunner().invoke(app, ["validate", posts, "--fast", "--coded", "sheet.csv", "-o", "v.json"])
    expected = json.loads(Path("v.json").read_text())["shares"]["anger"]
    shares = {row["emotion"]: row for row in table("shares")}
    assert float(shares["anger"]["corrected"]) == pytest.approx(expected["corrected"], abs=1e-6)
    assert float(shares["anger"]["share"]) < 0.1 < 0.4 < expected["corrected"]
    assert shares["shame"]["corrected"] == ""
    assert {row["emotion"] for row in table("validation")} == {"anger", "fear"}
    assert "Corrected share" in page() and "prediction-powered inference" in page()
    assert "leave out the model's errors" not in page()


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
    quote = page().partition("<blockquote")[2].partition("</blockquote")[0]
    assert ">terrified<small" in quote and quote.count("chair") < 50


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
        (["--emotions", "fear,sadnes"], "no 'sadnes'.*did you mean 'sadness'"),
        (["--mark", "2024-05-01"], "TIME=LABEL"),
        (["--mark", "1 May=Vote"], "--mark '1 May' is not a time"),
        (["--coded", "sheet.csv"], "sheet.csv"),
        (["--fast", "--own-only"], "context model|fast"),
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
    run(*files, "--fast", "--by", "area", "--tables", "tables")
    assert {row["group"] for row in table("groups")} == {"(none)", "Harbour"}
