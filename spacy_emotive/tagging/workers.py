"""Processes that run jobs with a copy of the analyzer, and give the results in order.

The standard library's pools share one pipe among their workers, and can wait for ever when one
is killed while it writes. Here each worker has its own, which ends when either side does.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import connection, resource_tracker
from typing import Any

from spacy_emotive.errors import EmotiveError

# Starting workers takes about as long as this many batches do.
_JOBS_BEFORE_WORKERS = 8


class Workers:
    """Runs the first jobs in this process, and starts workers only if more follow."""

    def __init__(self, analyzer: Any, count: int | None) -> None:
        self._analyzer = analyzer
        self._count = count or _usable_cores()
        self._jobs_before_workers = 1 if count else _JOBS_BEFORE_WORKERS
        self._processes: dict[Any, Any] = {}
        self._running: dict[Any, int] = {}
        self._results: dict[int, Any] = {}
        self._submitted = 0
        self._returned = 0

    def submit(self, job: Callable[[Any], Any]) -> list[Any]:
        """Hand over a job, waiting for a free worker. Return the results that are next in order."""
        if self._count == 1 or self._submitted < self._jobs_before_workers:
            self._results[self._submitted] = job(self._analyzer)
        else:
            with self._noticing_deaths():
                if not self._processes:
                    self._start()
                # The second test keeps results from piling up behind one slow job.
                while len(self._running) == self._count or (
                    len(self._results) > 2 * self._count and self._returned not in self._results
                ):
                    self._receive()
                pipe = next(pipe for pipe in self._processes if pipe not in self._running)
                pipe.send(job)
            self._running[pipe] = self._submitted
        self._submitted += 1
        return self._next_results()

    def drain(self) -> list[Any]:
        """Wait for every job, and return the remaining results."""
        with self._noticing_deaths():
            while self._running:
                self._receive()
        return self._next_results()

    def close(self) -> None:
        for process in self._processes.values():
            process.kill()
        for pipe, process in self._processes.items():
            process.join()
            pipe.close()

    def _start(self) -> None:
        # Forking is unsafe once Arrow or a maths library has started threads.
        context = multiprocessing.get_context("spawn")
        with _interrupts_held():
            for _ in range(self._count):
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
                theirs.close()
                self._processes[ours] = process
        for pipe in self._processes:
            pipe.send(self._analyzer)

    def _receive(self) -> None:
        pipe: Any = connection.wait(list(self._running))[0]
        result = pipe.recv()
        if isinstance(result, EmotiveError):
            raise result
        self._results[self._running.pop(pipe)] = result

    def _next_results(self) -> list[Any]:
        results = []
        while self._returned in self._results:
            results.append(self._results.pop(self._returned))
            self._returned += 1
        return results

    @contextmanager
    def _noticing_deaths(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError) as error:
            raise EmotiveError(
                "A worker process was killed or could not start, perhaps for lack of memory. "
                "Try again with fewer --workers."
            ) from error


def _serve(pipe: Any) -> None:
    # Ctrl-C reaches every process of the terminal. The main one answers it for all.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        analyzer = pipe.recv()
        while True:
            job = pipe.recv()
            try:
                pipe.send(job(analyzer))
            except EmotiveError as error:
                pipe.send(error)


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


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
