"""Help play and series play that ends in stalemate."""

from movegen.kernels.jit import Words, inline, kernel
from solver.kernels.last_moves import endings_by_trial
from solver.kernels.lines import line_search
from solver.lines.layout import FORCED


@kernel
def _list_endings(memory: Words, frame: Words) -> int:

    return endings_by_trial(frame, True, memory[FORCED] != 0)


@inline
def _open_bound(memory: Words, frame: Words) -> None:
    return


@inline
def _within_reach(memory: Words, frame: Words, victim_moves: int, finisher_moves: int, role: int) -> bool:
    return True


@inline
def _useful_moves(
    memory: Words, frame: Words, count: int, victim_moves: int, finisher_moves: int, role: int
) -> int:
    return count


@inline
def _hand_down(memory: Words, frame: Words, move: int, after: Words) -> None:
    return


entry = line_search(_list_endings, _open_bound, _within_reach, _useful_moves, _hand_down)
