"""Processes that run jobs with a copy of the analyzer, and give the results in order."""

import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, contextmanager
from functools import cache
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any

from spacy_emotive.errors import EmotiveError
from spacy_emotive.util.atomic import write_errors

Job = Callable[[Any], Any]

# Starting workers takes about as long as this many batches do.
_JOBS_BEFORE_WORKERS = 8
_ANALYZER_FILE = "analyzer"
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Workers:
    """Runs the first jobs in this process, and starts workers only if more follow.

    Results come back in files. Through the pool's one pipe, a worker that is killed halfway
    through a large result would leave this process waiting for the rest for ever.
    """

    def __init__(self, analyzer: Any, count: int | None) -> None:
        self._analyzer = analyzer
        self._count = count
        self._jobs_before_workers = 1 if count else _JOBS_BEFORE_WORKERS
        self._submitted = 0
        self._running: deque[Future[Path]] = deque()
        self._pool: Any = None
        self._cleanup = ExitStack()

    def submit(self, job: Job) -> list[Any]:
        """Hand over a job, waiting if many are ahead. Return the results that are next in order."""
        self._submitted += 1
        if self._submitted <= self._jobs_before_workers:
            return [job(self._analyzer)]
        from joblib.externals.loky import cpu_count

        self._count = self._count or cpu_count()
        if self._count == 1:
            return [job(self._analyzer)]
        with _failures_named():
            if not self._pool:
                self._start()
            with _stops_put_off(), _interrupts_held():
                self._running.append(self._pool.submit(_run, job, self._folder, self._submitted))
        return self._results(leave=2 * self._count)

    def drain(self) -> list[Any]:
        """Wait for every job, and return the remaining results."""
        return self._results(leave=0)

    def close(self) -> None:
        self._cleanup.close()

    def _start(self) -> None:
        from joblib.externals.loky import ProcessPoolExecutor

        folder = self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="emotive-"))
        self._folder = Path(folder)
        (self._folder / _ANALYZER_FILE).write_bytes(pickle.dumps(self._analyzer))
        self._pool = ProcessPoolExecutor(
            self._count, initializer=_prepare, initargs=(os.getpid(), folder), env=_ONE_THREAD
        )
        self._cleanup.callback(self._stop)

    def _stop(self) -> None:
        # The workers end when this file goes. With kill_workers=True instead, loky's own thread
        # fails with a traceback on any job that it has not passed on yet.
        (self._folder / _ANALYZER_FILE).unlink(missing_ok=True)
        self._pool.shutdown()

    def _results(self, leave: int) -> list[Any]:
        results, running = [], self._running
        while running and (len(running) > leave or running[0].done()):
            with _failures_named():
                file = running.popleft().result()
                results.append(pickle.loads(file.read_bytes()))
                file.unlink()
        return results


def _prepare(parent: int, folder: str) -> None:
    # Ctrl-C reaches every process of the terminal. The main one answers it for all.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(parent, folder), daemon=True).start()


def _end_with(parent: int, folder: str) -> None:
    """End this worker, even within a job, once the analyzer's file or the main process is gone.

    After `kill -9` of the main process, loky's workers would wait for a job for ever.
    """
    # Windows goes on reporting a parent that has gone, and its parent may be a launcher.
    analyzer_file = Path(folder, _ANALYZER_FILE)
    while analyzer_file.exists() and (os.getppid() == parent or sys.platform == "win32"):
        time.sleep(0.05)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def _run(job: Job, folder: Path, number: int) -> Path:
    file = folder / str(number)
    file.write_bytes(pickle.dumps(job(_analyzer(folder))))
    return file


@cache
def _analyzer(folder: Path) -> Any:
    return pickle.loads((folder / _ANALYZER_FILE).read_bytes())


@contextmanager
def _failures_named() -> Iterator[None]:
    try:
        with write_errors(f"in the temporary folder {tempfile.gettempdir()}"):
            yield
    except BrokenExecutor as error:
        raise EmotiveError(
            "A worker process was killed or could not start, perhaps for lack of memory. "
            "Try again with fewer --workers."
        ) from error


@contextmanager
def _stops_put_off() -> Iterator[None]:
    """Answer Ctrl-C and `kill` afterwards: a pool that is half started cannot be shut down."""
    received: list[int] = []
    try:
        with ExitStack() as handlers:
            for stop in (signal.SIGINT, signal.SIGTERM):
                handler = signal.getsignal(stop)
                if callable(handler) and threading.current_thread() is threading.main_thread():
                    handlers.callback(signal.signal, stop, handler)
                    signal.signal(stop, lambda number, _: received.append(number))
            yield
    finally:
        if received:
            signal.raise_signal(received[0])


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit the block, so Ctrl-C while they start prints no tracebacks."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # which would otherwise lift the block as it starts
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)
