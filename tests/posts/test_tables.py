import bz2
import csv
import gzip
import io
import lzma
import random
import zipfile
from datetime import UTC, datetime

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import PostReader, read_table, write_table
from spacy_emotive.posts.tally import MAX_RECORD_CHARS

ROWS = [
    ["id", "text"],
    ["323641627149234177", 'A £5 café, "really";\nscared'],
    ["007", "it’s fine…"],
]
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
PROPERTY = settings(
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def as_csv(rows=ROWS, **dialect):
    stream = io.StringIO(newline="")
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


SAVED = {
    "clean.csv": as_csv(),
    "semicolons.csv": as_csv(delimiter=";"),
    "tabs.tsv": as_csv(delimiter="\t"),
    "quoted.CSV": as_csv(quoting=csv.QUOTE_ALL),
    "old-mac.csv": as_csv(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "bom.csv": as_csv().encode("utf-8-sig"),
    "unicode-text.txt": as_csv(delimiter="\t").encode("utf-16"),
    "big-endian.csv": ("\ufeff" + as_csv()).encode("utf-16-be"),
    "windows.csv": as_csv().encode("cp1252"),
    "title.csv": "My export, March\n\n" + as_csv(),
    "sep-line.csv": "sep=;\n" + as_csv(delimiter=";"),
    "empty-rows.csv": as_csv([ROWS[0], [], ROWS[1], ["", ""], ROWS[2], ["  "]]),
    "joined.csv": as_csv(ROWS[:2]) + as_csv(ROWS[::2]),
    "no-suffix": as_csv(),
    "posts.csv.gz": gzip.compress(as_csv().encode()),
    "posts.csv.bz2": bz2.compress(as_csv().encode()),
    "posts.csv.xz": lzma.compress(as_csv().encode()),
    "posts.zip": zipped({"posts.csv": as_csv(), "__MACOSX/._posts.csv": "x"}),
    "posts.xlsx": workbook(About=[["Notes"]], Posts=[["Title"], [], *ROWS]),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_as_people_save_it_reads_as_a_clean_one(read, name):
    posts, tally = read(name, SAVED[name])
    assert [post.fields for post in posts] == RECORDS
    assert [post.id for post in posts] == ["323641627149234177", "007"]
    assert tally.broken == 0


def test_zstandard(read):
    posts, _ = read("posts.csv.zst", pa.compress(as_csv().encode(), "zstd", asbytes=True))
    assert [post.fields for post in posts] == RECORDS


@PROPERTY
@given(
    texts=st.lists(st.text("ab ,;|\"'\r\né😀", max_size=12), min_size=1, max_size=6),
    separator=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_text_survives_a_table(read, texts, separator, encoding):
    rows = [["id", "text"], *enumerate(texts)]
    posts, _ = read("a.csv", as_csv(rows, delimiter=separator).encode(encoding))
    assert [post.text for post in posts] == texts


def test_windows_1252_that_starts_late_in_a_file(read):
    posts, _ = read("a.csv", ("text\r\n" + "plain\r\n" * 30_000 + "just £5\r\n").encode("cp1252"))
    assert (posts[-1].text, posts[-1].line) == ("just £5", 30_002)


def test_one_damaged_line_does_not_garble_the_others(read):
    posts, tally = read("a.csv", b"id,text\n1,bad \xe9 byte\n2,caf\xc3\xa9\n")
    assert [post.text for post in posts] == ["café"]
    assert "line 2" in tally.problems[0] and "--encoding" in tally.problems[0]


def test_a_named_encoding(read):
    russian = "text\nМне очень страшно\n".encode("cp1251")
    with pytest.raises(EmotiveError, match="--encoding"):
        read("a.csv", russian)
    assert read("a.csv", russian, encoding="cp1251")[0][0].text == "Мне очень страшно"
    with pytest.raises(EmotiveError, match="klingon"):
        read("a.csv", "text\nhi\n", encoding="klingon")


def test_a_stray_quote_costs_only_its_own_line(read):
    posts, tally = read("a.csv", 'id,text\n1,"never closed\n2,fine\n3,"also, fine"\n4,a,b\n')
    assert [(post.line, post.text) for post in posts] == [(3, "fine"), (4, "also, fine")]
    assert "line 2" in tally.problems[0] and "line 5" in tally.problems[1]


def test_tab_separated_text_without_quoting(read):
    texts = ['"Worry" he said', '"it opens here', 'and shuts here"', '"never shut']
    posts, _ = read("a.tsv", "id\ttext\n" + "".join(f"1\t{text}\n" for text in texts))
    assert [post.text for post in posts] == texts


def test_a_single_column_keeps_its_commas(read):
    posts, _ = read("a.csv", 'Tweet\nwell, well\n\n""\n"one, quoted"\n')
    assert [post.text for post in posts] == ["well, well", "", "one, quoted"]


def test_rows_without_text_and_repeated_names_are_kept(read):
    posts, tally = read("a.csv", "id,note,note,text\n1,a,b,\n2,,,\n")
    assert [post.text for post in posts] == ["", ""]
    assert posts[0].fields == {"id": "1", "note": "a", "note_3": "b", "text": ""}
    assert "no text in 2 records" in tally.messages()[0]


def test_an_ambiguous_text_column_lists_the_choices(read):
    with pytest.raises(EmotiveError, match="'Tweet', 'body'.*--text-column"):
        read("a.csv", "Tweet,body\na,b\n")
    assert read("a.csv", "Tweet,body\na,b\n", text_column="BODY")[0][0].text == "b"


def test_a_missing_text_column_lists_the_columns(read):
    with pytest.raises(EmotiveError, match="'n', 'kind', 'words'.*--text-column"):
        read("a.csv", "n,kind,words\n1,message,hello\n")


def test_plain_text_is_a_post_a_line(read):
    lines = ["[music] hey, text, me", "", "so\u2028sad"]
    assert [post.text for post in read("a.txt", "\n".join(lines) + "\n\n")[0]] == lines


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_a_line_past_the_limit_is_refused_alone(read, name):
    posts, tally = read(name, f"text\nbefore\n{'x' * (MAX_RECORD_CHARS + 1)}\nafter\n")
    assert [post.text for post in posts] == ["before", "after"]
    assert "line 3" in tally.problems[0] and "limit" in tally.problems[0]


def test_a_compressed_file_that_is_cut_short_gives_what_it_holds(read):
    whole = gzip.compress(as_csv([["text"], *([f"post {n}"] for n in range(50_000))]).encode())
    posts, tally = read("a.csv.gz", whole[: len(whole) // 2])
    assert len(posts) > 10_000
    assert [post.text for post in posts] == [f"post {n}" for n in range(len(posts))]
    assert "cut short" in tally.problems[0]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.xlsx", "text\nhi\n", "not really"),
        ("a.parquet", b"PAR1\x15 and no more", "Parquet"),
        ("a.png", b"\x89PNG" + bytes(range(4)) * 100, "not text"),
        ("a.zip", zipped({"a.csv": "", "b.csv": ""}), "Unpack"),
    ],
)
def test_an_unreadable_file_is_named(read, name, content, cause):
    with pytest.raises(EmotiveError, match=f"{name}.*{cause}"):
        read(name, content)


def test_workbook_cells_and_sheets(read):
    rows = [["text", "n", "date"], ["hi", 12, datetime(2024, 2, 1, 9, 30)]]
    book = workbook(One=rows, Two=[["text"], ["other"]])
    (post,), tally = read("a.xlsx", book, times=True)
    assert (post.fields["n"], post.line) == ("12", 2)
    assert post.time == datetime(2024, 2, 1, 9, 30, tzinfo=UTC)
    assert "'Two'" in tally.notes[0]
    assert read("a.xlsx", book, sheet="Two")[0][0].text == "other"


def test_several_files_in_order(save, tmp_path):
    pq.write_table(pa.table({"id": [2**62 + 1], "Text": [None]}), tmp_path / "b.parquet")
    first, second = PostReader([save("a.csv", "text\nhi\n"), tmp_path / "b.parquet"])
    assert (first.text, second.text, second.id) == ("hi", "", str(2**62 + 1))
    with pytest.raises(EmotiveError, match="absent.csv"):
        PostReader([tmp_path / "a.csv", tmp_path / "absent.csv"])


def test_a_small_table_by_the_names_of_its_columns(save):
    path = save("terms.csv", "My terms\nWord;Emotion;Why\n mardy ;anger;café\n".encode("cp1252"))
    (row,) = read_table(path, {"term": ["word"], "emotion": []}, ["strength"])
    assert row.line == 3
    assert row.cells == {"term": "mardy", "emotion": "anger", "strength": ""}
    assert row.others == {"Why": "café"}
    with pytest.raises(EmotiveError, match="must name 'hashtag'"):
        read_table(path, ["hashtag", "emotion"])
    with pytest.raises(EmotiveError, match="line 2"):
        read_table(save("b.csv", "a,b\n1,2,3\n"), ["a"])


@PROPERTY
@given(st.text("=+-@'\t a", min_size=1, max_size=6))
def test_written_cells_never_run_as_formulas_and_read_back(tmp_path, text):
    path = tmp_path / "out.csv"
    write_table(path, ["term", "n"], [[text, -1.5]])
    with path.open(newline="") as stream:
        cell, number = list(csv.reader(stream))[1]
    assert not cell.lstrip().startswith(tuple("=+-@"))
    assert number == "-1.5"
    assert read_table(path, ["term"])[0].cells["term"] == text.strip()


@pytest.mark.parametrize(
    "title",
    ["Tweets,,", "Tweets", "Tweets\n", "Search,text\nFrom,Monday", "Ferry, bus, post, and train"],
)
def test_a_title_with_a_usual_name_is_not_the_header(read, title):
    posts, tally = read("a.csv", f"{title}\nid,area,text\n1,North,hi\n2,South,ho\n")
    assert ([post.text for post in posts], tally.broken) == (["hi", "ho"], 0)


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("id,type,Post URL,Words\nabc,comment,http://x,I am furious\n", "'Post URL', 'Words'"),
        ("who,kind,words\nodra,comment,hello\ntam,like,hi\n", "'kind', 'words'"),
        ("Tweets\nwho,words\nodra,hello\ntam,hi\n", "'who', 'words'"),
        ("odra,comment,hello\ntam,comment,hi\n", "'odra'"),
        ("1,message,hello\n2,like,hi\n", "'1'"),
    ],
)
def test_a_row_of_data_is_not_the_header(read, table, columns):
    with pytest.raises(EmotiveError, match=f"no text column.*{columns}"):
        read("a.csv", table)


@pytest.mark.parametrize(
    "lines", [["Review, then panic", "so happy, yes"], ["Comment", "so sad"], ["hi", "text", "ho"]]
)
def test_no_line_of_plain_text_is_lost_as_a_header(read, lines):
    assert [post.text for post in read("a.txt", "\n".join(lines))[0]] == lines


def test_a_header_cell_may_span_lines(read):
    assert read("a.csv", '"Your\nage",Comment\n30,hi\n')[0][0].fields["Your\nage"] == "30"


def test_a_row_cut_by_a_line_break_is_broken(read, case_files):
    posts, tally = read("a.csv", (case_files / "shortrow.csv").read_text())
    assert ([post.text for post in posts], tally.broken) == (["happy"], 2)
    assert "line 2: 2 cells under a header of 3" in tally.problems[0]


def test_unnamed_last_cells_may_be_left_out_and_any_in_a_typed_table(read, save):
    assert read("a.csv", "id,text,\n1,hi\n")[1].broken == 0
    (row,) = read_table(save("b.csv", "term,emotion,strength\nmardy,anger\n"), ["term"])
    assert row.others == {"emotion": "anger", "strength": ""}


@pytest.mark.parametrize("rounded", ["1.23457E+18", "1,23457E+18", "1234570000000000000", "NA"])
def test_a_rounded_id_is_no_id(read, rounded):
    assert read("a.csv", f"id;text\n{rounded};hi\n")[0][0].id is None


def test_an_id_that_became_a_float_is_no_id(read):
    assert read("a.jsonl", [{"id": 1.764957e18, "text": "hi"}])[0][0].id is None
    book = workbook(One=[["id", "text"], [1.76496e18, "hi"]])
    assert read("a.xlsx", book)[0][0].id is None


def test_a_workbook_with_a_far_stray_cell_is_refused(case_files):
    with pytest.raises(EmotiveError, match="reaches to cell CL1048576.*save it as CSV"):
        list(PostReader(case_files / "stray.xlsx"))


def test_half_an_emoji_in_utf_16_costs_nothing(read):
    posts, _ = read("a.csv", "text\nsad \ud83d\nnext\n".encode("utf-16", "surrogatepass"))
    assert [post.text for post in posts] == ["sad \ud83d", "next"]


@pytest.mark.parametrize("name", ["a.csv", "a.csv.gz", "a.parquet"])
def test_the_number_of_posts_is_estimated_from_the_first(save, tmp_path, monkeypatch, name):
    monkeypatch.setattr("spacy_emotive.posts.reader._POSTS_FOR_ESTIMATE", 3000)
    texts = [random.Random(n).randbytes(200).hex() for n in range(9000)]
    content = "\n".join(["text", *texts]).encode()
    path = save(name, gzip.compress(content, 1) if name.endswith(".gz") else content)
    if name == "a.parquet":
        pq.write_table(pa.table({"text": texts}), path)
    assert PostReader([path, path]).estimate_posts() == pytest.approx(18_000, rel=0.2)
    assert PostReader(save("b.txt", "one\ntwo\n")).estimate_posts() == 2
    assert PostReader([path, "-"]).estimate_posts() is None
