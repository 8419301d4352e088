"""Inputs that once broke something, found by fuzzing or by leaning on the product."""

import errno
import json
import os
import subprocess
import sys

import pytest

import spacy_emotive
from spacy_emotive.errors import EmotiveError
from spacy_emotive.util.atomic import replacing_file, replacing_folder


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


def test_a_full_disk_names_the_users_folder_and_not_the_draft(tmp_path):
    output = tmp_path / "model"
    with (
        pytest.raises(EmotiveError) as caught,
        replacing_folder(output) as draft,
        replacing_file(draft / "part"),
    ):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert str(caught.value) == f"Cannot write {output}: No space left on device."
    assert list(tmp_path.iterdir()) == []


def test_ctrl_c_during_start_up_shows_no_traceback(run_python):
    script = """
import runpy, sys
def interrupt(event, arguments):
    if event == "import" and arguments[0] == "typer":
        raise KeyboardInterrupt
sys.addaudithook(interrupt)
runpy.run_module("spacy_emotive", run_name="__main__")
"""
    result = run_python("-c", script)
    assert (result.returncode, result.stderr) == (130, "")
