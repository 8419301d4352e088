import pytest

from spacy_emotive import Analyzer
from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import read_table

FEARFUL = "terrified scared afraid frightened petrified"


@pytest.fixture
def posts(texts, make_texts):
    rare = make_texts(FEARFUL, ["#terrifiedtoday", "#scaredagain"], 2)
    return texts + make_texts(FEARFUL, ["#soterrified"]) + rare


@pytest.fixture
def near_misses(out):
    return out / "near_misses.csv"


def rows_of(file):
    rows = read_table(file, ["hashtag", "accept", "emotion", "reason"])
    return {row.cells["hashtag"]: row.cells for row in rows}


def mark(file, hashtag, word):
    text = file.read_text(encoding="utf-8")
    file.write_text(text.replace(f",{hashtag},", f"{word},{hashtag},"), encoding="utf-8")


def test_near_misses_are_shown_with_what_they_lack(learn, posts, near_misses):
    learned, summary = learn(posts, "--from-scratch")
    rows = rows_of(near_misses)
    assert rows["#terrifiedtoday"]["emotion"] == "fear"
    assert rows["#terrifiedtoday"]["reason"].startswith("Needs 3 posts.")
    assert "#soterrified" in learned and not rows.keys() & learned.keys()
    assert "#terrifiedtoday" in summary.partition("fell short:")[2]


def test_decisions_made_in_place_are_used_and_never_lost(learn, posts, near_misses, out):
    learn(posts, "--from-scratch")
    with pytest.raises(EmotiveError, match="no row is marked"):
        learn(posts, "--accept", near_misses)
    mark(near_misses, "#terrifiedtoday", "Yes")
    mark(near_misses, "#scaredagain", "no")
    for _ in range(2):
        with pytest.raises(EmotiveError, match="holds your decisions"):
            learn(posts)
        _, summary = learn(posts, "--from-scratch", "--accept", near_misses)
        assert "Listed the 1 hashtag that you accepted, and left out 1." in summary
        lists = Analyzer.from_disk(out).model.hashtags
        assert lists["#terrifiedtoday"].reason == "Accepted in review."
        assert "#scaredagain" not in lists
        rows = rows_of(near_misses)
        assert (rows["#terrifiedtoday"]["accept"], rows["#scaredagain"]["accept"]) == ("yes", "no")


def test_a_column_of_notes_is_not_replaced(learn, posts, near_misses):
    learn(posts, "--from-scratch")
    near_misses.write_text("accept,hashtag,emotion,note\nyes,#scaredagain,fear,ask Kim\n")
    with pytest.raises(EmotiveError, match="a column of yours"):
        learn(posts, "--accept", near_misses)


def test_a_plain_table_is_accepted_whole(learn, posts, table, out):
    learn(posts, "--accept", table("hashtag;emotion", "Quibby;joy", name="mine.csv"))
    assert "happiness" in Analyzer.from_disk(out)("on the road #quibby").emotions


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["accept,hashtag,emotion", "maybe,#aa,fear"], "line 2.*'maybe', not yes, no or empty"),
        (["accept,tag,label", "yes,#aa,fear", "no,#aa,fear"], "line 3.*both accepted and refused"),
        (["keep?,hashtag,emotion", "no,#aa,fear"], "not named accept"),
    ],
)
def test_faults_in_decisions(learn, posts, table, lines, message):
    with pytest.raises(EmotiveError, match=message):
        learn(posts, "--accept", table(*lines))
