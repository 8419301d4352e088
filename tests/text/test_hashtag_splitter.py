import random
import string

import pytest

from scripts.count_words import build_word_counts
from spacy_emotive.errors import EmotiveError
from spacy_emotive.text.hashtag_splitter import STRETCH, HashtagSplitter
from spacy_emotive.text.word_counts import read_word_counts


@pytest.fixture(scope="module")
def splitter():
    return HashtagSplitter()


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("sofedup", "so fed up"),
        ("SOFEDUP", "so fed up"),
        ("nothappy", "not happy"),
        ("loveyoumum", "love you mum"),
        ("madmen", "mad men"),
        ("crusades", "crusades"),
        ("unamused", "unamused"),
        ("hopelessness", "hopelessness"),
        ("idontcare", "i dont care"),
        ("don’tcare", "dont care"),
        ("ILoveYou", "i love you"),
        ("YouTube", "youtube"),
        ("BestTVShows", "best tv shows"),
        ("so_very_sad", "so very sad"),
        ("happy2014", "happy 2014"),
        ("4thofjuly", "4th of july"),
        ("90sKid", "90s kid"),
        ("soooohappy", "soooo happy"),
        ("imsoooosaaaad", "im soooo saaaad"),
        ("sooooover", "soooo over"),
        ("stilllove", "still love"),
        ("sohappyy", "so happyy"),
        ("悲しい", "悲しい"),
        ("", ""),
        ("___", ""),
    ],
)
def test_split(splitter, body, words):
    assert splitter.split(body) == words.split()


def test_extra_words_are_known_to_their_own_splitter_only(splitter):
    extended = HashtagSplitter(["Glumpish"])
    assert extended.split("feelingglumpishtoday") == ["feeling", "glumpish", "today"]
    assert "glumpish" in extended.words
    assert "glumpish" not in splitter.words


def test_extra_word_wins_over_a_phrase():
    assert HashtagSplitter(["fedup"]).split("sofedup") == ["so", "fedup"]


def test_extra_word_keeps_a_higher_count(splitter):
    assert HashtagSplitter(["happy"]).words["happy"] == splitter.words["happy"]


def test_words_have_counts_and_no_stretched_spellings(splitter):
    assert splitter.words["good"] > splitter.words["god"]
    assert {"too", "off", "feel"} <= splitter.words.keys()
    assert not {"soo", "happyy"} & splitter.words.keys()
    assert not any(map(STRETCH.search, splitter.words))


def test_long_hashtags(splitter):
    assert splitter.split("happy" * 2000) == ["happy"] * 2000
    for body in ("a" * 10_000, "s" * 10_000, "Q" * 10_000 + "x", "zq" * 5000, "aaabbb" * 2000):
        assert "".join(splitter.split(body)) == body.lower()


def test_no_letter_or_digit_is_lost(splitter):
    draws = random.Random(0)
    parts = [*string.ascii_letters, *"0129_éÉßж", "sad", "ooo", "th", "un", "Happy", "fedup"]
    for _ in range(2000):
        body = "".join(draws.choices(parts, k=draws.randrange(10)))
        words = splitter.split(body)
        assert all(words)
        assert "".join(words) == body.lower().replace("_", "")


def test_counts_hold_only_common_words(tmp_path):
    texts = ["@secret I don't care, sooo fed up up https://a.example/hidden #BadDay #tagged"] * 5
    build_word_counts([*texts, "rare"], tmp_path / "counts.txt")
    counts = read_word_counts(tmp_path / "counts.txt")
    assert counts.words == {5: ["bad", "care", "day", "dont", "fed", "i", "up"]}
    assert "fed_up" in counts.phrases[5]
    assert "fedu" in counts.prefixes


def test_too_few_posts_are_refused(tmp_path):
    with pytest.raises(EmotiveError, match="more posts"):
        build_word_counts(["one post"], tmp_path / "counts.txt")
