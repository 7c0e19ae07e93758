"""Run the independent tasks of a composer's tool on every core.

Trying a candidate is mostly Python, so the workers are processes. They are spawned, as on Windows.
"""

import contextlib
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from multiprocessing.synchronize import Event
from typing import TypeVar

from movegen.kernels.watch import Watch, current_watch
from movegen.letters import Alphabet, current_alphabet, using

Outcome = TypeVar("Outcome")

_ALONE_SECONDS = 0.3  # a shorter run is over before a process has started
_halt: Event | None = None  # in a worker: set when the main process wants no more


class Workshop:
    """A task must return what it has when its watch stops, and must be picklable."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._context = multiprocessing.get_context("spawn")
        self._pool: ProcessPoolExecutor | None = None
        self._worked = 0.0

    def close(self) -> None:
        if self._pool:
            self._halt.set()
            self._pool.shutdown(cancel_futures=True)

    def outcomes(self, tasks: Iterable[Callable[[], Outcome]]) -> Iterator[Outcome]:
        """In the order of the tasks. None is begun once the current watch has stopped."""
        watch, tasks = current_watch(), iter(tasks)
        while not (self._jobs > 1 and self._worked > _ALONE_SECONDS):
            if watch.stopped or (task := next(tasks, None)) is None:
                return
            start = time.monotonic()
            yield task()
            self._worked += time.monotonic() - start
        running: deque[Future[Outcome]] = deque()
        pool = self._started()
        try:
            while True:
                while sum(not each.done() for each in running) <= self._jobs and not watch.stopped:
                    if (task := next(tasks, None)) is None:
                        break
                    running.append(pool.submit(_work, task, current_alphabet()))
                if not running:
                    return
                if watch.stopped:
                    self._halt.set()
                wait([each for each in running if not each.done()], 0.05, "FIRST_COMPLETED")
                while running and running[0].done():
                    yield running.popleft().result()
        finally:
            self._halt.set()
            wait(running)
            self._halt.clear()

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            self._halt = self._context.Event()
            self._pool = ProcessPoolExecutor(self._jobs, self._context, _enrol, (self._halt,))
        return self._pool


def _enrol(halt: Event) -> None:
    global _halt
    _halt = halt
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the main process, which keeps what we find
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        with contextlib.suppress(OSError):
            parent.join()
        os._exit(0)


def _work(task: Callable[[], Outcome], alphabet: Alphabet) -> Outcome:
    def in_letters() -> Outcome:
        with using(alphabet):
            return task()

    def heed(watch: Watch) -> None:
        if _halt and _halt.is_set():
            watch.stop()

    heed(watch := Watch())
    return watch.run(in_letters, heed)
