from pathlib import Path

import pytest

from spacy_emotive import Analyzer
from spacy_emotive.bootstrap.presets import PRESETS, Method
from spacy_emotive.bootstrap.seeds import make_start
from spacy_emotive.engine.model import Model
from spacy_emotive.hashtags.lists import bundled_lists

SAMPLE = Path(__file__).parents[2] / "assets" / "sample_posts.csv"
FEARFUL = "terrified scared afraid frightened petrified"
JOYFUL = "delighted thrilled overjoyed ecstatic elated"
PAPER = ("--method", "paper", "--random-posts", 150)


def emotions(rows):
    return {hashtag: row["emotion"] for hashtag, row in rows.items()}


@pytest.mark.parametrize(("method", "classes"), [(Method.PAPER, 5), (Method.DEFAULT, 9)])
def test_five_seeds_a_class(method, classes):
    start = make_start(Model.bundled(), PRESETS[method])
    assert len(start.classes) == classes
    assert sorted(item.emotion for item in start.seeds.values()) == sorted(start.classes * 5)


def test_paper_learns_hashtags_whose_posts_are_like_the_seeds(learn, texts):
    rows, _ = learn(texts, *PAPER)
    assert emotions(rows) == {"#zorblat": "fear", "#quibby": "happiness"}
    assert rows["#zorblat"]["posts"] == "40"


def test_paper_harvests_and_so_reaches_further_each_round(learn, texts, make_texts):
    texts += make_texts("dark noise alley creak cellar attic", ["#bridge"], 80)
    texts += make_texts("cellar attic report", ["#far"], 15)
    rows, _ = learn(texts, *PAPER, "--per-round", 1)
    assert emotions(rows)["#far"] == "fear"
    assert int(rows["#far"]["round"]) > int(rows["#bridge"]["round"])
    assert len({row["round"] for row in rows.values() if row["emotion"] == "fear"}) == 3


@pytest.mark.parametrize(
    ("hashtag", "count", "listed"),
    [("#" + "x" * 20, 10, True), ("#" + "x" * 21, 10, False), ("#x", 10, False), ("#xx", 9, False)],
)
def test_paper_limits_on_candidates(learn, texts, make_texts, hashtag, count, listed):
    rows, _ = learn(texts + make_texts("dark noise alley creak", [hashtag], count), *PAPER)
    assert (hashtag in rows) == listed


@pytest.mark.parametrize("topic", ["#weather", "#storm"])
def test_default_takes_expressions_and_leaves_topics_that_share_their_posts(
    learn, texts, make_texts, topic
):
    texts += make_texts(FEARFUL, ["#soterrified", topic, "#notscared"])
    texts += make_texts(JOYFUL, ["#sodelighted", "#christmas", "#happyhour", "#nothappy"])
    rows, summary = learn(texts, "--from-scratch")
    assert emotions(rows) == {"#soterrified": "fear", "#sodelighted": "happiness"}
    assert "its posts, its spelling, the ontology and the fast model." in summary


def test_the_context_model_finds_a_hashtag_that_has_no_cue(learn, make_texts):
    hashtags = ["#angry", "#yousuck", "#traffic", "#gobrowns", "#youdouchebag", "#yousuck99"]
    posts = make_texts("furious angry livid fuming", hashtags, 15)
    posts += make_texts("report memo agenda", ["#news"], 200)
    rows, summary = learn(posts, "--from-scratch", fast=False)
    assert emotions(rows) == {"#yousuck": "anger"}
    reason = rows["#yousuck"]["reason"]
    assert reason.startswith("No cue.") and "of 12 posts read" in reason
    assert not set(reason.split()) & {"furious", "angry", "livid", "fuming"}
    assert "the context model." in summary
    assert "finds no cue in 1 of them: #yousuck" in summary


def test_the_model_reads_a_post_once_and_only_for_a_candidate(
    learn, texts, make_texts, monkeypatch
):
    read, table = [], Analyzer.table
    monkeypatch.setattr(
        Analyzer,
        "table",
        lambda self, batch, **more: read.extend(batch) or table(self, batch, **more),
    )
    texts += make_texts(FEARFUL, ["#soterrified #sofrightened"], 1500)
    texts += ["a lone remark #once", "a lone remark with no hashtag"]
    rows, _ = learn(texts, "--from-scratch", "--per-round", 1)
    assert rows.keys() >= {"#soterrified", "#sofrightened"}
    posts = [text for text in read if " " in text]
    assert 12 <= len(posts) < 600 and len(read) == len(set(read))
    assert not [text for text in posts if "#" in text or "lone" in text]


