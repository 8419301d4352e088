import json

import pytest
import spacy
from spacy import displacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

import spacy_emotive

TEXT = "Not scared any more, just sooo relieved #bestdayever. Ann Lee is very angry but sad 😢"
NAMES = [
    "emotions",
    "emotion",
    "emotion_scores",
    "emotion_strengths",
    "emotionality",
    "emotion_cues",
    "feelings",
]


def answers(doc):
    return {name: doc._.get(name) for name in NAMES}


def pipeline(*components, **config):
    nlp = spacy.blank("en")
    for component in components:
        nlp.add_pipe(component, config=config)
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return pipeline("emotive")


def test_the_extensions_are_the_analyzers_answers(nlp, bundled):
    doc, analysis = nlp(TEXT), bundled(TEXT)
    assert list(answers(doc).values()) == [
        analysis.emotions,
        analysis.emotions[0],
        analysis.scores,
        analysis.strengths,
        analysis.emotionality,
        analysis.cues,
        analysis.feelings,
    ]
    assert tuple(doc._.emotion_scores) == nlp.get_pipe("emotive").labels == bundled.labels
    scared = doc._.emotion_cues[0]
    assert (scared.text, scared.negated, scared.negators[0].text) == ("scared", True, "Not")
    assert {span.label_ for span in doc.spans["emotions"]} == set(analysis.emotions)
    assert {(span.start_char, span.label_) for span in doc.spans["emotions"]} == {
        (part.start_char, feeling.emotion)
        for feeling in analysis.feelings
        for part in feeling.evidence
    }


def test_neutral_is_empty_and_unseen_is_none(nlp):
    empty = nlp("")
    assert (empty._.emotions, empty._.emotion, empty._.emotion_cues) == ([], None, [])
    assert empty._.emotionality == {"sum": 0, "mean": 0, "max": 0}
    doc, unseen = nlp(TEXT), nlp.make_doc(TEXT)
    with pytest.warns(UserWarning, match="W101"):
        joined = Doc.from_docs([doc, nlp("so happy")])
    for other in (unseen, joined, doc[1:5].as_doc(), doc[1:5].as_doc(copy_user_data=True)):
        assert answers(other) == dict.fromkeys(NAMES)
        assert other[:2]._.emotion_cues is other[:2]._.emotion_strengths is None


def test_spans_share_out_the_cues(nlp):
    doc = nlp(TEXT)
    for cut in range(len(doc) + 1):
        left, right = doc[:cut], doc[cut:]
        assert left._.emotion_cues + right._.emotion_cues == doc._.emotion_cues
        for label, total in doc._.emotion_strengths.items():
            assert left._.emotion_strengths[label] + right._.emotion_strengths[label] == total


def through_bytes(doc):
    return Doc(doc.vocab).from_bytes(doc.to_bytes())


def through_docbin(doc):
    content = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    return next(DocBin().from_bytes(content).get_docs(doc.vocab))


def through_json(doc):
    content = json.dumps(doc.to_json(underscore=["emotive_records"]))
    return Doc(doc.vocab).from_json(json.loads(content))


@pytest.mark.parametrize("trip", [through_bytes, through_docbin, through_json, Doc.copy])
def test_results_survive(nlp, trip):
    doc = nlp(TEXT)
    copy = trip(trip(doc))
    assert answers(copy) == answers(doc)
    assert copy[3:]._.emotion_cues == doc[3:]._.emotion_cues
    assert answers(nlp(copy)) == answers(doc)


def test_results_survive_merges_and_changes_to_what_was_returned(nlp):
    doc = nlp(TEXT)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:4])
    doc._.emotions.clear()
    doc._.emotion_cues.clear()
    assert answers(doc) == answers(nlp(TEXT))


def test_a_rerun_replaces_the_record_of_that_doc_alone():
    nlp = pipeline("emotive_matcher")
    doc = nlp("gutted")
    copy = doc.copy()
    nlp.get_pipe("emotive_matcher").add_term("gutted", "anger")
    assert nlp(doc)._.emotions == [span.label_ for span in doc.spans["emotions"]] == ["anger"]
    assert copy._.emotions == ["sadness"]


