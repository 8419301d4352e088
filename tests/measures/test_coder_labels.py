import pytest

from spacy_emotive.measures.coder_labels import coder_labels
from spacy_emotive.ontology.lexicon import bundled_lexicon

NAMES = bundled_lexicon().emotion_names


@pytest.mark.parametrize(
    "cell",
    [
        "anger, fear",
        "FEAR;Anger",
        " angry | scared ",
        "anger fear",
        "anger/fear",
        "Anger + fear.",
        "annoyed and worried",
        "anger, and fearful",
        "anger，fear",
        "anger\nfear",
        "['anger', 'fear']",
        "anger/rage, fear/anxiety",
        "anger,, fear, anger",
        "angerr, fear?",
        "anger, fear, other",
    ],
)
def test_spellings_of_two_labels(cell):
    assert coder_labels(cell, NAMES) == {"anger", "fear"}


@pytest.mark.parametrize("cell", ["none", "None.", "NEUTRAL", "no  emotion", "0", "nuetral", "no"])
def test_spellings_of_no_emotion(cell):
    assert coder_labels(cell, NAMES) == set()


@pytest.mark.parametrize("cell", ["", " \xa0", "?", "NA", "nan", "skip", ","])
def test_cells_that_are_not_coded(cell):
    assert coder_labels(cell, NAMES) is None


@pytest.mark.parametrize(
    "name", ["unhappy", "unashamed", "not happy", "no anger", "content", "danger", "hope", "-"]
)
def test_other_words_are_not_taken_for_emotions(name):
    assert coder_labels(name.upper(), NAMES) == {name}


def test_a_users_own_label_wins_over_what_it_resembles():
    names = NAMES | {"worried": "worried", "shock and awe": "shock and awe"}
    assert coder_labels("Worried, shock and awe", names) == {"worried", "shock and awe"}
