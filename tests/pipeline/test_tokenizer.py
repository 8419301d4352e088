import pickle
import random

import pytest
import spacy

import spacy_emotive
from spacy_emotive import EmotiveError

FACE = "(o;v;o)"
PARTS = [
    *" \t\n\r\xa0\u2028\x00\x1c\u200d\ufe0f\u0301'’#@:;()<>&.!?-_*/İßﬁ𝐬😢🏽🇬",
    *[
        "  ",
        "don't",
        "I'M",
        "gonna",
        "sooo",
        "f**k",
        "&amp;",
        "&lt;3",
        "http://t.co/a",
        "1.5",
        "xD",
    ],
]


def blank():
    return spacy_emotive.use_tweet_tokenizer(spacy.blank("en"))


def words(doc):
    return [token.text for token in doc]


@pytest.fixture(scope="module")
def nlp():
    return blank()


def test_no_character_is_lost(nlp):
    rng = random.Random(0)
    for _ in range(3000):
        text = "".join(rng.choices(PARTS, k=rng.randrange(9)))
        doc = nlp(text)
        assert doc.text == text
        assert all(token.is_space or token.text.split() == [token.text] for token in doc)


def test_a_lone_surrogate_becomes_the_replacement_character(nlp):
    assert nlp("sad \ud83d x\ude00").text == "sad \ufffd x\ufffd"


@pytest.mark.parametrize(
    ("text", "norms"),
    [
        ("I can’t", "i can not"),
        ("WON'T", "will not"),
        ("Sooooo HAPPYYYY", "so happy"),
        ("f*ck", "fuck"),
        ("𝐬𝐚𝐝", "sad"),
        ("#SoSad @Bob", "#sosad @bob"),
    ],
)
def test_norms(nlp, text, norms):
    assert [token.norm_ for token in nlp(text)] == norms.split()


def test_added_emoticons_are_saved(nlp, tmp_path):
    own = blank()
    own.tokenizer.add_emoticons([FACE])
    own.to_disk(tmp_path)
    copies = [
        spacy.load(tmp_path),
        blank().from_bytes(own.to_bytes()),
        pickle.loads(pickle.dumps(own)),
    ]
    for copy in (own, *copies):
        assert words(copy(f"hi {FACE}! #sad")) == ["hi", FACE, "!", "#sad"]
    assert len(nlp(FACE)) > 1


@pytest.mark.parametrize("emoticon", ["", ": )"])
def test_an_emoticon_is_one_token(nlp, emoticon):
    with pytest.raises(EmotiveError, match="empty or holds a space"):
        nlp.tokenizer.add_emoticons([emoticon])


def test_a_damaged_file_is_refused(nlp):
    with pytest.raises(EmotiveError, match="damaged"):
        nlp.tokenizer.from_bytes(nlp.tokenizer.to_bytes()[:50])


def test_it_fits_a_trained_pipeline(load_english_model, tmp_path):
    spacy_emotive.use_tweet_tokenizer(load_english_model()).to_disk(tmp_path)
    config = {"nlp": {"tokenizer": {"@tokenizers": "emotive.TweetTokenizer.v1"}}}
    for nlp in (spacy.load(tmp_path), load_english_model(config=config)):
        doc = nlp("I don't like it #sad")
        assert words(doc) == ["I", "do", "n't", "like", "it", "#sad"]
        assert [token.dep_ for token in doc[1:3]] == ["aux", "neg"]
