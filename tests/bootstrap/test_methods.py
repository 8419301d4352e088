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


def test_default_takes_expressions_and_leaves_topics_that_share_their_posts(
    learn, texts, make_texts
):
    texts += make_texts(FEARFUL, ["#soterrified", "#storm", "#notscared"])
    texts += make_texts(JOYFUL, ["#sodelighted", "#christmas", "#happyhour", "#nothappy"])
    rows, summary = learn(texts, "--from-scratch")
    assert emotions(rows) == {"#soterrified": "fear", "#sodelighted": "happiness"}
    assert "its posts, its spelling and the ontology." in summary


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


def test_the_sample_extends_the_bundled_lists(learn, out):
    rows, summary = learn(SAMPLE)
    assert emotions(rows).items() >= {("#lanternjoy", "happiness"), ("#stormfear", "fear")}
    assert not {"#portaverly", "#averlystorm", "#averlylanterns", "#sewage"} & rows.keys()
    assert "little to learn" in summary
    assert Analyzer.from_disk(out).model.hashtags.keys() >= bundled_lists().keys()


def test_own_classes_become_the_labels(learn, texts, table, out):
    rows, summary = learn(
        texts, "--seeds", table("hashtag,class", "scared,night", "happy,leisure", "news,work")
    )
    assert emotions(rows).items() >= {("#zorblat", "night"), ("#quibby", "leisure")}
    assert "its posts and its spelling." in summary
    analyzer = Analyzer.from_disk(out)
    assert analyzer.labels == ("night", "leisure", "work")
    assert analyzer("so angry #zorblat").emotions == ["night"]


def test_another_language_uses_the_posts_alone(learn, texts, table, out):
    posts = [{"text": text, "lang": "de"} for text in texts]
    seeds = table("hashtag,emotion", "#scared,fear", "#happy,joy")
    rows, summary = learn(posts, "--lang", "de", "--seeds", seeds)
    assert emotions(rows).items() >= {("#zorblat", "fear"), ("#quibby", "happiness")}
    assert "by its posts." in summary
    analyzer = Analyzer.from_disk(out)
    assert (analyzer.lang, analyzer("delighted #zorblat").emotions) == ("de", ["fear"])
