"""Every release must open fixtures/pipeline_v1. Never write that folder again.

`emotive train` made it from 69 model-written posts, on a replaced ontology of ten entries, a list
of two hashtags and one added term. The files that it names do not exist.
"""

from pathlib import Path

import pytest
import spacy

from spacy_emotive import Analyzer

FOLDER = Path(__file__).parents[1] / "fixtures" / "pipeline_v1"
CUES = {
    "very cheery :-)": [("cheery", "happiness", 4, False), (":-)", "happiness", 2, False)],
    "not yawning but jittery": [("yawning", "boredom", 1, True), ("jittery", "fear", 3, False)],
    "drove my dad mad #slowday": [
        ("drove my dad mad", "anger", 4, False),
        ("#slowday", "boredom", 3, False),
    ],
    "cheerful charlie is arachnophobic": [("arachnophobic", "fear", 3, False)],
    "so furious": [],
}


@pytest.fixture(scope="module", params=["spacy.load", "Analyzer"])
def analyse(request):
    """Gives a text's emotions, scores and cues."""
    if request.param == "Analyzer":
        analyzer = Analyzer.from_disk(FOLDER)
        return lambda text: ((found := analyzer(text)).emotions, found.scores, found.cues)
    nlp = spacy.load(FOLDER)
    return lambda text: ((found := nlp(text)._).emotions, found.emotion_scores, found.emotion_cues)


@pytest.mark.parametrize(("text", "expected"), CUES.items())
def test_its_terms_lists_and_modifiers_match(analyse, text, expected):
    _, _, cues = analyse(text)
    assert [(cue.text, cue.emotion, cue.strength, cue.negated) for cue in cues] == expected


def test_its_classifier_scores_as_it_did(analyse):
    emotions, scores, cues = analyse("a huge spider")
    assert (emotions, cues) == (["fear"], [])
    assert list(scores) == ["anger", "fear", "happiness", "boredom"]
    assert list(scores.values()) == pytest.approx([0.0145, 0.8983, 0.0266, 0.0225], abs=0.001)
    assert analyse("the bus is blue")[0] == []
