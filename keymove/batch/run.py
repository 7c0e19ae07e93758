"""A run over a collection: entries are taken one at a time by whichever job is free.

Each job is a thread here. The first solves in this process, and the others hand their problems to worker
processes, which are started only once the run has lasted long enough to repay their start-up.
"""

import contextlib
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Protocol

from keymove.batch.local import LocalSolver, unstarted
from movegen.errors import InputError
from movegen.kernels.watch import Stopped
from movegen.letters import Alphabet, using
from problems.formats.entry import Entry
from problems.problem import Problem
from problems.stipulation import Stipulation
from problems.twins.forms import Form, Unmade
from solver.genres import solver_for
from solver.options import Options
from solver.result import Result
from solver.solving import refusal

WORKER_DELAY = 0.1
_TICK = 0.05
_GRACE = 0.8  # seconds that an interrupted job has to hand in what it proved
_MOST_AHEAD = 20_000  # results that may wait behind a slow problem


@dataclass(frozen=True, slots=True)
class Checked:
    entry: Entry
    problem: Problem | None  # None if the entry could not be read, or its twin could not be made
    result: Result


class _Solver(Protocol):
    def solve(self, problem: Problem) -> Result: ...
    def interrupt(self) -> None: ...


class Batch:
    """`results()` runs it once. `interrupt()` may be called from any thread, or from a signal handler."""

    def __init__(
        self,
        entries: Iterable[Entry],
        options: Options,
        *,
        jobs: int = 1,
        time_limit: float | None = None,
        variant: str = "orthodox",
    ) -> None:
        self.interrupted = False
        self.finished = 0
        self.running: dict[int, tuple[Entry, float]] = {}  # by place in the input, with the starting time
        self._entries = enumerate(_with_forms(entries, variant, options.letters))
        self._settings = options, time_limit
        self._jobs = jobs
        self._loader = LocalSolver(options, None)
        self._solvers: list[_Solver] = [self._loader]
        self._loaded: set[Stipulation] = set()
        self._taking = threading.Lock()
        self._loading = threading.Lock()
        self._room = threading.Semaphore(_MOST_AHEAD)
        self._events: queue.SimpleQueue[tuple[int, Checked] | BaseException | None] = queue.SimpleQueue()
        self._taken = 0
        self._drained = threading.Event()
        self._deadline = float("inf")

    def results(self, tick: Callable[[], None] = lambda: None) -> Generator[Checked, None, None]:
        """The results in input order. After an interruption, those of the entries that were begun."""
        for job in range(self._jobs):
            threading.Thread(target=self._job, args=(job,), daemon=True).start()
        waiting: dict[int, Checked] = {}
        shown = 0
        try:
            while not (self._drained.is_set() and shown == self._taken) and time.monotonic() < self._deadline:
                self._receive(waiting)
                while shown in waiting:
                    yield waiting.pop(shown)
                    shown += 1
                    self._room.release()
                tick()
            yield from (waiting[index] for index in sorted(waiting))
        finally:
            self._stop()

    def interrupt(self) -> None:
        self.interrupted = True

    def _receive(self, waiting: dict[int, Checked]) -> None:
        if self.interrupted and self._deadline == float("inf"):
            self._deadline = time.monotonic() + _GRACE
            self._stop()
        with contextlib.suppress(queue.Empty):
            event = self._events.get(timeout=_TICK)
            if isinstance(event, BaseException):
                raise event
            if event:
                waiting[event[0]] = event[1]
                self.finished += 1

    def _stop(self) -> None:
        self._drained.set()
        self._room.release(self._jobs)
        for solver in list(self._solvers):
            solver.interrupt()

    def _job(self, job: int) -> None:
        if sys.platform != "win32":
            # Child processes inherit this, so the terminal's Ctrl-C reaches only the main thread.
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            if job == 0:
                self._work(LocalSolver(*self._settings), lambda: True)
            elif not self._drained.wait(WORKER_DELAY):
                self._employ_workers()
        except BaseException as failure:
            self._events.put(failure)

    def _employ_workers(self) -> None:
        """One process, and another if it dies. Where none can start, the first job does all the work."""
        from keymove.batch.worker import Worker

        while not self._drained.is_set():
            try:
                worker = Worker(*self._settings)
            except OSError:
                return
            with contextlib.closing(worker):
                self._work(worker, lambda: worker.alive)  # noqa: B023 (called only in this turn)

    def _work(self, solver: _Solver, is_fit: Callable[[], bool]) -> None:
        self._solvers.append(solver)
        while is_fit() and (taken := self._take()):
            index, (entry, form) = taken
            self.running[index] = entry, time.monotonic()
            checked = self._check(entry, form, solver)
            del self.running[index]
            self._events.put((index, checked))

    def _take(self) -> tuple[int, tuple[Entry, Form]] | None:
        self._room.acquire()
        with self._taking:
            taken = None if self._drained.is_set() else next(self._entries, None)
            if taken and not self._drained.is_set():
                self._taken += 1
                return taken
            self._drained.set()
        self._events.put(None)
        return None

    def _check(self, entry: Entry, form: Form, solver: _Solver) -> Checked:
        entry_id = None if entry.id is None else str(entry.id)
        if isinstance(form, Unmade):
            return Checked(entry, None, replace(refusal(form.error, entry_id), twin=form.twin))
        try:
            self._load_kernels(form.stipulation)
            result = solver.solve(form)
        except InputError as error:
            result = refusal(error, entry_id)
        except Stopped:
            result = unstarted(form)
        return Checked(entry, form, replace(result, twin=form.twin, twinning=form.twinning))

    def _load_kernels(self, stipulation: Stipulation) -> None:
        """Compile here, once, what every worker would otherwise compile for itself."""
        if stipulation not in self._loaded:
            with self._loading:
                self._loader.run(lambda: solver_for(stipulation).load_kernels(stipulation))
                self._loaded.add(stipulation)


def _with_forms(entries: Iterable[Entry], variant: str, letters: Alphabet) -> Iterator[tuple[Entry, Form]]:
    """Each twin is a task of its own, so that twins are solved side by side like any other problems."""
    for entry in entries:
        with using(letters):
            forms = entry.forms(variant)
        yield from ((entry, form) for form in forms)
