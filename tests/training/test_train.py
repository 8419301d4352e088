import json
import random
import re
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
    rows = (
        {"text": t, "labels": sorted(g)} for t, g in zip(labelled.texts, labelled.gold, strict=True)
    )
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
    assert (analyzer(text).emotion, analyzer(text).cues) == ("billing", [])


@pytest.mark.xfail(strict=True, reason="the context model's features give 'delivery' too")
def test_a_text_unlike_the_training_posts_gets_its_own_topic_alone(tmp_path):
    dev = save(tmp_path / "dev.jsonl", tickets(60, seed=1))
    run(save(tmp_path / "train.jsonl", tickets(200)), "--dev", dev, "-o", tmp_path / "out")
    analyzer = Analyzer.from_disk(tmp_path / "out")
    assert analyzer("so angry about the zorkpay order").emotions == ["billing"]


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
    found = [analysis.emotions for analysis in analyzer.pipe(posts.texts)]
    return score_labels(posts.gold, found, analyzer.labels).macro.f


def with_habit(posts):
    """As from coders who, like those of some public sets, call every angry post disgusted too."""
    return posts._replace(gold=[x | {"disgust"} if "anger" in x else x for x in posts.gold])


def test_training_raises_f_on_posts_that_it_has_not_seen(either_model):
    posts, unseen = map(with_habit, sample_halves())
    trained = Analyzer.from_model(train(either_model.model, posts).model)
    assert trained.model.reads_context == either_model.model.reads_context
    assert macro_f(trained, unseen) > macro_f(either_model, unseen) + 0.02


def test_the_fast_model_learns_words_that_no_model_has_met(fast):
    posts, unseen = sample_halves(in_slang)
    trained = Analyzer.from_model(train(fast.model, posts).model)
    assert macro_f(trained, unseen) > macro_f(fast, unseen) + 0.4


@pytest.mark.parametrize("settings", [{}, {"fast": True}, {"own_only": True}], ids=str)
def test_the_printed_scores_are_those_of_the_model_that_is_returned(settings):
    base = Analyzer(**settings)
    posts, dev = map(with_habit, sample_halves())
    dev.texts.extend(["https://t.co/abc", " ".join(dev.texts[:20])])
    dev.gold.extend([set(), set().union(*dev.gold[:20])])
    trained = train(base.model, posts, dev)
    table = Analyzer.from_model(trained.model).table(dev.texts, all_languages=True)
    for label, outcome in trained.after.by_label.items():
        assert sum(table[f"is_{label}"]) == pytest.approx(outcome.share * len(dev.texts), abs=1)
    assert trained.before.macro_f == pytest.approx(macro_f(base, dev))
    assert trained.after.macro_f > trained.before.macro_f


def test_evidence_and_targets_outlive_training_and_a_new_label_has_them_too(bundled):
    posts, _ = sample_halves()
    posts = posts._replace(gold=[x | {"alarm"} if "fear" in x else x for x in posts.gold])
    text = "My sister is terrified of spiders"
    feelings = Analyzer.from_model(train(bundled.model, posts).model)(text).feelings
    by_emotion = {feeling.emotion: feeling for feeling in feelings}
    (original,) = bundled(text).feelings
    assert by_emotion["fear"]._replace(score=0) == original._replace(score=0)
    assert by_emotion["alarm"].evidence and by_emotion["alarm"].own is not None


def test_one_example_of_a_known_label_leaves_it_much_as_it_was(either_model):
    posts, unseen = sample_halves()
    afraid = [n for n, gold in enumerate(posts.gold) if "fear" in gold]
    kept = [n for n in range(len(posts.texts)) if n not in afraid[1:]]
    posts = Labelled([posts.texts[n] for n in kept], [posts.gold[n] for n in kept])
    trained = Analyzer.from_model(train(either_model.model, posts).model)
    before, after = (sum(x.table(unseen.texts)["is_fear"]) for x in (either_model, trained))
    assert after == pytest.approx(before, rel=0.34)


def test_topics_that_turn_on_names_get_the_fast_model_unless_told_otherwise(tmp_path):
    makers = {"phones": "Zorkia", "cars": "Blorvo"}
    texts = tickets(80).texts
    topics = [sorted(makers)[number % 2] for number in range(len(texts))]
    texts = [f"{text} {makers[topic]}" for text, topic in zip(texts, topics, strict=True)]
    posts = save(tmp_path / "train.jsonl", Labelled(texts, [{topic} for topic in topics]))
    assert "The fast model learned these labels better" in run(posts, "-o", tmp_path / "a").output
    assert Analyzer.from_disk(tmp_path / "a")("my Blorvo").emotions == ["cars"]
    assert "fast model" not in run(posts, "-o", tmp_path / "b", "--context").output
    assert Analyzer.from_disk(tmp_path / "b").model.reads_context


def test_shares_and_neutral_posts_are_printed_before_and_after(tmp_path):
    output = run(SAMPLE, "--fast", "-o", tmp_path / "out").output
    assert "true share  share before  share after" in output
    assert re.search(r"^anger +30 +10\.0% +[\d.]+% +[\d.]+% ", output, re.MULTILINE)
    assert re.search(r"Neutral posts given a label: [\d.]+% before, [\d.]+% after", output)
    assert not Analyzer.from_disk(tmp_path / "out").model.reads_context


