import json
import random
from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

from spacy_emotive import Analyzer, EmotiveError
from spacy_emotive.cli import app
from spacy_emotive.measures.counts import score_labels
from spacy_emotive.training.labelled import Labelled
from spacy_emotive.training.train import train

SAMPLE = Path(__file__).parents[2] / "assets" / "sample_labelled.jsonl"
TOPICS = {"billing": ["invoice", "refund", "zorkpay"], "delivery": ["courier", "parcel", "van"]}
FILLER = ["the", "my", "today", "about", "question", "again", "order", "please"]


def tickets(count, seed=0):
    chance = random.Random(seed)
    gold = [set(chance.sample(sorted(TOPICS), chance.choice([0, 1, 1, 2]))) for _ in range(count)]
    words = [chance.sample(FILLER, 4) + [chance.choice(TOPICS[x]) for x in sorted(g)] for g in gold]
    return Labelled([" ".join(chance.sample(w, len(w))) for w in words], gold)


def save(path, labelled):
    rows = ({"text": t, "labels": sorted(g)} for t, g in zip(*labelled, strict=True))
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return str(path)


def run(*arguments):
    return CliRunner().invoke(app, ["train", *map(str, arguments)], catch_exceptions=False)


def test_own_labels_are_learned_and_every_interface_opens_them(tmp_path):
    dev = save(tmp_path / "dev.jsonl", tickets(60, seed=1))
    result = run(save(tmp_path / "train.jsonl", tickets(200)), "--dev", dev, "-o", tmp_path / "out")
    assert "the 60 dev posts" in result.stdout

    analyzer, nlp = Analyzer.from_disk(tmp_path / "out"), spacy.load(tmp_path / "out")
    assert analyzer.labels == ("billing", "delivery")
    held_out = tickets(50, seed=2)
    found = analyzer.table(held_out.texts)["emotions"]
    assert score_labels(held_out.gold, found, analyzer.labels).macro.f > 0.9
    text = "so angry about the zorkpay order"
    assert nlp(text)._.emotion_scores == analyzer(text).scores
    assert (analyzer(text).emotions, analyzer(text).cues) == (["billing"], [])


def sample_halves(spell=lambda row: row["text"]):
    rows = [json.loads(line) for line in SAMPLE.read_text(encoding="utf-8").splitlines()]
    return [
        Labelled(list(map(spell, half)), [set(row["labels"]) for row in half])
        for half in (rows[::2], rows[1::2])
    ]


def in_slang(row):
    """The text with an invented word for each cue, as from a community that no model has met."""
    text = row["text"]
    for cue in sorted(row["cues"], key=lambda cue: -cue["start"]):
        text = f"{text[: cue['start']]}zq{cue['emotions'][0][::-1]}{text[cue['end'] :]}"
    return text


def macro_f(analyzer, posts):
    return score_labels(
        posts.gold, analyzer.table(posts.texts)["emotions"], analyzer.labels
    ).macro.f


@pytest.mark.parametrize(
    ("halves", "gain"), [(sample_halves(), 0.02), (sample_halves(in_slang), 0.4)]
)
def test_training_raises_f_on_posts_that_it_has_not_seen(bundled, halves, gain):
    posts, unseen = halves
    trained = Analyzer.from_model(train(bundled.model, posts).model)
    assert macro_f(trained, unseen) > macro_f(bundled, unseen) + gain


def test_the_printed_scores_are_those_of_the_model_that_is_returned(bundled):
    posts, dev = sample_halves()
    trained = train(bundled.model, posts, dev)
    table = Analyzer.from_model(trained.model).table(dev.texts)
    for label, counts in trained.after.by_label.items():
        assert sum(table[f"is_{label}"]) == pytest.approx(counts.found, abs=1)
    assert trained.before.macro.f == pytest.approx(macro_f(bundled, dev))
    assert trained.after.macro.f > trained.before.macro.f


def test_a_few_posts_add_to_what_the_bundled_model_knows(bundled):
    posts = Labelled(
        [f"{word} zorkled" for word in FILLER] + [f"{word} parcel" for word in FILLER],
        [{"joy"}] * len(FILLER) + [set()] * len(FILLER),
    )
    analyzer = Analyzer.from_model(train(bundled.model, posts).model)
    assert analyzer.labels == ("happiness",)
    found = analyzer.table(["zorkled", "absolutely delighted", "not delighted", "the parcel"])
    assert found["is_happiness"] == [True, True, False, False]


def test_labels_that_the_user_tells_apart_are_not_merged(bundled):
    names = {"billing": "joy", "delivery": "excitement"}
    texts, gold = tickets(60)
    posts = Labelled(texts, [{names[label] for label in labels} for labels in gold])
    assert train(bundled.model, posts).model.labels == ("excitement", "joy")


def test_a_trained_model_can_be_trained_again(bundled):
    first = train(bundled.model, tickets(80)).model
    second = train(first, tickets(40, seed=3))
    assert second.before.macro.f > 0.9
    assert Analyzer.from_model(second.model)("my parcel").emotions == ["delivery"]


@pytest.mark.parametrize(
    ("gold", "cause"),
    [
        ([set()] * 20, "no labels to learn"),
        ([{"anger"}] * 9 + [{"angr"}] + [set()] * 10, r"angr \(1 post\) \(did you mean 'anger'"),
        ([{"anger"}] * 20, "Nearly every post has the label anger"),
    ],
)
def test_labels_that_cannot_be_learned_are_named(bundled, gold, cause):
    with pytest.raises(EmotiveError, match=cause):
        train(bundled.model, Labelled(tickets(20).texts, gold))


def test_a_dev_label_that_training_lacks_is_named(bundled):
    with pytest.raises(EmotiveError, match="training lacks: returns"):
        train(bundled.model, tickets(60), Labelled(["hello"], [{"returns"}]))


def test_a_file_without_a_label_column_lists_its_columns(tmp_path, write):
    with pytest.raises(EmotiveError, match="verdict.*--label-column"):
        run(write("posts.csv", "text,verdict\nhello,good\n"), "-o", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_posts_whose_label_is_missing_are_left_out_and_counted(tmp_path):
    posts = save(tmp_path / "train.jsonl", tickets(60))
    with open(posts, "a") as file:
        file.write('{"text": "refund", "labels": null}\n{"text": "parcel", "labels": "NA"}\n')
    result = run(posts, "-o", tmp_path / "out")
    assert "Trained on 60 posts" in result.output
    assert "2 posts whose label is missing" in result.output


def test_our_own_predictions_are_not_learned_from(tmp_path, write):
    posts, tagged = write("posts.txt", "so happy\nso sad\n"), str(tmp_path / "tagged.csv")
    CliRunner().invoke(app, ["tag", posts, "-o", tagged], catch_exceptions=False)
    with pytest.raises(EmotiveError, match="no label column"):
        run(tagged, "-o", tmp_path / "out")


def test_a_folder_of_other_files_is_never_replaced(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "thesis.docx").write_text("years of work")
    with pytest.raises(EmotiveError, match="thesis.docx"):
        run(SAMPLE, "-o", tmp_path / "out")
    assert (tmp_path / "out" / "thesis.docx").read_text() == "years of work"
