import random

import pytest
import spacy

from spacy_emotive.bootstrap.checkpoint import Checkpoint
from spacy_emotive.bootstrap.tuning import Example, best_size, cut_lists
from spacy_emotive.errors import EmotiveError
from spacy_emotive.hashtags.lists import Listed

PAPER = ("--method", "paper", "--random-posts", 150)
SLOW_DEFAULT = ("--from-scratch", "--per-round", 1)
SLOW_PAPER = (*PAPER, "--per-round", 1)


@pytest.fixture
def many(texts, make_texts):
    hashtags = ["#soterrified", "#frightened", "#terrified", "#soafraid"]
    return texts + make_texts("dark noise alley creak terrified", hashtags, 20)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def interrupt(learn, monkeypatch, *arguments):
    save = Checkpoint.save

    def save_and_stop(self, progress):
        save(self, progress)
        if progress.round == 2:
            raise InterruptedError

    with monkeypatch.context() as patch, pytest.raises(InterruptedError):
        patch.setattr(Checkpoint, "save", save_and_stop)
        learn(*arguments)


def test_the_output_loads_and_so_does_an_edited_list(learn, texts, out, tmp_path):
    learn(texts, *PAPER)
    assert "fear" in spacy.load(out)("what a night #Zorblat")._.emotions
    edited = tmp_path / "edited.csv"
    edited.write_bytes((out / "hashtags.csv").read_bytes().replace(b"blat,fear", b"blat,anger"))
    nlp = spacy.blank("en")
    nlp.add_pipe("emotive_hashtags", config={"hashtag_list": str(edited)})
    assert nlp("what a night #Zorblat")._.emotions == ["anger"]


@pytest.mark.parametrize("options", [SLOW_DEFAULT, SLOW_PAPER])
def test_a_resumed_run_gives_the_same_lists(learn, many, out, monkeypatch, options):
    expected, _ = learn(many, *options)
    earlier = contents(out)
    interrupt(learn, monkeypatch, many, *options)
    assert contents(out) == earlier
    rows, summary = learn(many, *options)
    assert "Resumed after round 2." in summary
    assert list(rows.items()) == list(expected.items())
    assert not list(out.parent.glob("*.npz"))


def test_other_posts_or_settings_do_not_resume(learn, many, monkeypatch):
    for posts, options in [(many[1:], []), (many, ["--cost", 2])]:
        interrupt(learn, monkeypatch, many, *SLOW_PAPER)
        assert "Resumed" not in learn(posts, *SLOW_PAPER, *options)[1]


def test_a_damaged_checkpoint_is_passed_over(learn, texts, out):
    out.with_name("out.checkpoint.npz").write_bytes(b"PK\x03\x04 cut short")
    assert "#zorblat" in learn(texts, *PAPER)[0]


def test_tuning_cuts_a_list_where_it_goes_wrong(learn, many, write_posts):
    rows, _ = learn(many, *PAPER)
    fear = [hashtag for hashtag, row in rows.items() if row["emotion"] == "fear"]
    labelled = [{"text": tag, "labels": ["Scared"] if tag in fear[:2] else []} for tag in fear]
    file = write_posts(labelled, "tune.jsonl")
    rows, summary = learn(many, *PAPER, "--tune", file, "--tune-step", 2)
    assert rows.keys() == {*fear[:2], "#quibby"}
    assert "labelled posts: fear 2." in summary


@pytest.mark.parametrize("seed", range(10))
def test_no_size_beats_the_tuned_one(seed):
    rng = random.Random(seed)
    lists = {f"#t{n}": Listed("fear", round=n) for n in range(24)}
    examples = [
        Example(set(rng.sample([*lists, "#other"], 2)), {rng.choice(["fear", "", ""])})
        for _ in range(40)
    ]

    def f_measure(size):
        kept = cut_lists(lists, {"fear": size})
        pairs = [(bool(tags & kept.keys()), "fear" in labels) for tags, labels in examples]
        return 2 * sum(map(all, pairs)) / sum(map(sum, pairs))

    best = best_size(lists, "fear", examples, 5)
    assert f_measure(best) == max(map(f_measure, [0, 5, 10, 15, 20, 23]))


@pytest.mark.parametrize("method", ["default", "paper"])
@pytest.mark.parametrize(
    ("posts", "message"),
    [
        (["no hashtag here"] * 30, "no usable post has a hashtag.*\n.*30 without a hashtag"),
        (["RT @a: #happy"] * 30, "no usable post has a hashtag.*\n.*30 reposted"),
        ([f"memo {n} #news" for n in range(30)], "every class has too few posts"),
        ([f"memo {n} #happy" for n in range(30)], "no unlisted hashtag"),
    ],
)
def test_nothing_to_learn_keeps_the_earlier_output(learn, texts, out, method, posts, message):
    learn(texts, *PAPER)
    earlier = contents(out)
    with pytest.raises(EmotiveError, match=message):
        learn(posts, "--method", method)
    assert contents(out) == earlier


def test_a_thin_class_is_named_and_the_others_learned(learn, texts):
    rows, summary = learn([*texts, "late again #angry"], *PAPER)
    assert "Too few posts to learn affection (0), anger (1) and sadness (0)" in summary
    assert "#zorblat" in rows


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["hashtag,emotion", "#mad,anger", "MAD,fear"], "line 3.*both anger and fear"),
        (["hashtag,emotion", "#two words,anger"], "line 2.*not one hashtag"),
        (["hashtag,emotion", "#mad,angerr"], "did you mean 'anger'"),
        (["hashtag", "#mad"], "emotion"),
        (["hashtag,emotion"], "seeds.csv"),
    ],
)
def test_faults_in_seeds(learn, texts, table, out, lines, message):
    with pytest.raises(EmotiveError, match=message):
        learn(texts, "--seeds", table(*lines))
    assert not out.exists()


def test_faults_in_other_options(learn, texts, table, write_posts):
    with pytest.raises(EmotiveError, match="seeds are English"):
        learn(texts, "--lang", "de")
    with pytest.raises(EmotiveError, match="no language code"):
        learn(texts, "--lang", "zorbish", "--seeds", table("hashtag,emotion", "#wut,anger"))
    with pytest.raises(EmotiveError, match="needs --seeds"):
        learn(texts, "--replace-classes")
    with pytest.raises(EmotiveError, match="Cannot tune"):
        learn(texts, "--tune", write_posts([{"text": "hi", "labels": ["joy"]}], "tune.jsonl"))


def test_a_folder_with_other_files_is_not_replaced(learn, texts, out):
    learn(texts, *PAPER)
    (out / "notes.txt").write_text("mine")
    with pytest.raises(EmotiveError, match="holds notes.txt"):
        learn(texts, *PAPER)
    assert (out / "notes.txt").exists()


def test_a_list_edited_in_place_is_not_replaced(learn, texts, out):
    learn(texts, *PAPER)
    with (out / "hashtags.csv").open("a") as file:
        file.write("#mine,anger,,,\n")
    with pytest.raises(EmotiveError, match="has been edited"):
        learn(texts, *PAPER)


def test_a_pipeline_that_the_user_saved_is_not_replaced(learn, texts, out):
    learn(texts, *PAPER)
    nlp = spacy.load(out)
    nlp.get_pipe("emotive").add_term("mardy", "anger")
    nlp.to_disk(out)
    earlier = contents(out)
    with pytest.raises(EmotiveError, match="Cannot replace"):
        learn(texts, *PAPER)
    assert contents(out) == earlier
