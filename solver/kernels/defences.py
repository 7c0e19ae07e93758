"""Order the defences by what it will cost to show that they hold.

The first defence tried nearly always holds, so what counts is the size of the tree below it, and the
number of moves that it leaves the attacker foretells that best: a check leaves few.
"""

from collections.abc import Callable

from movegen.kernels.jit import Words, at, kernel
from movegen.rules import FRAME_WORDS, MOVE_BITS, MOVES, count_moves, list_moves, play
from solver.kernels.bounds import known_bounds
from solver.kernels.genre import ForcedGenre
from solver.kernels.settings import TABLE_CUTOFF, uses

REFUTED = -1


def defence_lister(genre: ForcedGenre) -> Callable[[Words, Words, Words, int], int]:
    has_lost = genre.has_lost

    @kernel
    def open_defences(memory: Words, table: Words, frame: Words, moves: int) -> int:
        """List the defences still to be searched, each with its cost, and count them; or REFUTED."""
        count = list_moves(frame, at(frame, MOVES))
        if count == 0:
            return 0 if has_lost(memory, frame) else REFUTED
        after = at(frame, FRAME_WORDS)
        kept = 0
        for index in range(count):
            defence = frame[MOVES + index]
            play(frame, defence, after)
            fails_in, wins_in = known_bounds(memory, table, after) if uses(memory, TABLE_CUTOFF) else (0, 255)
            if fails_in >= moves:
                return REFUTED
            if wins_in > moves:
                frame[MOVES + kept] = count_moves(after) << MOVE_BITS | defence
                kept += 1
        return kept

    return open_defences
