import random

import pytest

from spacy_emotive import Analyzer
from spacy_emotive.evaluation.examples import LabelledCue
from spacy_emotive.evaluation.spans import Found, score_spans
from spacy_emotive.evaluation.word_lookup import WordLookup
from spacy_emotive.measures.counts import Counts

LABELS = ("anger", "fear", "shame")
SURE = LabelledCue(10, 20, ["fear", "shame"], intensifiers=[(5, 9)])
OPTIONAL = LabelledCue(30, 40, ["anger"], optional=True, negators=[(25, 29)])


def score(*found, gold=(SURE, OPTIONAL), exact=False):
    return score_spans([gold], [found], LABELS, exact=exact)


@pytest.mark.parametrize(
    ("span", "emotion", "found", "right"),
    [
        ((10, 20), "fear", 1, 1),
        ((19, 22), "shame", 1, 1),
        ((20, 22), "fear", 1, 0),
        ((10, 20), "anger", 1, 0),
        ((30, 40), "anger", 0, 0),
        ((35, 45), "fear", 0, 0),
    ],
)
def test_cue_by_overlap(span, emotion, found, right):
    assert score(Found(span, emotion)).cues == Counts(found, right, labelled=1, recalled=right)


def test_exact_span_needs_both_ends():
    assert score(Found((10, 20), "fear"), exact=True).cues == Counts(1, 1, 1, 1)
    assert score(Found((10, 19), "fear"), exact=True).cues == Counts(1, 0, 1, 0)


def test_two_answers_recall_one_cue_once():
    assert score(Found((10, 12), "fear"), Found((14, 20), "fear")).cues == Counts(2, 2, 1, 1)


def test_second_reading_is_recalled_under_the_best():
    assert score(Found((10, 20), "shame")).by_emotion == {
        "fear": Counts(labelled=1, recalled=1),
        "shame": Counts(found=1, right=1),
    }


@pytest.mark.parametrize(
    ("cue", "span", "kind", "found", "right"),
    [
        ((10, 20), (5, 7), "intensifiers", 1, 1),
        ((10, 20), (5, 9), "negators", 1, 0),
        ((30, 40), (22, 24), "negators", 0, 0),
        ((50, 55), (45, 49), "negators", 1, 0),
    ],
)
def test_modifier_by_overlap_and_kind(cue, span, kind, found, right):
    answer = Found(cue, "fear", (Found(span, kind),))
    assert score(answer).modifiers == Counts(found, right, labelled=1, recalled=right)


def test_modifier_shared_by_two_cues_counts_once():
    gold = [LabelledCue(start, start + 3, ["fear"], negators=[(0, 3)]) for start in (4, 11)]
    found = [Found((cue.start, cue.end), "fear", (Found((0, 3), "negators"),)) for cue in gold]
    assert score(*found, gold=gold).modifiers == Counts(1, 1, 1, 1)


@pytest.mark.parametrize("seed", range(20))
def test_exact_span_never_beats_overlap_and_the_labels_score_perfectly(seed):
    draw = random.Random(seed)

    def spans():
        return [(start, start + draw.randint(1, 3)) for start in draw.sample(range(15), 6)]

    gold = [LabelledCue(*span, [draw.choice(LABELS)], draw.random() < 0.3) for span in spans()]
    found = [Found(span, draw.choice(LABELS)) for span in spans()]
    assert score(*found, gold=gold, exact=True).cues.f <= score(*found, gold=gold).cues.f
    copies = [Found((cue.start, cue.end), cue.emotions[0]) for cue in gold]
    assert score(*copies, gold=gold, exact=True).cues.f == 1


@pytest.mark.parametrize(("stemmed", "words"), [(False, ["#Glumpy"]), (True, ["#Glumpy", "zorks"])])
def test_word_lookup_knows_single_words_only(stemmed, words):
    analyzer = Analyzer()
    for term in ("glumpy", "zorked", "blip blop"):
        analyzer.add_term(term, "anger")
    text = "it's  #Glumpy, #soglumpy\nblip blop zorks"
    found = WordLookup(analyzer.model, stemmed=stemmed)(text)
    assert [text[slice(*item.span)] for item in found] == words
