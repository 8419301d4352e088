"""`emotive tag` as a real process, while things go wrong around it."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

import psutil
import pytest

resource = pytest.importorskip("resource", reason="needs POSIX signals and limits")

LINES = b"".join(b'{"id": %d, "text": "so scared of number %d"}\n' % (n, n) for n in range(5000))
# Only so that a hang fails the test instead of stalling the suite.
GIVE_UP_SECONDS = 180


@pytest.fixture
def start(tmp_path):
    started = []

    def start(*arguments, **settings):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-m", "spacy_emotive", "tag", "--fast", *arguments]
        process = subprocess.Popen(
            command, cwd=tmp_path, bufsize=0, start_new_session=True, **pipes | settings
        )
        watchdog = threading.Timer(GIVE_UP_SECONDS, process.kill)
        watchdog.start()
        started.append((process, watchdog))
        return process

    yield start
    for process, watchdog in started:
        watchdog.cancel()
        process.kill()
        process.wait()


def workers_of(process):
    """Feed the process until both of its workers are there."""
    while True:
        process.stdin.write(LINES)
        children = psutil.Process(process.pid).children()
        workers = [child for child in children if "popen_loky" in " ".join(child.cmdline())]
        if len(workers) == 2:
            return workers


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize("mishap", ["ctrl-c", "terminated", "worker killed"])
def test_a_stopped_run_leaves_the_earlier_result_and_nothing_else(start, tmp_path, mishap):
    (tmp_path / "out.jsonl").write_text("earlier")
    process = start("-", "-o", "out.jsonl", "--workers", "2")
    workers = workers_of(process)
    if mishap == "ctrl-c":
        os.killpg(process.pid, signal.SIGINT)
    elif mishap == "terminated":
        process.terminate()
    else:
        workers[0].kill()
    _, errors = process.communicate(LINES * 2)
    assert process.returncode > 0
    assert b"Traceback" not in errors
    assert (b"worker process" in errors) == (mishap == "worker killed")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]
    assert all(map(has_ended, workers))


def test_workers_end_when_the_main_process_is_killed(start, tmp_path):
    process = start("-", "-o", "out.jsonl", "--workers", "2")
    workers = workers_of(process)
    process.kill()
    deadline = time.monotonic() + GIVE_UP_SECONDS
    while not all(map(has_ended, workers)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert all(map(has_ended, workers))
    assert not (tmp_path / "out.jsonl").exists()


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv.gz", "out.parquet"])
def test_a_full_disk_leaves_the_earlier_result(start, tmp_path, name):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    (tmp_path / name).write_text("earlier")
    process = start("-", "-o", name, preexec_fn=fill_disk)
    _, errors = process.communicate(LINES)
    assert process.returncode > 0
    assert f"Cannot write {name}".encode() in errors and b"Traceback" not in errors
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_standard_output_gets_one_message(start):
    with open("/dev/full", "wb") as full:
        process = start("-", stdout=full)
        _, errors = process.communicate(b"hello\n")
    assert process.returncode > 0
    assert errors.count(b"No space left") == 1


def test_a_closed_pipe_ends_the_run_quietly(start, tmp_path):
    (tmp_path / "in.jsonl").write_bytes(LINES * 4)
    process = start("in.jsonl", "--workers", "2")
    for _ in range(5000):
        process.stdout.read(1000)
    process.stdout.close()
    assert process.stderr.read() == b""
    assert process.wait() == 141


@pytest.mark.parametrize(
    ("header", "line"),
    [(b"", b'{"text": "so scared"}\n'), (b"", b"so scared\n"), (b"id,text\n", b"1,so scared\n")],
)
def test_a_live_pipe_is_answered_line_by_line(start, header, line):
    process = start("-", "--workers", "2")
    process.stdin.write(header)
    for _ in range(3):
        process.stdin.write(line)
        assert json.loads(process.stdout.readline())["emotion"] == "fear"
    process.stdin.close()
    assert process.wait() == 0
