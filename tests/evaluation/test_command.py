import csv
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_emotive.cli import app
from spacy_emotive.errors import EmotiveError

SAMPLE = Path(__file__).parents[2] / "assets" / "sample_labelled.jsonl"
POSTS = [
    {"text": "I am so happy", "labels": ["Joy"], "split": "test", "fold": 1},
    {"text": "I am furious", "labels": ["anger", "optimism"], "split": "test", "fold": 2},
    {"text": "I am furious", "labels": ["no emotion"], "split": "Dev", "fold": 1},
    {"text": "The bus leaves at six", "labels": [], "split": "train", "fold": 1},
    {"text": "I am terrified", "labels": ["trust"], "split": "train", "fold": 1},
]
RATED = [("a table", 1), ("I am uneasy", 2), ("I am absolutely petrified", 5)]


def test_sample_gets_every_table(evaluate):
    figures = evaluate(SAMPLE)
    assert {figures[part]["posts"] for part in ("labels", "cues", "ratings")} == {300}
    assert f"{figures['labels']['macro']['f']:.3f}" in figures["output"]
    ablations = figures["cues"]["ablations"]
    assert len(ablations) == 6
    f = {name: ways["overlap"]["both"]["f"] for name, ways in ablations.items()}
    assert f["all rules"] > f["no window"] > f["bare word look-up"] > 0.5


def test_labels_are_mapped_and_only_those_in_use_are_averaged(save, evaluate):
    figures = evaluate(save(POSTS))
    labels = figures["labels"]
    assert list(labels["by_label"]) == ["anger", "happiness"]
    assert labels["macro"] == pytest.approx({"precision": 0.75, "recall": 1, "f": 5 / 6})
    assert labels["neutral"] == {"posts": 2, "given_an_emotion": 1, "share": 0.5}
    assert "lacks them: optimism (1 post), trust (1 post)" in figures["output"]
    assert "Too few posts for the figures to be trusted: anger (1 post)" in figures["output"]
    assert "cues" not in figures and "ratings" not in figures


def test_file_of_neutral_posts_gives_their_share(save, evaluate):
    figures = evaluate(save(POSTS[2:4]))
    assert figures["labels"]["macro"] is None
    assert "50.0% (1 of 2)" in figures["output"]
    assert "No post has a label" in figures["output"]


def test_model_options_take_effect(save, evaluate):
    posts = save([{"text": "feeling glumpy", "labels": ["shame"]}])
    terms = save("term,emotion\nglumpy,shame\n", "terms.csv")
    assert evaluate(posts, "--ontology", terms)["labels"]["micro"]["recall"] == 1
    assert evaluate(posts, "--ontology", terms, "--threshold", 1)["labels"]["micro"]["recall"] == 0


def test_fast_and_own_only_choose_the_model(save, evaluate):
    posts = save([{"text": "My sister is terrified of dogs", "labels": ["fear"]}])
    assert evaluate(posts, "--fast")["labels"]["micro"]["recall"] == 1
    assert evaluate(posts, "--own-only")["labels"]["micro"]["recall"] == 0
    with pytest.raises(EmotiveError, match="Only the context model"):
        evaluate(posts, "--fast", "--own-only")


def test_emotions_limits_the_labels(save, evaluate):
    assert list(evaluate(save(POSTS), "--emotions", "joy")["labels"]["by_label"]) == ["happiness"]


@pytest.mark.parametrize(
    ("conditions", "posts"),
    [(["split=test"], 2), (["Split=test", "Split=dev"], 3), (["split=test", "fold=1"], 1)],
)
def test_where_picks_records(save, evaluate, conditions, posts):
    arguments = [f"--where={condition}" for condition in conditions]
    assert evaluate(save(POSTS), *arguments)["labels"]["posts"] == posts


def test_where_accepts_values_as_people_type_them(save, evaluate):
    values = ["test", " Test ", "test.", "ｔｅｓｔ", ["dev", "test"], "tests", None]
    posts = save([POSTS[0] | {"split": value} for value in values])
    assert evaluate(posts, "--where", "split=test")["labels"]["posts"] == 5


def test_cues_in_a_table_score_as_in_json(evaluate):
    with open("posts.csv", "w", newline="", encoding="utf-8") as file:
        records = map(json.loads, SAMPLE.read_text(encoding="utf-8").splitlines())
        rows = [[record["text"], json.dumps(record["cues"])] for record in records]
        csv.writer(file).writerows([["Text", "Cues"], *rows])
    assert evaluate("posts.csv")["cues"] == evaluate(SAMPLE)["cues"]


def test_cue_of_an_unknown_emotion_is_named_and_not_counted(save, evaluate):
    cues = [
        {"start": 0, "end": 5, "emotions": ["Joy"]},
        {"start": 7, "end": 9, "emotions": ["awe"]},
    ]
    figures = evaluate(save([{"text": "happy, oh", "cues": cues}]))
    assert figures["cues"]["overlap"]["cues"]["labelled"] == 1
    assert figures["cues"]["overlap"]["cues"]["recall"] == 1
    assert "'awe'" in figures["output"]


def test_cues_that_tag_wrote_are_not_taken_as_labelled(save, evaluate):
    CliRunner().invoke(app, ["tag", save(POSTS), "-o", "tagged.jsonl"], catch_exceptions=False)
    tagged = evaluate("tagged.jsonl")
    tagged["output"] = tagged["output"].replace("tagged.jsonl", "posts.jsonl")
    assert tagged == evaluate("posts.jsonl")


def tagged(name, times=1):
    for number in range(times):
        command = ["tag", name, "-o", name := f"tagged-{number}{Path(name).suffix}"]
        assert CliRunner().invoke(app, command, catch_exceptions=False).exit_code == 0
    return name


