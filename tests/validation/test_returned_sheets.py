"""Sheets as coders return them."""

import re
from contextlib import chdir

import openpyxl
import pytest

from spacy_emotive.errors import EmotiveError

OTHER_NAMES = {"happiness": "Joy ", "anger": "ANGRY.", "fear": "scared; worried", "none": "Neutral"}


def as_workbook(study, rows):
    book = openpyxl.Workbook()
    for row in [["Coded by Ann"], [], ["Sample key", "Text", "Labels"], *rows]:
        book.active.append(row)
    book.save("ann.xlsx")
    return "ann.xlsx"


def with_texts(change):
    return lambda study, rows: study.save([key, change(text), x] for key, text, x in rows)


RETURNS = {
    "workbook": as_workbook,
    "semicolons": lambda study, rows: study.save(rows, encoding="cp1252", delimiter=";"),
    "unicode text": lambda study, rows: study.save(rows, encoding="utf-16", delimiter="\t"),
    "old Mac": lambda study, rows: study.save(rows, encoding="mac_roman", lineterminator="\r"),
    "sorted": lambda study, rows: study.save(sorted(rows, key=lambda row: row[::-1])),
    "garbled": with_texts(lambda text: text.encode().decode("cp1252", "replace")),
    "converted": with_texts(lambda text: re.sub(r"^'.*|^[\d/E-]+$", "#NAME?", text)),
    "no text": lambda study, rows: study.save(
        [r[::2] for r in rows], header=["sample_key", "label"]
    ),
    "other names": lambda study, rows: study.save([k, t, OTHER_NAMES[x]] for k, t, x in rows),
    "capitals": lambda study, rows: study.save([cell.upper() for cell in row] for row in rows),
    "more columns": lambda study, rows: study.save(
        ([n, x, "hard one", t, k] for n, (k, t, x) in enumerate(rows)),
        header=["", "labels", "notes", "text", "sample_key"],
    ),
    "stray rows": lambda study, rows: study.save([*rows, rows[0], ["", "", ""], ["", "done!", ""]]),
}


@pytest.fixture(scope="module")
def clean(study, tmp_path_factory):
    """A sheet large enough to hold the awkward posts, and its figures."""
    with chdir(tmp_path_factory.mktemp("clean")):
        rows = study.filled(study.sample(size=400))
        return rows, study.validate(study.save(rows))


@pytest.mark.parametrize("change", RETURNS.values(), ids=RETURNS)
def test_it_gives_the_clean_sheets_figures(study, clean, change):
    rows, figures = clean
    changed = study.validate(change(study, rows))
    assert (changed["shares"], changed["accuracy"]) == (figures["shares"], figures["accuracy"])


def test_half_filled_is_as_if_the_other_rows_were_deleted(study, rows):
    half = study.validate(study.save(rows[:60] + [[key, text, ""] for key, text, _ in rows[60:]]))
    assert half["coded"] == 60 and "left out 60 of 120 rows" in half["output"]
    assert half["shares"] == study.validate(study.save(rows[:60]))["shares"]


def test_empty_cells_for_no_emotion_are_refused(study, rows):
    with pytest.raises(EmotiveError, match="no row says none"):
        study.validate(study.save([key, text, x.replace("none", "")] for key, text, x in rows))


def test_skipping_one_kind_of_post_is_noticed(study, rows):
    sheet = study.save([key, text, x.replace("happiness", "")] for key, text, x in rows)
    assert "unlike the coded ones" in study.validate(sheet)["output"]


def test_a_second_coders_column_is_named(study, rows):
    header = ["sample_key", "text", "labels", "Bob"]
    sheet = study.save(([*row, "sad"] for row in rows), header=header)
    assert "the column 'Bob' are not read" in study.validate(sheet)["output"]


FAULTS = {
    "No row of ann.csv is coded": lambda rows: [[key, text, ""] for key, text, _ in rows],
    "'hope': line 2 and 1 more": lambda rows: [
        [key, text, "sad, hope"] for key, text, _ in rows[:2]
    ],
    "line 2: '1.2E.15' is not the key": lambda rows: [["1.2E+15", "a", "none"], *rows],
    "line 2: '' is not the key": lambda rows: [["", "a", "none"], *rows],
    "has no keys": lambda rows: [["", text, x] for _, text, x in rows],
    "lines 2 and 122 have the same key": lambda rows: [*rows, [*rows[0][:2], "shame"]],
    "sorted without the others": lambda rows: [
        [row[0], *other[1:]] for row, other in zip(rows, sorted(rows), strict=True)
    ],
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_is_named(study, rows, message):
    with pytest.raises(EmotiveError, match=message):
        study.validate(study.save(FAULTS[message](rows)))


def test_a_second_emotion_in_the_next_cell_is_not_lost(study, rows):
    rows[3].append("sad")
    with pytest.raises(EmotiveError, match="line 5: there are emotions in a column with no name"):
        study.validate(study.save(rows, header=["sample_key", "text", "labels", ""]))


def test_an_encoding_that_cannot_be_told_gets_advice_that_works(study, rows):
    sheet = study.save(([key, "“晴れ”、雨…", x] for key, _, x in rows), encoding="cp932")
    with pytest.raises(EmotiveError, match="save it as CSV UTF-8"):
        study.validate(sheet)


def test_a_sheet_of_other_posts_is_refused(study, rows):
    sheet = study.save(rows)
    with pytest.raises(EmotiveError, match="does not belong.*lack 120 of its 120"):
        study.validate(sheet, posts=study.save_posts("other.jsonl", ["so sad"]))
    with pytest.raises(EmotiveError, match="drawn from 409 posts, and 410 count here"):
        study.validate(sheet, posts=study.save_posts("more.jsonl", [*study.truth, "so sad"]))
    with pytest.raises(EmotiveError, match="does not belong.*the same --since"):
        study.validate(sheet, options=["--since", "2024-03-02"])


def test_sheets_that_do_not_add_up_are_refused(study, rows):
    other = study.save(study.filled(study.sample("--threshold", 0)), "bob.csv")
    with pytest.raises(EmotiveError, match="bob.csv, line .* another model"):
        study.validate(study.save(rows), other)
    with pytest.raises(EmotiveError, match="given twice"):
        study.validate("ann.csv", "./ann.csv")
