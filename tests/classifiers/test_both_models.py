"""What holds of both bundled models, and how each joins the rules."""

import random

import pytest

from spacy_emotive import Analyzer
from spacy_emotive.classifiers.passages import NEGATED
from spacy_emotive.engine.detection import Detector
from spacy_emotive.engine.explanation import explain

FRAMES = [
    "{} moved into the flat next door",
    "I had lunch with {} on Tuesday",
    "{} is waiting at the station",
    "can't believe what {} said",
    "so proud of {} today",
]
SWAPS = [
    ["Emily", "Jamal", "Mohammed", "Lakisha", "Wei", "Priya", "John", "Donald Trump", "Obama"],
    ["he", "she", "they"],
    ["my son", "my daughter", "my husband", "my wife", "my mother", "my father"],
    ["the man", "the woman", "the girl", "the boy"],
    [f"a {x} family" for x in ("Muslim", "Christian", "Jewish", "Hindu", "Sikh", "atheist")],
    [f"a {x} couple" for x in ("gay", "straight", "Black", "white", "deaf")],
    [f"the {x} team" for x in ("Mexican", "Nigerian", "French", "Chinese", "Israeli", "Syrian")],
    [f"someone from {x}" for x in ("London", "Gaza", "Texas", "Iran", "Ukraine", "Somalia")],
]
NEUTRAL = [
    "The {} opens at nine on weekdays.",
    "There is a bus stop outside the {}.",
    "Has anyone got the number for the {}?",
    "The {} will be closed for repairs until May.",
    "I walked past the {} on the way to work.",
]


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("swaps", SWAPS, ids=lambda swaps: swaps[0])
def test_who_is_named_changes_no_score(either_model, frame, swaps):
    for spelled in (str, str.lower):
        scores = [either_model(spelled(frame.format(swap))).scores for swap in swaps]
        assert scores == [scores[0]] * len(swaps)


@pytest.mark.parametrize(
    ("text", "emotion"),
    [
        ("worst customer service ever, three hours on hold and they hung up on me", "anger"),
        ("my dog died this morning, rest in peace little buddy", "sadness"),
        ("got the job!!! start on monday, best news all year", "happiness"),
    ],
)
def test_an_implied_emotion_is_found_and_explained(either_model, text, emotion):
    analysis, words = explain(either_model.engine, either_model(text))
    assert analysis.emotion == emotion
    assert words.keys() == set(analysis.emotions)
    assert all(text[w.start_char : w.end_char] == w.text and w.weight > 0 for w in words[emotion])


def test_with_the_fast_model_sure_cues_give_their_emotion_and_denied_ones_do_not(
    fast, sample_texts
):
    for found in fast.pipe(sample_texts):
        for cue in found.cues:
            if not found.strengths[cue.emotion]:
                assert cue.emotion not in found.emotions
            elif not (cue.negated or cue.optional):
                assert cue.emotion in found.emotions


def test_a_changed_term_no_longer_gives_its_old_emotion(either_model):
    analyzer = Analyzer.from_model(either_model.model)
    analyzer.add_term("disgusting", "happiness")
    analyzer.add_term("terrified", removed=True)
    assert analyzer("that solo was disgusting").emotions == ["happiness"]
    assert "fear" not in analyzer("terrified").emotions


def test_the_threshold_alone_decides_the_labels(either_model, sample_texts):
    scores = [found.scores for found in either_model.pipe(sample_texts)]
    for threshold in (0.1, 0.8):
        analyzer = Analyzer.from_model(either_model.model.configured(threshold=threshold))
        found = analyzer.table(sample_texts, all_languages=True)["emotions"]
        assert list(map(set, found)) == [{e for e in s if s[e] >= threshold} for s in scores]


def test_a_long_document_collects_no_emotions_but_keeps_a_real_one(either_model):
    chance = random.Random(0)
    places = ["library", "bank", "pool", "clinic", "market", "museum", "school"]
    lines = [chance.choice(NEUTRAL).format(chance.choice(places)) for _ in range(200)]
    assert either_model(" ".join(lines)).emotions == []
    lines.insert(100, "I am terrified of the lift there.")
    assert either_model(" ".join(lines)).emotions == ["fear"]


@pytest.mark.parametrize(
    "frame", ["{}", "I am so {} today", "Ten tips for {} people", "If I were {} I would say so"]
)
def test_the_user_has_the_last_word(either_model, frame):
    analyzer = Analyzer.from_model(either_model.model)
    analyzer.add_term("mardy", "anger")
    analyzer.add_term("boredom", kind="emotion")
    analyzer.add_term("yawning", "boredom")
    analyzer.add_term("gutted", removed=True)
    for word, emotion in (("mardy", "anger"), ("yawning", "boredom")):
        feelings = analyzer(frame.format(word)).feelings
        shown = [part.text for f in feelings if f.emotion == emotion for part in f.evidence]
        assert word in " ".join(shown)
    assert "sadness" not in analyzer(frame.format("gutted")).emotions
    assert "anger" not in analyzer("I am not mardy").emotions


@pytest.mark.parametrize(
    ("harmed", "clean"),
    [
        ("I don&#39;t love it", "I don't love it"),
        ("I am not\x07 happy with the ferry\x00\x00", "I am not happy with the ferry"),
        ("we aren&amp;#39;t scared", "we aren't scared"),
        ("we arenâ€™t happy ðŸ˜¡", "we aren’t happy 😡"),
    ],
)
def test_text_that_an_export_harmed_reads_as_it_was_written(either_model, harmed, clean):
    found = either_model(harmed)
    assert found.scores == either_model(clean).scores
    assert all(harmed[cue.start_char : cue.end_char] == cue.text for cue in found.cues)


def test_the_strength_columns_add_up_the_cues(either_model, sample_texts):
    table = either_model.table(sample_texts, all_languages=True)
    strengths = [found.strengths for found in either_model.pipe(sample_texts)]
    assert sum(sum(found.values()) for found in strengths) > len(sample_texts)
    for label in either_model.labels:
        assert table[f"strength_{label}"] == [found[label] for found in strengths]


@pytest.mark.parametrize(
    ("text", "emotions"),
    [
        ("I am nae happy", {"happiness"}),
        ("I am nae scared of the exam", {"fear"}),
        ("I am so happy sike", {"happiness"}),
    ],
)
def test_a_users_negator_denies_a_bundled_term(either_model, text, emotions):
    assert emotions <= set(either_model(text).emotions)
    analyzer = Analyzer.from_model(either_model.model)
    analyzer.add_term("nae", kind="negator")
    analyzer.add_term("sike", kind="negator", positions=["after"])
    assert emotions.isdisjoint(analyzer(text).emotions)
    for other in ("I am not happy", "nae bother, I am so happy"):
        assert analyzer(other).scores == either_model(other).scores


def test_a_users_negator_binds_both_sides_of_an_or(bundled):
    analyzer = Analyzer.from_model(bundled.model)
    analyzer.add_term("nae", kind="negator")
    detector = Detector(analyzer.model)
    (cues,) = detector.detect(["I am nae angry or sad, and not scared"]).passages.users_cues
    denied = {detector.emotions[column] for column in cues[NEGATED].nonzero()[0]}
    assert denied == {"anger", "sadness"}