def test_a_few_posts_add_to_what_the_fast_model_knows(fast):
    posts = Labelled(
        [f"{word} zorkled" for word in FILLER] + [f"{word} parcel" for word in FILLER],
        [{"joy"}] * len(FILLER) + [set()] * len(FILLER),
    )
    analyzer = Analyzer.from_model(train(fast.model, posts).model)
    assert analyzer.labels == ("happiness",)
    found = analyzer.table(["zorkled", "absolutely delighted", "not delighted", "the parcel"])
    assert found["is_happiness"] == [True, True, False, False]


def test_labels_that_the_user_tells_apart_are_not_merged(bundled):
    names = {"billing": "joy", "delivery": "excitement"}
    texts, gold, *_ = tickets(60)
    posts = Labelled(texts, [{names[label] for label in labels} for labels in gold])
    assert train(bundled.model, posts).model.labels == ("excitement", "joy")


def test_a_trained_model_can_be_trained_again(fast):
    first = train(fast.model, tickets(80)).model
    second = train(first, tickets(40, seed=3))
    assert second.before.macro_f > 0.9
    assert Analyzer.from_model(second.model)("my parcel").emotions == ["delivery"]


def test_a_trained_context_model_can_be_trained_again(bundled):
    names = {"anger": "my rage", "fear": "my dread", "sadness": "my gloom"}
    halves = [
        half._replace(gold=[{names[x] for x in gold if x in names} for gold in half.gold])
        for half in sample_halves()
    ]
    first = train(bundled.model, halves[0], keep_context=True).model
    second = train(first, halves[1])
    assert second.model.reads_context
    assert min(second.before.macro_f, second.after.macro_f) > 0.7
    assert Analyzer.from_model(second.model)("I am so furious").emotions == ["my rage"]


@pytest.mark.parametrize("choice", [[], ["--fast"]], ids=str)
def test_a_term_of_the_users_gives_its_emotion_after_training(tmp_path, write, choice):
    terms = write("terms.csv", "term,emotion\nzorped,anger\n")
    run(SAMPLE, "--ontology", terms, *choice, "-o", tmp_path / "out")
    assert "anger" in Analyzer.from_disk(tmp_path / "out")("zorped").emotions


def test_a_replaced_ontology_and_a_pipeline_of_format_1_are_bases_too(write):
    whole = write("de.csv", "term,emotion,kind\nde,,language\ntraurig,sadness,\n")
    old = Analyzer.from_disk(Path(__file__).parents[1] / "fixtures" / "pipeline_v1")
    held_out = tickets(50, seed=2)
    for base in (Analyzer(ontology=whole), old):
        model = train(base.model, tickets(120)).model
        assert (model.lexicon, model.threshold) == (base.model.lexicon, base.model.threshold)
        assert macro_f(Analyzer.from_model(model), held_out) > 0.9


@pytest.mark.parametrize("choice", ["--context", "--fast"])
def test_no_number_address_or_handle_is_saved(tmp_path, choice):
    private = [
        "5550199123",
        "(415) 555-0142",
        "06 98 76 54 32",
        "4111 1111 1111 1234",
        "４９２９５５５１２３",
        "zelda.quist@exämple.org",
        "https://example.org/zq",
        "@zq-fnord",
        "@zq.gnarf",
        "u/blorfington",
        "zq_smeep",
        "4821 Old Wallabyx Way",
        "Zorpstraße 12",
    ]
    texts, gold, *_ = tickets(80)
    texts = [f"{text} {private[number % len(private)]}" for number, text in enumerate(texts)]
    run(save(tmp_path / "train.jsonl", Labelled(texts, gold)), choice, "-o", tmp_path / "out")
    old = Analyzer(fast=choice == "--fast").model.classifier
    new = Analyzer.from_disk(tmp_path / "out").model.classifier
    added = set(new.words) - set(old.words)
    assert added <= {*FILLER, *TOPICS["billing"], *TOPICS["delivery"]}
    if choice == "--fast":
        assert "zorkpay" in added
        words = ["", "", *new.words]
        assert not any(words[row][:1].isdigit() for row in new.pairs[len(old.pairs) :].flat)
    assert b"Wallabyx" not in (tmp_path / "out" / "vocab" / "strings.json").read_bytes()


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


def test_having_no_usable_post_is_named(bundled):
    with pytest.raises(EmotiveError, match="no post has both a text and labels"):
        train(bundled.model, Labelled([], []))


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


def test_only_an_untouched_output_is_replaced(tmp_path):
    posts = save(tmp_path / "train.jsonl", tickets(40))
    output, copy = tmp_path / "out", tmp_path / "copy"
    for _ in range(2):
        assert run(posts, "--fast", "-o", output).exit_code == 0
    nlp = spacy.load(output)
    nlp.to_disk(copy)
    nlp.get_pipe("emotive").add_term("blik", "billing")
    nlp.to_disk(output)
    for folder in (output, copy):
        with pytest.raises(EmotiveError, match="not as train wrote it"):
            run(posts, "--fast", "-o", folder)
    assert [cue.emotion for cue in Analyzer.from_disk(output)("blik").cues] == ["billing"]
