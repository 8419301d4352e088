"""Closing the workers while they still have jobs."""

import os
import threading
import time
from contextlib import closing

import psutil
import pytest

from spacy_emotive.tagging.workers import Workers

GIVE_UP_SECONDS = 180


@pytest.fixture
def slow_threads():
    """New threads lag behind the main one, as they do on a busy machine."""
    threading.setprofile(lambda *_: time.sleep(0.001))
    yield
    threading.setprofile(None)


def test_closing_just_after_a_job_was_handed_over_fails_in_no_thread(slow_threads, monkeypatch):
    failures = []
    monkeypatch.setattr(threading, "excepthook", failures.append)
    with closing(Workers("analyzer", 2)) as pool:
        results = pool.submit(str.upper) + pool.submit(str.title) + pool.drain()
        pool.submit(str.upper)
        pool.submit(str.upper)
    assert results == ["ANALYZER", "Analyzer"]
    assert failures == []


def test_closing_ends_a_worker_in_the_middle_of_a_job(tmp_path):
    def long_job(_):
        (tmp_path / str(os.getpid())).touch()
        time.sleep(GIVE_UP_SECONDS)
        (tmp_path / "finished").touch()

    with closing(Workers("analyzer", 2)) as pool:
        pool.submit(str.upper)
        pool.submit(long_job)
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while not any(tmp_path.iterdir()) and time.monotonic() < deadline:
            time.sleep(0.01)
    assert not (tmp_path / "finished").exists()
    (worker,) = tmp_path.iterdir()
    assert not psutil.pid_exists(int(worker.name))
