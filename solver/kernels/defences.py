"""Order the defences by what it will cost to show that they hold.

The first defence tried nearly always holds, so what counts is the size of the tree below it, and the
number of moves that it leaves the attacker foretells that best: a check leaves few.
"""

from collections.abc import Callable

from movegen.kernels.jit import Words, at, inline, kernel
from movegen.rules import (
    FRAME_WORDS,
    MOVE_BITS,
    MOVE_MASK,
    MOVES,
    count_moves,
    list_moves,
    play,
)
from solver.kernels.bounds import announce_bounds, known_bounds
from solver.kernels.genre import ForcedGenre
from solver.kernels.settings import TABLE_CUTOFF, uses

REFUTED = -1
# With fewer moves left, looking every defence up takes longer than searching the best one.
_LOOK_AHEAD_FROM = 3


@inline
def _drop_known(memory: Words, table: Words, frame: Words, count: int, moves: int) -> int:
    """Keep the defences that the table knows nothing about."""
    after = at(frame, FRAME_WORDS)
    kept = 0
    for index in range(count):
        play(frame, frame[MOVES + index] & MOVE_MASK, after)
        fails_in, wins_in = known_bounds(memory, table, after)
        if fails_in >= moves:
            return REFUTED
        frame[MOVES + kept] = frame[MOVES + index]
        kept += wins_in > moves
    return kept


def defence_lister(genre: ForcedGenre) -> Callable[[Words, Words, Words, int], int]:
    has_lost = genre.has_lost

    @kernel
    def open_defences(memory: Words, table: Words, frame: Words, moves: int) -> int:
        """List the defences still to be searched, each with its cost, and count them; or REFUTED."""
        count = list_moves(frame, at(frame, MOVES))
        if count == 0:
            return 0 if has_lost(memory, frame) else REFUTED
        looks_ahead = uses(memory, TABLE_CUTOFF) and moves >= _LOOK_AHEAD_FROM
        after = at(frame, FRAME_WORDS)
        for index in range(MOVES, MOVES + count):
            play(frame, frame[index], after)
            if looks_ahead:
                announce_bounds(table, after)  # memory answers while the moves are counted
            frame[index] |= count_moves(after) << MOVE_BITS
        return _drop_known(memory, table, frame, count, moves) if looks_ahead else count

    return open_defences
