from dataclasses import replace
from pathlib import Path

import pytest

from spacy_emotive import Analyzer, __version__
from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import PostReader, ReadOptions
from spacy_emotive.validation import draw_sample, validate

FEAR = 70 / 409


def test_the_share_of_what_the_model_misses_is_corrected(study, rows):
    figures = study.validate(study.save(rows))
    fear = figures["shares"]["fear"]
    assert fear["raw"] < 0.05 < fear["low"] < FEAR < fear["high"] < 0.3
    assert figures["accuracy"]["fear"]["recall"]["high"] < 0.4
    assert figures["accuracy"]["anger"]["f"]["value"] > 0.9
    assert figures["agreement"]["anger"]["kappa"] > 0.9
    assert figures["agreement"]["anger"]["alpha"] is None
    missed = [post for post in figures["differences"] if "meeting" in post["text"]]
    assert len(missed) == sum("meeting" in text for _, text, _ in rows)
    assert missed[0]["coders"] == {"ann.csv": ["fear"]} and "fear" not in missed[0]["model"]
    for part in (__version__, "fast model", "threshold 0.5", "409 posts", "prediction-powered"):
        assert part in figures["methods"]
    assert f"fear {fear['corrected']:.1%} ({fear['low']:.1%} to" in figures["methods"]
    assert f"About {figures['more_to_halve']} more coded posts" in figures["output"]
    assert "No coder used affection" in figures["output"]


def test_coding_all_gives_the_coders_shares(study):
    figures = study.validate(study.save(study.filled(study.sample(size=409))))
    fear = figures["shares"]["fear"]
    assert [fear["low"], fear["corrected"], fear["high"]] == pytest.approx([FEAR] * 3)
    assert figures["more_to_halve"] == 0


def test_two_coders_are_compared_and_averaged(study, rows):
    Path("bob").mkdir()
    others = [[key, text, "none" if "meeting" in text else x] for key, text, x in rows]
    sheets = study.save(rows), study.save(others, "bob/ann.csv")
    both = study.validate(*sheets)
    each = [study.validate(sheet)["shares"]["fear"]["corrected"] for sheet in sheets]
    assert both["shares"]["fear"]["corrected"] == pytest.approx(sum(each) / 2)
    assert both["agreement"]["anger"]["alpha"] == 1 and both["agreement"]["fear"]["alpha"] < 0.4
    assert [coder["name"] for coder in both["coders"]] == ["ann.csv (1)", "ann.csv (2)"]
    assert both["coded_twice"] == 120 and "Krippendorff's alpha" in both["methods"]


def test_a_sheet_checks_another_model_than_the_one_that_drew_it(study, rows, write):
    terms = write("terms.csv", "term,emotion\nmeeting,fear\n")
    figures = study.validate(study.save(rows), options=["--ontology", terms])
    fear = figures["shares"]["fear"]
    assert fear["raw"] == pytest.approx(FEAR) and fear["low"] < FEAR < fear["high"]
    assert figures["accuracy"]["fear"]["recall"]["value"] == 1
    assert "terms from terms.csv" in figures["methods"]


def test_python_gives_what_the_command_does(study, rows, fast):
    reader = PostReader(study.posts, ReadOptions(times=True))
    drawn = draw_sample(reader, fast, size=120)
    assert [key.spelt() for key, _ in drawn.rows] == [key for key, *_ in rows]
    saved = study.validate(study.save(rows))
    del saved["output"]
    assert validate(reader, "ann.csv", fast).to_dict() == saved


def test_a_model_with_fewer_labels_leaves_the_others_out(study, rows, fast):
    model = replace(fast.model, labels=("anger", "fear"), classifier=None)
    reader = PostReader(study.posts, ReadOptions(times=True))
    found = validate(reader, study.save(rows), Analyzer.from_model(model))
    assert list(found.by_label) == ["anger", "fear"]
    assert found.notes == ["ann.csv: left out happiness, which this model does not report."]


def test_one_coded_post_says_next_to_nothing(study, rows):
    figures = study.validate(study.save(rows[:1]))
    assert all(share["high"] - share["low"] > 0.7 for share in figures["shares"].values())
    assert "No post was coded in strata" in figures["output"]


def test_a_post_sends_no_code_to_the_terminal(study):
    posts = study.save_posts("codes.jsonl", ["so happy \x1b]0;title\x07 \ud83d"])
    sheet = study.save([key, text, "fear"] for key, text, _ in study.sample(posts=posts))
    output = study.validate(sheet, posts=posts)["output"]
    assert r"so happy \x1b]0;" in output and "\x1b" not in output


def test_the_output_cannot_replace_a_sheet(study, rows):
    with pytest.raises(EmotiveError, match="would replace the input"):
        study.validate(study.save(rows), options=["-o", "ann.csv"])
