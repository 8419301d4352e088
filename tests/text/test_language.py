import subprocess
import sys

import pytest

from spacy_emotive.errors import EmotiveError
from spacy_emotive.text.language import can_identify, in_other_language, language_codes

GERMAN = "Ich bin heute wirklich sehr müde und habe überhaupt keine Lust auf die Arbeit #monday"
ENGLISH = "I am really very tired today and do not feel like going to work at all #montag"


@pytest.mark.parametrize(
    "text",
    [
        GERMAN,
        "@ana no me gusta nada este barco, es una vergüenza http://example.org/the-ferry",
        "NÃO ACREDITO QUE O BARCO JÁ SAIU",
        "Je suis furieux contre la compagnie",
        "Я очень злюсь",
        "フェリーが遅れて本当に腹が立つ",
        "我对渡轮非常生气",
        "أنا غاضب جدا",
    ],
)
def test_a_text_in_another_language_is_found(text):
    assert in_other_language([text], "en") == [True]


@pytest.mark.parametrize(
    "text",
    [
        ENGLISH,
        "",
        "ok #sad",
        "😡😡😡",
        "odd \x01 \ud83d",
        "sooooo haaaappyyyy rn",
        "furious, disgusted, appalled",
        "hahaha hahaha hahaha",
        "(ノಠ益ಠ)ノ彡┻━┻",
        "𝐬𝐨 𝐯𝐞𝐫𝐲 𝐡𝐚𝐩𝐩𝐲 𝐭𝐨𝐝𝐚𝐲",
        "So happy to be back in 東京都渋谷区",
        "@der_alte_mann @la_casa_blanca #feliz #navidad gutted",
    ],
)
def test_a_text_that_is_english_short_or_mixed_stays(text):
    assert in_other_language([text], "en") == [False]


def test_any_language_can_be_the_wanted_one():
    assert in_other_language([GERMAN, ENGLISH], "de") == [False, True]
    assert in_other_language([GERMAN, ENGLISH], None, ["de", "en"]) == [False, False]
    assert can_identify("nb") and not can_identify("english")


def test_a_stated_language_is_believed_and_the_others_are_identified():
    stated = ["en", "und", None, "fr", ["fr", "en"], "Python"]
    texts = [GERMAN, GERMAN, GERMAN, ENGLISH, GERMAN, ENGLISH]
    assert in_other_language(texts, "en", stated) == [False, True, True, True, False, False]


def test_languages_must_be_as_many_as_texts():
    with pytest.raises(EmotiveError, match="2 texts, but 1 language"):
        in_other_language(["a", "b"], "en", ["en"])


@pytest.mark.parametrize(
    ("stated", "codes"),
    [
        *[(name, ("en",)) for name in ["en", "EN-us", "en_GB", "eng", "English (US)", ["en"]]],
        *[(name, ("es",)) for name in ["es-419", "spa", "Spanish"]],
        ("['en', 'fr']", ("en", "fr")),
        ("in", ("id",)),
        *[(name, ()) for name in ["", "und", "qme", "zxx", "NA", "nan", "n/a", "null", "Go"]],
        *[(name, ()) for name in [None, float("nan"), 3, []]],
    ],
)
def test_language_codes(stated, codes):
    assert language_codes(stated) == codes


def test_plain_english_does_not_load_the_identifier():
    code = (
        "import sys; from spacy_emotive.text.language import in_other_language;"
        f"in_other_language([{ENGLISH!r}], 'en');"
        "print({'py3langid', 'spacy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