def test_default_needs_the_posts_to_agree_with_the_spelling(learn, texts, make_texts):
    texts += make_texts(FEARFUL, ["#soterrified", "#sodelighted"]) + make_texts(JOYFUL, ["#yay"])
    assert "#sodelighted" not in learn(texts, "--from-scratch")[0]


def test_default_counts_copies_once(learn, texts, make_texts):
    texts += make_texts(FEARFUL, ["#soterrified"])
    texts += [f"@user{n} so delighted with this offer #sodelighted" for n in range(50)]
    assert "#sodelighted" not in learn(texts, "--from-scratch")[0]


def test_default_discounts_sarcasm(learn, texts, make_texts):
    texts += make_texts(JOYFUL, ["#sodelighted #sarcasm", "#sothrilled"])
    assert list(learn(texts, "--from-scratch")[0]) == ["#sothrilled"]


def test_exclusions_bar_new_and_inherited_hashtags(learn, texts, make_texts, table, out):
    texts += make_texts(JOYFUL, ["#sodelighted", "#reallyoverjoyed"])
    rows, _ = learn(texts, "--exclude", table("hashtag", "*Delighted", "#fuming"))
    assert "#reallyoverjoyed" in rows
    assert not {"#sodelighted", "#fuming"} & Analyzer.from_disk(out).model.hashtags.keys()


def test_the_ontology_stands_in_for_absent_seeds(learn, make_texts):
    posts = make_texts(FEARFUL, ["#stormfear"]) + make_texts("report memo agenda", ["#news"], 200)
    assert emotions(learn(posts, "--from-scratch")[0]) == {"#stormfear": "fear"}


@pytest.mark.parametrize("topic", ["#averlylanterns", "#sewage"])
def test_the_sample_extends_the_bundled_lists(learn, out, topic):
    rows, summary = learn(SAMPLE, fast=False)
    assert emotions(rows).items() >= {("#lanternjoy", "happiness"), ("#stormfear", "fear")}
    assert not {"#portaverly", "#averlystorm", topic} & rows.keys()
    assert "little to learn" in summary
    assert Analyzer.from_disk(out).model.hashtags.keys() >= bundled_lists().keys()


def test_own_classes_can_replace_the_labels(learn, texts, table, out):
    seeds = table("hashtag,class", "scared,night", "happy,leisure", "news,work")
    rows, summary = learn(texts, "--seeds", seeds, "--replace-classes")
    assert "classes with night, leisure and work. It no longer finds " in summary
    assert emotions(rows).items() >= {("#zorblat", "night"), ("#quibby", "leisure")}
    assert "its posts and its spelling." in summary
    analyzer = Analyzer.from_disk(out)
    assert analyzer.labels == ("night", "leisure", "work")
    assert analyzer("so angry #zorblat").emotions == ["night"]


@pytest.mark.parametrize("options", [(), PAPER])
def test_a_new_class_joins_the_nine(learn, texts, make_texts, table, out, options):
    texts += make_texts("together march united vigil", ["#solidarity"], 200)
    texts += make_texts("together march united vigil", ["#standasone"], 15)
    seeds = table("hashtag,class", "solidarity,solidarity")
    rows, summary = learn(texts, "--seeds", seeds, *options)
    assert emotions(rows)["#standasone"] == "solidarity"
    assert "Added solidarity to the model's classes. It still finds " in summary
    analyzer = Analyzer.from_disk(out)
    assert analyzer.labels == (*Model.bundled(["ontology"]).labels, "solidarity")
    assert set(analyzer("I am so angry #standasone").emotions) >= {"anger", "solidarity"}


def test_a_class_of_ones_own_lists_no_long_number(learn, texts, make_texts, table):
    texts += make_texts("together march united vigil", ["#vigil", "#vigil24", "#call5550142"])
    rows, _ = learn(texts, "--seeds", table("hashtag,class", "vigil,solidarity"))
    assert "#vigil24" in rows and "#call5550142" not in rows


def test_another_language_uses_the_posts_alone(learn, texts, table, out):
    posts = [{"text": text, "lang": "de"} for text in texts]
    seeds = table("hashtag,emotion", "#scared,fear", "#happy,joy")
    rows, summary = learn(posts, "--lang", "de", "--seeds", seeds)
    assert emotions(rows).items() >= {("#zorblat", "fear"), ("#quibby", "happiness")}
    assert "by its posts." in summary
    analyzer = Analyzer.from_disk(out)
    assert (analyzer.lang, analyzer("delighted #zorblat").emotions) == ("de", ["fear"])
