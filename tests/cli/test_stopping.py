"""Every command ends as `tag` does when it is stopped from outside."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")

EMOTIVE = [sys.executable, "-m", "spacy_emotive"]
# Windows gives EINVAL where other systems give EPIPE.
AS_ON_WINDOWS = """
import errno, io, sys
from spacy_emotive.__main__ import main

class Pipe(io.FileIO):
    def write(self, content):
        try:
            return super().write(content)
        except BrokenPipeError:
            raise OSError(errno.EINVAL, "Invalid argument") from None

sys.stdout = io.TextIOWrapper(io.BufferedWriter(Pipe(1, "w", closefd=False)))
main()
"""


@pytest.mark.parametrize(
    "program", [EMOTIVE, [sys.executable, "-c", AS_ON_WINDOWS]], ids=["posix", "windows"]
)
@pytest.mark.parametrize(
    "arguments", [["explain", "so scared"], ["ontology", "export"], ["tag", "-"]]
)
def test_a_closed_pipe_ends_a_command_quietly(program, arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        result = subprocess.run(
            [*program, *arguments], input=b"so sad\n", stdout=pipe, stderr=subprocess.PIPE
        )
    assert (result.returncode, result.stderr) == (141, b"")


def test_another_invalid_argument_is_not_taken_for_a_closed_pipe(tmp_path, run_python):
    script = """
import errno, os
from spacy_emotive.__main__ import main

def refuse(descriptor):
    raise OSError(errno.EINVAL, "Invalid argument")

os.fsync = refuse
main()
"""
    (tmp_path / "posts.txt").write_text("so sad\n")
    result = run_python("-c", script, "tag", tmp_path / "posts.txt", "-o", tmp_path / "out.csv")
    assert result.returncode == 1
    assert "out.csv: Invalid argument" in result.stderr


def test_kill_unwinds_a_command(tmp_path):
    posts = tmp_path / "posts.jsonl"
    os.mkfifo(posts)
    command = [*EMOTIVE, "evaluate", posts]
    # Opening a named pipe waits until the command has begun to read it.
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process, posts.open("w"):
        process.terminate()
        assert (process.wait(), process.stderr.read()) == (143, b"")
