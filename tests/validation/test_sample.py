from pathlib import Path

import pytest
from scipy.stats import kruskal

from spacy_emotive.errors import EmotiveError
from spacy_emotive.validation.guide import coding_guide
from spacy_emotive.validation.keys import Key
from spacy_emotive.validation.sheets import MAX_SHOWN_CHARACTERS


def test_the_seed_decides_the_sheet_and_the_order_of_the_file_does_not(study):
    rows = study.sample("--seed", 3)
    assert len(rows) == 120 and {labels for *_, labels in rows} == {""}
    backwards = study.save_posts("backwards.jsonl", reversed(study.truth))
    assert study.sample("--seed", 3, posts=backwards) == rows
    assert sorted(study.sample("--seed", 4)) != sorted(rows)


def test_neither_order_nor_keys_show_the_strata(study):
    keys = [key for key, *_ in study.sample(size=200)]
    for ordered in (keys, sorted(keys), sorted(keys, key=lambda key: key[15:])):
        strata = [Key.parse(key).stratum for key in ordered]
        places = ([n for n, x in enumerate(strata) if x == stratum] for stratum in set(strata))
        assert kruskal(*places).pvalue > 0.001
    assert len({key[15:29] for key in keys}) == len(keys)


def test_a_key_survives_any_case_and_no_slip():
    key = Key(2**64 - 1, 101, 4_000_000_000, 4_000_000_001)
    spelt = key.spelt()
    assert spelt.isalnum() and Key.parse(spelt) == Key.parse(spelt.upper()) == key
    slips = [spelt[:n] + "ab"[spelt[n] == "a"] + spelt[n + 1 :] for n in range(len(spelt))]
    assert {Key.parse(cell) for cell in [*slips, spelt[:-1], "", "1.2E+15", "é"]} == {None}


def test_no_post_runs_as_a_formula_or_overflows_its_cell(study):
    texts = [text for _, text, _ in study.sample(size=1000)]
    assert len(texts) == len(study.truth)
    assert {"'=1+1", "'@sam the list", "''=x"} <= set(texts)
    long = study.save_posts("long.jsonl", ["so sad " * 9000])
    assert len(study.sample(posts=long)[0][1]) == MAX_SHOWN_CHARACTERS + 1


def test_it_draws_from_the_posts_that_count(study, write):
    copy = "The council has voted to close the old bridge over the river until next spring"
    posts = write(
        "posts.csv",
        f"text,lang,date\n{copy},en,2024-03-01\nRT @a: {copy},en,2024-03-02\n"
        "Hola a todos,es,2024-03-02\n,en,2024-03-02\nso sad,en,2024-03-03\n",
    )

    def texts(*options):
        return {text for _, text, _ in study.sample(*options, posts=posts)}

    assert texts() == {copy, "so sad"}
    assert texts("--until", "2024-03-03", "--all-languages") == {copy, "Hola a todos"}
    assert len(texts("--keep-duplicates")) == 3


def test_the_same_text_twice_has_two_keys(study):
    posts = study.save_posts("same.jsonl", ["so sad"] * 3 + ["a table"])
    rows = study.sample("--keep-duplicates", posts=posts)
    assert len({key for key, *_ in rows}) == 4
    sheet = study.save([key, text, "sad" if "sad" in text else "none"] for key, text, _ in rows)
    shares = study.validate(sheet, options=["--keep-duplicates"], posts=posts)["shares"]
    assert shares["sadness"]["corrected"] == pytest.approx(0.75)


def test_a_second_sheet_adds_to_the_first(study, rows):
    more = study.filled(study.sample("--besides", study.save(rows), name="more.csv"))
    one, both = study.validate("ann.csv"), study.validate("ann.csv", study.save(more, "bob.csv"))
    assert (both["coded"], both["coded_twice"]) == (240, 0)
    widths = [x["shares"]["fear"]["high"] - x["shares"]["fear"]["low"] for x in (one, both)]
    assert widths[1] < 0.8 * widths[0]
    with pytest.raises(EmotiveError, match="another model"):
        study.sample("--besides", "ann.csv", "--threshold", 0, name="other.csv")


@pytest.mark.parametrize("header", [None, ["key", "post", "my codes"]])
def test_coding_is_never_overwritten(study, rows, header):
    before = Path(study.save(rows[:1], "sheet.csv", header)).read_bytes()
    with pytest.raises(EmotiveError, match="may hold someone's coding"):
        study.sample()
    assert Path("sheet.csv").read_bytes() == before


def test_a_sheet_is_csv(study):
    with pytest.raises(EmotiveError, match=r"must end in \.csv"):
        study.sample(name="sheet.xlsx")


def test_the_guide_is_one_page_and_keeps_a_studys_edits(study, fast):
    study.sample()
    guide = Path("sheet-guide.txt")
    page = guide.read_text(encoding="utf-8")
    assert all(f"\n{label} " in page for label in fast.labels) and len(page.splitlines()) < 50
    guide.write_text("ours")
    study.sample()
    assert guide.read_text() == "ours"
    own = coding_guide(["boredom"], own_only=True)
    assert "boredom  (To be defined" in own and "anyone else" in page and "anyone else" not in own
