"""Runs the tables in tests/cases."""

import csv
from pathlib import Path

import pytest
import spacy

import spacy_emotive

CASES = Path(__file__).parent / "cases"


def rows(name):
    with (CASES / name).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]


@pytest.fixture(scope="module", params=["emotive", "emotive_matcher"])
def component(request):
    return request.param


@pytest.fixture(scope="module", params=["stock tokenizer", "tweet tokenizer"])
def nlp(request, component):
    nlp = spacy.blank("en")
    if request.param == "tweet tokenizer":
        spacy_emotive.use_tweet_tokenizer(nlp)
    nlp.add_pipe(component)
    return nlp


@pytest.fixture(scope="module")
def tokenizer():
    return spacy_emotive.use_tweet_tokenizer(spacy.blank("en")).tokenizer


@pytest.mark.parametrize(("kind", "text", "expected"), rows("emotions.tsv"))
def test_emotions(nlp, kind, text, expected):
    """`+x` is found, `+x/y` means at least one is, `-x` is not, and `none` means nothing is."""
    found = set(nlp(text)._.emotions)
    for claim in expected.split():
        if claim == "none":
            assert not found
        elif claim.startswith("+"):
            assert found & set(claim[1:].split("/"))
        else:
            assert claim[1:] not in found


@pytest.mark.parametrize(("emotion", "weaker", "stronger"), rows("strengths.tsv"))
def test_strengths(nlp, emotion, weaker, stronger):
    low, high = (nlp(text)._.emotion_strengths[emotion] for text in (weaker, stronger))
    assert 0 < low < high


@pytest.mark.parametrize(("text", "tokens"), rows("tokens.tsv"))
def test_tokens(tokenizer, text, tokens):
    assert [token.text for token in tokenizer(text) if not token.is_space] == tokens.split()
