"""Every command ends as `tag` does when it is stopped from outside."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")

EMOTIVE = [sys.executable, "-m", "spacy_emotive"]


@pytest.mark.parametrize("arguments", [["explain", "so scared"], ["ontology", "export"]])
def test_a_closed_pipe_ends_a_command_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        result = subprocess.run([*EMOTIVE, *arguments], stdout=pipe, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (141, b"")


def test_kill_unwinds_a_command(tmp_path):
    posts = tmp_path / "posts.jsonl"
    os.mkfifo(posts)
    command = [*EMOTIVE, "evaluate", posts]
    # Opening a named pipe waits until the command has begun to read it.
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process, posts.open("w"):
        process.terminate()
        assert (process.wait(), process.stderr.read()) == (143, b"")
