import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy import displacy
from spacy.tokens import Doc, DocBin

from spacy_emotive import Analyzer, EmotiveError, Stretch

WORDS = "I my sister am is not so very happy scared furious SAD of at about the storm Denby and but"
WORDS += ' . , !!! ? \n 😭 😡 :( #sofedup #nothappy #tbt @bob https://example.org don\'t "hate"'
WORDS += " died won mardy yawning gutted arenâ€™t &amp; é"
WORD = st.sampled_from(WORDS.split(" "))
TEXTS = (st.lists(WORD, max_size=15) | st.lists(WORD, min_size=90, max_size=150)).map(" ".join)
CONFIGS = [
    ("emotive", {}),
    ("emotive", {"threshold": 0.0}),
    ("emotive", {"own_only": True}),
    ("emotive", {"fast": True}),
    ("emotive", {"fast": True, "threshold": 0.0}),
    ("emotive_matcher", {}),
]


@pytest.fixture(scope="module", params=CONFIGS, ids=str)
def any_pipeline(request):
    nlp = spacy.blank("en")
    component = nlp.add_pipe(request.param[0], config=request.param[1])
    component.add_term("mardy", "anger")
    component.add_term("boredom", kind="emotion")
    component.add_term("yawning", "boredom")
    component.add_term("gutted", removed=True)
    return nlp


@pytest.fixture(scope="module")
def english(load_english_model):
    nlp = load_english_model()
    nlp.add_pipe("emotive")
    return nlp


@settings(derandomize=True, deadline=None, max_examples=60)
@given(text=TEXTS | st.text(max_size=20))
def test_every_emotion_has_evidence_and_the_spans_have_no_other(any_pipeline, text):
    doc = any_pipeline(text)
    feelings, emotions = doc._.feelings, set(doc._.emotions)
    assert {feeling.emotion for feeling in feelings} == emotions
    assert {span.label_ for span in doc.spans["emotions"]} == emotions
    assert doc[:]._.emotions == doc._.emotions
    starts = [feeling.evidence[0].start_char for feeling in feelings]
    assert starts == sorted(starts)
    for feeling in feelings:
        assert feeling.score == doc._.emotion_scores[feeling.emotion]
        for part in filter(None, [*feeling.evidence, feeling.target]):
            assert part.text == text[part.start_char : part.end_char] != ""


def test_a_cue_is_evidence_with_its_modifiers(either_model):
    (feeling,) = either_model("honestly I am really furious today").feelings
    assert feeling.evidence == (Stretch("really furious", 14, 28),)


def test_without_a_cue_the_fast_model_gives_its_weightiest_words(fast):
    found = fast("my dog died this morning")
    (feeling,) = found.feelings
    assert not found.cues
    assert "died" in " ".join(part.text for part in feeling.evidence)
    assert (feeling.own, feeling.target) == (None, None)


def test_each_entity_gets_the_emotion_about_it(english):
    doc = english("I love Canada but I am furious at Microsoft.")
    about = {entity.text: entity._.emotions_about for entity in doc.ents}
    assert about == {"Canada": ["affection"], "Microsoft": ["anger"]}


def test_each_sentence_gets_its_own_emotions(english):
    doc = english("I was terrified. The bus came. Now I am happy.")
    assert [sentence._.emotions for sentence in doc.sents] == [["fear"], [], ["happiness"]]


def test_feelings_are_saved_with_the_doc(english):
    doc = english("My sister is terrified of spiders")
    packed = DocBin(docs=[doc], store_user_data=True).to_bytes()
    copies = [
        next(DocBin().from_bytes(packed).get_docs(english.vocab)),
        Doc(english.vocab).from_bytes(doc.to_bytes()),
        Doc(english.vocab).from_json(doc.to_json(underscore=["emotive_records"])),
    ]
    for copy in copies:
        assert copy._.feelings == doc._.feelings != []
        assert copy[-1:]._.emotions_about == ["fear"]


def test_the_views_show_evidence_target_and_whose(english, bundled):
    doc = english("My sister is terrified of spiders")
    doc.spans["sc"] = doc._.feeling_spans
    assert [(span.text, span.label_) for span in doc.spans["sc"]] == [
        ("terrified", "fear (someone else)"),
        ("spiders", "target of fear"),
    ]
    assert "target of fear" in displacy.render(doc, style="span")
    assert "someone else&#x27;s, about “spiders”" in bundled(doc.text)._repr_html_()


def test_own_only_keeps_the_writers_feelings(bundled, sample_texts):
    texts = [*sample_texts, "My sister is terrified of spiders"]
    own_only = Analyzer(own_only=True)
    for everyones, own in zip(bundled.pipe(texts), own_only.pipe(texts), strict=True):
        assert own.feelings == [feeling for feeling in everyones.feelings if feeling.own]
    assert (everyones.emotions, own.emotions, own.scores["fear"]) == (["fear"], [], 0)
    assert own_only.table(texts[-1:])["is_fear"] == [False]


def test_own_only_is_refused_where_nothing_tells_whose():
    with pytest.raises(EmotiveError, match="context model"):
        Analyzer(fast=True, own_only=True)


def test_a_table_sets_other_languages_aside(either_model):
    texts = ["so scared", "estoy muy triste por lo que ha pasado hoy :(", "so sad"]
    table = either_model.table(texts, feelings=True, languages=[None, None, "de"])
    assert table["other_language"] == [False, True, True]
    assert table["emotions"] == [["fear"], [], []]
    assert table["score_sadness"][1:] == [None, None]
    assert table["feelings"][0] == [
        feeling.to_dict() for feeling in either_model(texts[0]).feelings
    ]
    assert either_model.table(texts, all_languages=True)["other_language"] == [False] * 3
