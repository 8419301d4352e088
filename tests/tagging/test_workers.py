"""Starting and closing the workers at awkward moments."""

import _thread
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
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


def test_ctrl_c_while_the_pool_starts_waits_until_it_can_be_closed(monkeypatch):
    start = threading.Thread.start

    def start_after_ctrl_c(thread):
        monkeypatch.undo()
        # Python runs the handler here whichever thread the system gave the signal to.
        _thread.interrupt_main()
        start(thread)

    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt), closing(Workers("analyzer", 2)) as pool:
            pool.submit(str.upper)
            monkeypatch.setattr(threading.Thread, "start", start_after_ctrl_c)
            pool.submit(str.upper)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, earlier)


def test_workers_can_be_used_from_another_thread():
    def run():
        with closing(Workers("analyzer", 2)) as pool:
            return pool.submit(str.upper) + pool.submit(str.title) + pool.drain()

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(run).result() == ["ANALYZER", "Analyzer"]