@pytest.mark.parametrize("times", [1, 2])
def test_only_the_users_columns_of_a_tagged_file_are_scored(save, evaluate, times):
    wrong = save("text,emotion\nI am furious,sadness\nso sad,anger\n", "a.csv")
    figures = evaluate(tagged(wrong, times))
    assert figures["labels"]["micro"]["right"] == 0
    assert "cues" not in figures
    rated = save([{"text": text, "rating": rating} for text, rating in RATED])
    assert evaluate(tagged(rated, times)).keys() == {"ratings", "notes", "output"}
    with pytest.raises(EmotiveError, match="no label column"):
        evaluate(tagged(save("text\nI am furious\n", "b.csv"), times))


def test_a_post_whose_label_is_missing_is_not_neutral_and_keeps_its_rating(save, evaluate):
    labels = ["", "NA", None]
    rows = zip(RATED, labels, strict=True)
    figures = evaluate(save([{"text": t, "rating": r, "label": label} for (t, r), label in rows]))
    assert (figures["labels"]["posts"], figures["ratings"]["posts"]) == (1, 3)
    assert "2 posts whose label is missing" in figures["output"]
    with pytest.raises(EmotiveError, match="no post has labels"):
        evaluate(save([{"text": "so sad", "label": "NA"}]))


@pytest.mark.parametrize(
    ("name", "header", "line"),
    [
        ("a.csv", "text,rating\nunrated,\n", "{text},{rating}\n"),
        ("a.csv", "Text;Rating\n", "{text};{rating},5\n"),
        ("a.tsv", "", "{rating}\t1\t{text}\n"),
        ("a.tsv", "5\t5\t\n", '"{rating}.0"\t"1.0"\t"{text}"\n'),
        ("a.txt", "", '1\t-{rating}\t"{text}\r\n'),
        ("a.txt", "mean pos\tmean neg\tTweet\n", "1\t{rating}\t{text}\n"),
    ],
)
def test_ratings_in_each_form(save, evaluate, name, header, line):
    lines = [line.format(text=text, rating=rating) for text, rating in RATED]
    ratings = evaluate(save(header + "".join(lines), name))["ratings"]
    assert ratings["posts"] == 3
    for score in ("sum", "mean", "max"):
        assert (ratings[score]["spearman"], ratings[score]["kendall"]) == pytest.approx((1, 1))


def test_headerless_ratings_from_a_pipe(evaluate):
    lines = "".join(f"1\t{rating}\t{text}\n" for text, rating in RATED)
    assert evaluate("-", input=lines)["ratings"]["posts"] == 3


def test_equal_ratings_give_no_correlation(save, evaluate):
    posts = save([{"text": text, "stars": 2} for text, _ in RATED])
    figures = evaluate(posts, "--rating-column", "stars")
    assert figures["ratings"]["sum"]["spearman"] is None
    assert "differ both in rating and in strength" in figures["output"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"cues": [], "rating": "high"}, "'rating' should be a number, not 'high'"),
        ({"cues": [{"start": 0, "end": 99, "emotions": ["fear"]}]}, "span from 0 to 99"),
        ({"cues": [{"start": 0, "emotions": ["fear"]}]}, "missing required field `end`"),
        ({"cues": "scared"}, "not a list of cues"),
        ({}, "the record has no 'cues'"),
    ],
)
def test_broken_record_is_named_and_the_rest_is_scored(save, evaluate, fields, message):
    posts = save([{"text": "a table", "cues": [], "rating": 1}, {"text": "scared", **fields}])
    figures = evaluate(posts, exit_code=1)
    assert figures["cues"]["posts"] == 1
    assert "posts.jsonl, line 2" in figures["output"]
    assert message in figures["output"]


@pytest.mark.parametrize(
    ("records", "arguments", "message"),
    [
        ([{"text": "hi", "mood": "joy"}], [], "no label column.*'mood'.*no 'cues' or 'rating'"),
        ([{"text": "hi", "rating": 1}], ["--label-column", "mood"], "there is no column 'mood'"),
        ([{"text": "hi", "rating": None}], [], "nothing to score"),
        ([{"text": "hi", "label": 3}], [], r"none of these labels: 3 \(1 post\)"),
        ([{"text": "hi", "label": "angerr"}], [], "did you mean 'anger'"),
        ([{"text": "hi", "label": "<b>"}], [], "line 1: '<b>' cannot be a label"),
        (POSTS, ["--rating-column", "stars"], "there is no column 'stars'"),
        (POSTS, ["--where", "split"], "FIELD=VALUE"),
        (POSTS, ["--where", "split!=dev"], "FIELD=VALUE"),
        (POSTS, ["--where", "part=test"], "no record has a value for 'part'"),
        (POSTS, ["--where", "split=tset"], "Its values are 'dev', 'test', 'train'"),
        (POSTS, ["--emotions", "fear"], "'fear' is not among.*anger, happiness"),
    ],
)
def test_errors_name_the_cause(save, evaluate, records, arguments, message):
    with pytest.raises(EmotiveError, match=message):
        evaluate(save(records), *arguments)
    assert not Path("figures.json").exists()


def test_figures_never_replace_the_posts(save, evaluate):
    with pytest.raises(EmotiveError, match="would replace the input"):
        evaluate(save(POSTS, "figures.json"))


def test_offsets_of_cues_count_in_a_garbled_text_as_the_file_has_it(save, evaluate):
    text = "we’re “here” and it’s late, I’m furious".encode().decode("latin-1")
    cue = {"start": text.index("furious"), "end": len(text), "emotions": ["anger"]}
    figures = evaluate(save([{"text": text, "cues": [cue]}]), "--fast")
    assert figures["cues"]["exact span"]["cues"]["f"] == 1