@pytest.mark.parametrize("first", [True, False])
def test_matcher_and_hashtags_give_the_union(write, first):
    tags = write("tags.csv", "hashtag,emotion\n#zorp,boredom\n#sad,sadness\n#blik,fear\n")
    nlp = pipeline("emotive_matcher", set_cats=True)
    nlp.add_pipe(
        "emotive_hashtags", first=first or None, config={"hashtag_list": tags, "set_cats": True}
    )
    doc = nlp("furious #zorp #sad")
    assert sorted(doc._.emotions) == ["anger", "boredom", "sadness"]
    assert [(cue.emotion, cue.source) for cue in doc._.emotion_cues] == [
        ("anger", "ontology"),
        ("boredom", "hashtag_list"),
        ("sadness", "ontology"),
    ]
    assert [span.text for span in doc.spans["emotions"]] == ["furious", "#zorp", "#sad"]
    assert doc.cats == doc._.emotion_scores


def test_a_stretch_that_two_matchers_find_counts_once_in_any_span(write):
    nlp = pipeline("emotive_matcher")
    terms = write("terms.csv", "term,emotion\nzorp sad,sadness\n")
    nlp.add_pipe("emotive_matcher", name="second", config={"ontology": terms})
    doc = nlp("zorp sad")
    assert [cue.text for cue in doc[:1]._.emotion_cues] == ["zorp sad"]
    assert doc[1:]._.emotion_cues == []


def test_cats_are_left_alone_unless_asked_for(nlp):
    assert nlp(TEXT).cats == {}
    doc = nlp.make_doc(TEXT)
    doc.cats["spam"] = 0.5
    doc = pipeline("emotive_matcher", set_cats=True, spans_key="sc")(doc)
    assert doc.cats == {"spam": 0.5} | doc._.emotion_scores
    assert list(doc.spans) == ["sc"]


def test_every_pipeline_gives_the_same_answers(nlp, load_english_model, sample_texts):
    english = load_english_model()
    english.add_pipe("emotive")
    texts = [TEXT, *sample_texts[:60]]
    expected = list(map(answers, nlp.pipe(texts)))
    for other in (english, spacy_emotive.load()):
        assert list(map(answers, other.pipe(texts, batch_size=7))) == expected


def test_displacy_shows_the_spans_in_our_colours(nlp):
    html = displacy.render(nlp("<b>so furious</b>"), "span", options={"spans_key": "emotions"})
    assert "anger" in html and "#EE8866" in html and "<b>" not in html


def test_evaluate_scores_labels_and_spans():
    nlp = pipeline("emotive_matcher")
    gold = {
        "so happy": {"cats": {"JOY": 1}, "spans": {"emotions": [(0, 8, "happiness")]}},
        "so furious": {"cats": {"anger": 0, "fear": 1}, "spans": {"emotions": [(0, 10, "fear")]}},
    }
    scores = nlp.evaluate([Example.from_dict(nlp.make_doc(x), gold[x]) for x in gold])
    assert scores["emotions_micro_f"] == scores["spans_emotions_f"] == pytest.approx(0.5)
    assert scores["emotions_macro_f"] == pytest.approx(1 / 3)
    unlabelled = nlp.evaluate([Example.from_dict(nlp.make_doc("so happy"), {})])
    assert unlabelled["emotions_micro_f"] is unlabelled["spans_emotions_f"] is None


def test_a_pipeline_works_after_a_memory_zone():
    nlp = spacy_emotive.load()
    for _ in range(2):
        with nlp.memory_zone():
            doc = nlp("I can't, sooo furious #zorp")
            assert [span.label_ for span in doc.spans["emotions"]] == ["anger"]
            assert [token.norm_ for token in doc][1:5] == ["can", "not", ",", "so"]
