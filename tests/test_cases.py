"""Runs the tables in tests/cases."""

import csv
from pathlib import Path

import pytest
import spacy

import spacy_emotive
from scripts.model.figures import holds

CASES = Path(__file__).parent / "cases"
SYSTEMS = {
    "context": ("emotive", {}),
    "fast": ("emotive", {"fast": True}),
    "matcher": ("emotive_matcher", {}),
}


def rows(name):
    with (CASES / name).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]


def with_known_failures(name, text_column, system):
    """A case that a system gets wrong must keep failing, so that a mended one is noticed."""
    failing = {text for model, text in rows("known_failures.tsv") if model == system}
    expected_to_fail = pytest.mark.xfail(strict=True, reason=f"{system} gets it wrong")
    return [
        pytest.param(system, *row, marks=[expected_to_fail] * (row[text_column] in failing))
        for row in rows(name)
    ]


@pytest.fixture(scope="module", params=["stock tokenizer", "tweet tokenizer"])
def pipelines(request):
    made = {}
    for system, (component, config) in SYSTEMS.items():
        made[system] = nlp = spacy.blank("en")
        if request.param == "tweet tokenizer":
            spacy_emotive.use_tweet_tokenizer(nlp)
        nlp.add_pipe(component, config=config)
    return made


@pytest.fixture(scope="module")
def tokenizer():
    return spacy_emotive.use_tweet_tokenizer(spacy.blank("en")).tokenizer


@pytest.mark.parametrize(
    ("system", "kind", "text", "expected"),
    [case for system in SYSTEMS for case in with_known_failures("emotions.tsv", 1, system)],
)
def test_emotions(pipelines, system, kind, text, expected):
    found = pipelines[system](text)._.emotions
    assert holds(expected, found), found


@pytest.mark.parametrize(
    ("system", "kind", "text", "expected"), with_known_failures("context.tsv", 1, "context")
)
def test_context(bundled, system, kind, text, expected):
    assert holds(expected, bundled(text).emotions), bundled(text).scores


@pytest.mark.parametrize(
    ("system", "text", "emotion", "own", "target"),
    with_known_failures("feelings.tsv", 0, "feelings"),
)
def test_feelings(bundled, system, text, emotion, own, target):
    feeling = next(feeling for feeling in bundled(text).feelings if feeling.emotion == emotion)
    assert feeling.own is (own == "yes")
    assert target in (feeling.target.text.split() if feeling.target else ["-"])


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("emotion", "weaker", "stronger"), rows("strengths.tsv"))
def test_strengths(pipelines, system, emotion, weaker, stronger):
    nlp = pipelines[system]
    low, high = (nlp(text)._.emotion_strengths[emotion] for text in (weaker, stronger))
    assert 0 < low < high


@pytest.mark.parametrize(("text", "tokens"), rows("tokens.tsv"))
def test_tokens(tokenizer, text, tokens):
    assert [token.text for token in tokenizer(text) if not token.is_space] == tokens.split()
