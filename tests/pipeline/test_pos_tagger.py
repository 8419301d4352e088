import pytest
import spacy
from spacy.tokens import Doc

from spacy_emotive.errors import EmotiveError
from spacy_emotive.pipeline.pos_tagger import UNIVERSAL_POS, WEIGHTS_FILE

NAME = "emotive_pos_tagger"
TEXTS = ["I don't like the rain", "", " ", "so  happy\ntoday :)", "Ann's dog is #cute"]


def make_nlp(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe(NAME, config=config)
    return nlp


@pytest.fixture
def nlp():
    return make_nlp()


def tags(doc):
    return [(token.tag_, token.pos_) for token in doc]


def test_sets_tag_and_pos(nlp):
    doc = nlp(TEXTS[0])
    assert [token.tag_ for token in doc] == ["O", "V", "R", "V", "D", "N"]
    assert [token.pos_ for token in doc] == ["PRON", "VERB", "ADV", "VERB", "DET", "NOUN"]


def test_every_label_has_a_part_of_speech(nlp):
    assert set(nlp.get_pipe(NAME).labels) == set(UNIVERSAL_POS)


def test_white_space_is_no_context(nlp):
    spaced = nlp("I  like \n\n the\train")
    assert {token.pos_ for token in spaced if token.is_space} == {"SPACE"}
    assert tags(token for token in spaced if not token.is_space) == tags(nlp("I like the rain"))


@pytest.mark.parametrize(
    ("overwrite", "expected"),
    [(False, [("DT", ""), ("N", "NOUN")]), (True, [("D", "DET"), ("N", "NOUN")])],
)
def test_overwrite(overwrite, expected):
    nlp = make_nlp(overwrite=overwrite)
    assert tags(nlp(Doc(nlp.vocab, words=["the", "dog"], tags=["DT", ""]))) == expected


def test_keeps_the_tags_of_a_real_model():
    pytest.importorskip("en_core_web_sm")
    nlp = spacy.load("en_core_web_sm")
    before = [tags(doc) for doc in nlp.pipe(TEXTS)]
    nlp.add_pipe(NAME)
    assert [tags(doc) for doc in nlp.pipe(TEXTS)] == before


@pytest.mark.parametrize("n_process", [1, 2])
def test_pipe_agrees_with_call(nlp, n_process):
    docs = nlp.pipe(TEXTS, batch_size=2, n_process=n_process)
    assert [tags(doc) for doc in docs] == [tags(nlp(text)) for text in TEXTS]


def test_memory_zone(nlp):
    with nlp.memory_zone():
        inside = tags(nlp("the zorbles are lovely"))
    assert tags(nlp("the zorbles are lovely")) == inside


def test_own_weights_survive_disk_and_bytes(nlp, tmp_path):
    pipe = nlp.get_pipe(NAME)
    weights = pipe.tagger.weights
    pipe.from_bytes(weights._replace(tags=weights.tags[::-1]).to_bytes())
    expected = tags(nlp(TEXTS[0]))
    assert expected != tags(make_nlp()(TEXTS[0]))
    nlp.to_disk(tmp_path)
    assert tags(spacy.load(tmp_path)(TEXTS[0])) == expected
    assert tags(make_nlp().from_bytes(nlp.to_bytes())(TEXTS[0])) == expected


def test_damaged_weights_name_their_file(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    (tmp_path / NAME / WEIGHTS_FILE).write_bytes(b"oops")
    with pytest.raises(EmotiveError, match=f"{WEIGHTS_FILE}.*damaged"):
        spacy.load(tmp_path)


def test_sourced_component(nlp):
    other = spacy.blank("en")
    other.add_pipe(NAME, source=nlp)
    assert tags(other("the zorbles are lovely")) == tags(nlp("the zorbles are lovely"))
