import random

import pytest

from spacy_emotive import Analyzer


def matcher(**settings):
    return Analyzer(detectors=["ontology"], **settings)


@pytest.fixture(scope="module")
def analyze():
    return matcher()


def texts(items):
    return [item.text for item in items]


def only_cue(analysis):
    (cue,) = analysis.cues
    return cue


def test_offsets_count_characters_of_the_input(analyze):
    cue = only_cue(analyze("🍕  I’m not very haaappy"))
    assert (cue.start_char, cue.end_char, cue.term) == (16, 23, "happy")
    assert cue.negators == (("not", 7, 10),)
    assert cue.intensifiers == (("very", 11, 15),)


def test_term_is_shown_in_its_plain_form(analyze):
    assert only_cue(analyze("it pisses everyone off")).term == "piss me off"


@pytest.mark.parametrize(
    ("text", "cue", "intensifiers"),
    [
        ("so very sad", "sad", ["so", "very"]),
        ("a bit nervous", "nervous", ["a bit"]),
        ("fucking furious", "furious", ["fucking"]),
        ("scared af", "scared", ["af"]),
        ("angry as hell", "angry", ["as hell"]),
        ("fed the fuck up", "fed the fuck up", ["the fuck"]),
        ("I love my dog so much", "love", ["so much"]),
        ("love you so much mum", "love", ["so much"]),
        ("that was so funny", "funny", ["so"]),
        ("madly in love", "in love", ["madly"]),
        ("scared to death", "scared", ["to death"]),
        ("not scared any more", "scared", []),
        ("I love a lot of songs", "love", []),
        ("so many people are sad", "sad", []),
        ("so #excited", "#excited", ["so"]),
        ("it all feels real #nervous", "#nervous", []),
        ("well wow", "wow", []),
    ],
)
def test_intensifiers(analyze, text, cue, intensifiers):
    found = only_cue(analyze(text))
    assert (found.text, texts(found.intensifiers)) == (cue, intensifiers)


@pytest.mark.parametrize(
    ("text", "negators"),
    [
        ("no longer afraid", ["no longer"]),
        ("it doesn't make me happy", ["doesn't"]),
        ("I don't think I'm angry", ["don't think"]),
        ("I regret nothing", ["nothing"]),
        ("never be #happy", ["never"]),
        ("#nothappy", ["#nothappy"]),
        ("never been so happy", []),
        ("no doubt happy", []),
        ("no, happy", []),
        ("#nofilter happy", []),
        ("they went without me #sad", []),
    ],
)
def test_negators(analyze, text, negators):
    analysis = analyze(text)
    cue = only_cue(analysis)
    assert texts(cue.negators) == negators
    assert cue.negated == bool(negators) == (not analysis.emotions)


def test_conjunction_stands_only_between_two_cues(analyze):
    assert [texts(cue.conjunctions) for cue in analyze("sad and angry").cues] == [[], ["and"]]
    assert not only_cue(analyze("tired and angry")).conjunctions
    assert not analyze("I was sad. And angry").cues[1].conjunctions


def test_but_shifts_weight_to_what_follows(analyze):
    joined, contrasted = analyze("sad and proud").strengths, analyze("sad but proud").strengths
    assert contrasted["sadness"] < joined["sadness"]
    assert contrasted["happiness"] > joined["happiness"]


def test_or_carries_a_negator_on(analyze):
    assert [cue.negated for cue in analyze("not sad or angry").cues] == [True, True]


def test_a_run_of_one_emoji_is_one_cue(analyze):
    assert texts(analyze("😭😭😭 😡").cues) == ["😭😭😭", "😡"]


def test_window_limits_the_reach_of_a_negator(analyze):
    text = "not going to be sad"
    assert only_cue(analyze(text)).negated
    assert not only_cue(matcher(window=2)(text)).negated


def test_without_a_window_a_modifier_reaches_through_the_sentence(analyze):
    text = "no trains today, and the kids are sad"
    assert not only_cue(analyze(text)).negated
    assert only_cue(matcher(window=0)(text)).negated


def test_without_sentences_a_modifier_passes_a_full_stop():
    text = "No trains. The kids are sad"
    assert not only_cue(matcher(window=0)(text)).negated
    assert only_cue(matcher(window=0, use_sentences=False)(text)).negated


def test_modifiers_never_pass_from_one_text_to_the_next():
    _, second = matcher(window=0, use_sentences=False).pipe(["not so", "happy"])
    assert only_cue(second).negators == only_cue(second).intensifiers == ()


@pytest.mark.parametrize(("use_pos", "expected"), [(True, []), (False, ["anger"])])
def test_part_of_speech_settles_a_sense(use_pos, expected):
    analyze = matcher(use_pos=use_pos)
    analyze.add_term("table", "anger", parts_of_speech="adjective")
    assert analyze("put it on the table please").emotions == expected


@pytest.mark.parametrize(
    ("between", "matches"), [("", False), ("one", True), ("one two", True), ("a b c", False)]
)
def test_two_gaps_take_one_or_two_words(between, matches):
    analyze = matcher()
    analyze.add_term("zonk _ _ sideways", "surprise")
    assert bool(analyze(f"zonk {between} sideways").cues) == matches


def test_a_gap_takes_no_punctuation():
    analyze = matcher()
    analyze.add_term("zonk _ _ sideways", "surprise")
    assert not analyze("zonk it, sideways").cues


def test_longest_match_wins(analyze):
    assert analyze("tickled to death").emotions == ["happiness"]
    assert not analyze("happy hour").cues


def test_suffix_matches_an_unlisted_word(analyze):
    cue = only_cue(analyze("very ailurophobic"))
    assert (cue.text, cue.term, cue.optional) == ("ailurophobic", "-phobic", False)
    assert not analyze("xenophobic").cues


def test_prefix_matches_an_unlisted_word():
    analyze = matcher()
    analyze.add_term("miso-", "disgust")
    assert only_cue(analyze("a misophonic")).term == "miso-"


@pytest.mark.parametrize(
    ("text", "emotions"),
    [("lunch with Joy", []), ("Joy!", ["happiness"]), ("pure Joy", ["happiness"])],
)
def test_a_name_is_no_cue(analyze, text, emotions):
    assert analyze(text).emotions == emotions


@pytest.mark.parametrize(("face", "emotion"), [("^^", "happiness"), ("@_@", "confusion")])
def test_faces_that_look_like_punctuation_or_a_handle(analyze, face, emotion):
    cue = only_cue(analyze(f"see this {face}"))
    assert (cue.text, cue.emotion) == (face, emotion)


def test_random_posts_give_true_offsets_and_totals_in_any_batch(analyze):
    words = "not never so very a bit af much but and or I am you my happy SAD scared looove fed up"
    others = "miss Joy #nothappy #sosad #tbt 😭 :) , . !! \n @sam don't blew away"
    pieces = f"{words} {others}".split(" ")
    pick = random.Random(0)
    posts = [" ".join(pick.choices(pieces, k=pick.randrange(12))) for _ in range(1000)]
    for post, analysis in zip(posts, analyze.pipe(posts), strict=True):
        assert analysis.cues == analyze(post).cues
        totals = dict.fromkeys(analysis.labels, 0.0)
        for cue in analysis.cues:
            totals[cue.emotion] += 0 if cue.negated else cue.strength
            for item in (cue, *cue.intensifiers, *cue.negators, *cue.conjunctions):
                assert post[item.start_char : item.end_char] == item.text
        assert analysis.strengths == totals
