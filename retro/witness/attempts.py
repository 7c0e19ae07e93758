"""Loosen, plan and unplay, over and over with other luck and growing effort, until a game comes out."""

from collections.abc import Iterator
from itertools import count
from random import Random

from movegen.kernels.loader import Kernel
from movegen.kernels.memory import Memory
from movegen.kernels.watch import NODES, Watch
from movegen.squares import SQUARE_NAMES
from retro.witness import layout

WITNESS_KERNEL = Kernel("retro.witness.entry", "witness search")

_LOOSEN_PATIENCE = 60
_PLAN_WORK = 100_000
_UNPLAY_PATIENCE = 150
_SETBACKS = 6
_SHAKE = 8
_DETOURS = (0, 10, 30, 100)
_US = 16
_HEATS = (1, 2, 2, 3)
_FRESH = 0.3
_PRICES = (4, 12, 30, 60)


def candidate_games(state: list[int], memory: Memory, budget: int, watch: Watch) -> Iterator[tuple[str, ...]]:
    """Games that the kernel believes to reach the state, for as long as the budget lasts."""
    for offset, word in enumerate(state):
        memory.words[layout.DIAGRAM + offset] = word
    attempts = _Attempts(memory, budget, watch)
    for number in count(1):
        if attempts.work_left <= 0:
            return
        # 1, 2, 1, 4, 1, 2, 1, 8, ...: many short tries, and now and then a long one.
        scale = min(number & -number, 16)
        if attempts.loosen(scale) and attempts.plan(scale) and attempts.unplay(scale):
            trail = memory.words[layout.TRAIL : layout.TRAIL + memory.words[layout.PLIES]]
            yield tuple(_uci(unmove) for unmove in reversed(trail))


def _uci(unmove: int) -> str:
    promotes = unmove & layout.SPECIAL == layout.PROMOTION
    suffix = layout.KIND_LETTERS[unmove >> layout.KIND_SHIFT & 7].lower() if promotes else ""
    return SQUARE_NAMES[unmove & 63] + SQUARE_NAMES[unmove >> 6 & 63] + suffix


class _Attempts:
    def __init__(self, memory: Memory, budget: int, watch: Watch) -> None:
        self._memory, self._words = memory, memory.words
        self._budget = budget
        self._watch = watch
        self._random = Random(0)
        self._failures = 0

    @property
    def work_left(self) -> int:
        return self._budget - self._words[NODES]

    def loosen(self, scale: int) -> bool:
        self._run(layout.LOOSEN, _LOOSEN_PATIENCE * scale, temper=self._random.choice(_PRICES))
        return self._words[layout.START + layout.CALM] >= 2

    def plan(self, scale: int) -> bool:
        # Loosened positions differ little, so the last orders are a good start, unless they led nowhere.
        if self._random.random() < _FRESH:
            self._words[layout.ORDERS] = 0
        self._words[layout.DETOURS] = self._random.choice(_DETOURS) if self._failures else 0
        effort = min(_PLAN_WORK * scale, self.work_left)
        return self._run(layout.PLAN, effort, temper=self._random.choice(_HEATS)) == 0

    def unplay(self, scale: int) -> bool:
        """Where the search is stuck, take back part of its way and let it try again."""
        least, setbacks = layout.MAX_EVENTS, 0
        while setbacks < _SETBACKS and self.work_left > 0:
            score = self._run(layout.UNPLAY, _UNPLAY_PATIENCE * min(scale, _US), temper=_SHAKE * setbacks)
            if score == 0:
                return True
            stage = score // layout.STAGE_WORTH
            setbacks = 0 if stage < least else setbacks + 1
            least = min(least, stage)
            plies = self._words[layout.PLIES] - self._random.randrange(8 << setbacks)
            self._words[layout.PLIES] = max(plies, self._words[layout.LOOSE_PLIES])
        self._failures += 1
        return False

    def _run(self, task: int, effort: int, temper: int = 0) -> int:
        self._words[layout.EFFORT], self._words[layout.TEMPER] = effort, temper
        outcome = WITNESS_KERNEL(task, self._memory)
        self._watch.check()
        return outcome
