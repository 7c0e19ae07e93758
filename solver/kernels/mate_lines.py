"""Help play and series play that ends in mate."""

from movegen.kernels.jit import Words, inline, kernel
from movegen.rules import list_mates
from solver.kernels.forced_mate import all_replies_mate
from solver.kernels.last_moves import endings_by_trial
from solver.kernels.lines import line_search
from solver.kernels.settings import MATE_GENERATOR, uses
from solver.lines.layout import FORCED


@kernel
def _list_endings(memory: Words, frame: Words) -> int:
    if not uses(memory, MATE_GENERATOR):
        return endings_by_trial(frame, False, memory[FORCED] != 0)
    return 0 if memory[FORCED] and not all_replies_mate(frame) else list_mates(frame, False)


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
