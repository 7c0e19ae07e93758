"""Find every key: test each first move at each length, shortest first, on several threads."""

import contextlib
from collections.abc import Callable, Sequence
from contextvars import copy_context

from movegen.board import Board
from movegen.kernels.watch import Stopped, Watch
from movegen.move import Move
from solver.forced.findings import Findings
from solver.forced.prover import Prover

# Shorter tests end before a thread has started.
_THREADS_FROM_LENGTH = 4


class KeySearch:
    def __init__(self, board: Board, new_prover: Callable[[], Prover], threads: int, watch: Watch) -> None:
        self.findings = Findings()
        self._board = board
        self._codes = board.codes()
        self._new_prover = new_prover
        self._provers = [new_prover()]
        self._open = self.prover.attacks(board)
        self._threads = threads
        self._watch = watch

    @property
    def prover(self) -> Prover:
        return self._provers[0]

    def deepen(self, first_only: bool = False) -> None:
        """Test the first moves that are not yet keys at the next length. Raises Stopped."""
        length = self.findings.exhausted + 1
        candidates = list(self._open)
        waiting = iter(enumerate(candidates))
        found: dict[int, Move] = {}

        def work(prover: Prover) -> None:
            for index, code in waiting:
                if first_only and found:
                    return
                self._report(length, index, len(candidates), [*self.findings.keys, *found.values()])
                if prover.loses(self._board.play(code), length - 1):
                    found[index] = self._board.describe(code, self._codes)

        try:
            self._run(work, self._threads if length >= _THREADS_FROM_LENGTH else 1)
        finally:
            # Moves are handed out in order, so the first key is the same on any number of threads.
            for index in sorted(found)[: 1 if first_only else None]:
                self.findings.keys[found[index]] = length
                self._open.remove(found[index].code)
        if not (first_only and found):
            self.findings.exhausted = length

    def _run(self, work: Callable[[Prover], None], threads: int) -> None:
        if threads == 1:
            work(self.prover)
            return
        from concurrent.futures import ThreadPoolExecutor

        self._provers += [self._new_prover() for _ in range(len(self._provers), threads)]
        with ThreadPoolExecutor(threads) as pool:
            for task in [pool.submit(copy_context().run, work, prover) for prover in self._provers]:
                with contextlib.suppress(Stopped):
                    task.result()
        self._watch.check()

    def _report(self, length: int, index: int, total: int, keys: Sequence[Move]) -> None:
        proved = f"; proved {', '.join(f'1.{key}!' for key in keys[:3])}" if keys else ""
        self._watch.status = f"length {length}, first move {index + 1} of {total}{proved}"
