"""Inputs that once broke something, found by fuzzing or by leaning on the product."""

import json
import os
import subprocess
import sys

import pytest

import spacy_emotive


@pytest.mark.parametrize("clitic", ["n't", "'s", "’ve"])
def test_an_endless_contraction_is_one_word(bundled, clitic):
    text = f"is{clitic * 5000}. furious"
    assert [cue.text for cue in bundled(text).cues] == ["furious"]
    assert len(spacy_emotive.load()(text)) == 3


def test_explain_reads_an_emoji_in_an_ascii_locale():
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "spacy_emotive", "explain", "--json", "café 😡"]
    output = subprocess.check_output(command, env=os.environ | ascii_locale)
    assert [(cue["text"], cue["start_char"]) for cue in json.loads(output)["cues"]] == [("😡", 5)]
