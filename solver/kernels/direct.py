"""Directmates and direct stalemates."""

from movegen.kernels.jit import Words, inline, kernel
from movegen.kernels.watch import NODES
from movegen.rules import has_bare_king, has_fatal_check
from solver.forced.layout import SEEKS_STALEMATE
from solver.kernels.aim import can_end, has_ended
from solver.kernels.forcing import forcing_search
from solver.kernels.genre import FAILS, OPEN, ForcedGenre
from solver.kernels.settings import ANTI_CHECK, BARE_KING, uses


@kernel
def _wins_in_one(memory: Words, frame: Words) -> bool:
    memory[NODES] += 1
    return can_end(memory, frame)


@inline
def _at_a_glance(memory: Words, frame: Words, plies: int) -> int:
    if memory[SEEKS_STALEMATE]:
        return OPEN
    if plies == 2:
        return FAILS if uses(memory, ANTI_CHECK) and has_fatal_check(frame) else OPEN
    return FAILS if plies & 1 and uses(memory, BARE_KING) and has_bare_king(frame) else OPEN


entry = forcing_search(ForcedGenre(has_ended, _wins_in_one, _at_a_glance))
