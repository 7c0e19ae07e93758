"""Directmates and direct stalemates."""

from movegen.kernels.jit import Words, at, inline, kernel
from movegen.kernels.watch import NODES
from movegen.rules import (
    FRAME_WORDS,
    MOVE_BITS,
    MOVES,
    count_moves,
    has_bare_king,
    has_fatal_check,
    is_mated,
    is_ordinary_move,
    is_stalemated,
    list_mates,
    list_moves,
    play,
)
from solver.forced.layout import SEEKS_STALEMATE
from solver.kernels.bounds import known_bounds
from solver.kernels.forcing import FAILS, OPEN, REFUTED, WINS, forcing_search
from solver.kernels.ordering import KILLER, OLDER_KILLER, killer_first, remember
from solver.kernels.settings import ANTI_CHECK, BARE_KING, KILLERS, MATE_GENERATOR, TABLE_CUTOFF, uses


@kernel
def _has_lost(memory: Words, position: Words) -> bool:
    return is_stalemated(position) if memory[SEEKS_STALEMATE] else is_mated(position)


@kernel
def _wins_in_one(memory: Words, frame: Words) -> bool:
    memory[NODES] += 1
    if uses(memory, MATE_GENERATOR) and not memory[SEEKS_STALEMATE]:
        return list_mates(frame, True) != 0
    after = at(frame, FRAME_WORDS)
    for index in range(list_moves(frame, at(frame, MOVES))):
        play(frame, frame[MOVES + index], after)
        if _has_lost(memory, after):
            return True
    return False


@inline
def _holds(memory: Words, frame: Words, defence: int) -> bool:
    after = at(frame, FRAME_WORDS)
    play(frame, defence, after)
    if _wins_in_one(memory, after):
        return False
    remember(frame, defence)
    return True


@kernel
def _last_defence_fails(memory: Words, frame: Words) -> bool:
    """The defender moves, and the attacker has one move left."""
    # Most attacks change nothing, so what refuted the one before refutes this one with no move generated.
    killer, older = (frame[KILLER], frame[OLDER_KILLER]) if uses(memory, KILLERS) else (0, 0)
    if killer and is_ordinary_move(frame, killer) and _holds(memory, frame, killer):
        return False
    if older and is_ordinary_move(frame, older) and _holds(memory, frame, older):
        return False
    if uses(memory, ANTI_CHECK) and not memory[SEEKS_STALEMATE] and has_fatal_check(frame):
        return False
    count = list_moves(frame, at(frame, MOVES))
    for index in range(count):
        if _holds(memory, frame, frame[MOVES + index]):
            return False
    return count != 0 or _has_lost(memory, frame)


@kernel
def _wins_in_two(memory: Words, frame: Words) -> bool:
    after = at(frame, FRAME_WORDS)
    count = list_moves(frame, at(frame, MOVES))
    if uses(memory, KILLERS):
        killer_first(frame, count)
    for index in range(count):
        play(frame, frame[MOVES + index], after)
        if _last_defence_fails(memory, after):
            remember(frame, frame[MOVES + index])
            return True
    return False


@inline
def _settled(memory: Words, frame: Words, plies: int) -> int:
    if plies > 2:
        powerless = plies & 1 and has_bare_king(frame) and not memory[SEEKS_STALEMATE]
        return FAILS if powerless and uses(memory, BARE_KING) else OPEN
    if plies == 2:
        return WINS if _last_defence_fails(memory, frame) else FAILS
    return WINS if (_wins_in_one(memory, frame) if plies else _has_lost(memory, frame)) else FAILS


@kernel
def _open_defences(memory: Words, table: Words, frame: Words, moves: int) -> int:
    count = list_moves(frame, at(frame, MOVES))
    if count == 0:
        return 0 if _has_lost(memory, frame) else REFUTED
    after = at(frame, FRAME_WORDS)
    for index in range(count):
        defence = frame[MOVES + index]
        play(frame, defence, after)
        cost = count_moves(after)
        if uses(memory, TABLE_CUTOFF):
            fails_in, wins_in = known_bounds(memory, table, after)
            if fails_in >= moves:
                return REFUTED
            if wins_in <= moves:
                cost += 1000000
        frame[MOVES + index] = cost << MOVE_BITS | defence
    return count


entry = forcing_search(_settled, _wins_in_two, _open_defences)
