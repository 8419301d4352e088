import sys

import pytest

from spacy_emotive.bootstrap.language import foreign_test
from spacy_emotive.errors import EmotiveError

GERMAN = "Ich bin heute wirklich sehr müde und habe überhaupt keine Lust auf die Arbeit #monday"
ENGLISH = "I am really very tired today and do not feel like going to work at all #montag"


@pytest.fixture(autouse=True, params=["as installed", "without CLD2"])
def identifier(request, monkeypatch):
    if request.param == "without CLD2":
        monkeypatch.setitem(sys.modules, "pycld2", None)


@pytest.mark.parametrize(("lang", "foreign"), [("en", GERMAN), ("de", ENGLISH)])
def test_only_a_text_that_is_surely_foreign_is_called_so(lang, foreign):
    texts = [GERMAN, ENGLISH, "", "ok #sad", "odd \x01 \ud83d"]
    assert list(filter(foreign_test(lang), texts)) == [foreign]


def test_an_unknown_code_is_refused():
    with pytest.raises(EmotiveError, match="'english' is no language code"):
        foreign_test("english")
