"""Depth-first proof-number search, bounded by the moves left.

It goes where the fewest leaves remain to be proved. Numbers belong to a position together with its moves
left, so no line can meet itself. An answer is a proof as `known_proof` gives it, or else minus the numbers.
"""

from collections.abc import Callable

from movegen.kernels.jit import Words, at, inline, kernel
from movegen.kernels.watch import NODES
from movegen.rules import FRAME_WORDS, MOVE_BITS, MOVE_MASK, MOVES, NOTES, list_moves, play, position_key
from solver.finder.layout import HOPELESS, P
from solver.kernels.defences import defence_cost
from solver.kernels.finder.memory import known_proof, known_setback, note_proof, note_setback
from solver.kernels.finder.prospects import BANNED_HERE, COST_SHIFT, exponential, list_prospects, logarithm
from solver.kernels.finder.short_wins import ShortWins
from solver.kernels.settings import must_stop
from solver.kernels.table import announce, look_up, store

# A node's two numbers: what it takes the side to move to win, and what it takes the other side.
_BITS = 23
ENDLESS = (1 << _BITS) - 1
DISPROVED = -ENDLESS
_LONGEST = NOTES + 3  # a frame's note: the longest win after the defences that are settled
_UNIT = 4


@inline
def _numbers(own: int, other: int) -> int:
    return own << _BITS | other


@inline
def _known_numbers(table: Words, position: Words, plies: int) -> int:
    locator, check = position_key(position, plies)
    data = look_up(table, locator, check)
    return _numbers(exponential(data >> 8 & 0xFF), exponential(data >> 16)) if data else 0


@inline
def _note_numbers(memory: Words, table: Words, position: Words, plies: int, own: int, other: int) -> None:
    """As logarithms: they only steer the search."""
    locator, check = position_key(position, plies)
    own, other = min(logarithm(own), 254), min(logarithm(other), 254)
    store(memory, table, locator, check, (own + other >> 1) + 1 | own << 8 | other << 16)


def _openers(short: ShortWins) -> tuple[Callable[[Words, Words, Words, int], int], ...]:
    """Kernels that list the open moves of a node, each with the numbers of what follows it above it."""
    short_win, _, _ = short

    @kernel
    def open_attacks(memory: Words, table: Words, frame: Words, plies: int) -> int:
        count, after = list_prospects(memory, frame, plies + 1 >> 1), at(frame, FRAME_WORDS)
        for index in range(MOVES, MOVES + count):
            play(frame, frame[index] & MOVE_MASK, after)
            announce(table, position_key(after, plies - 1)[0])
        kept = 0
        for index in range(MOVES, MOVES + count):
            attack, cost = frame[index] & MOVE_MASK, frame[index] >> COST_SHIFT
            play(frame, attack, after)
            numbers = _known_numbers(table, after, plies - 1)
            guess = _numbers(_UNIT, exponential(min(cost * memory[P + 5] // 16 + logarithm(_UNIT), 200)))
            frame[MOVES + kept] = attack | (numbers or guess) << MOVE_BITS
            kept += numbers & ENDLESS < exponential(254)
        return kept

    @kernel
    def open_defences(memory: Words, table: Words, frame: Words, plies: int) -> int:
        """-1 if one of them is known to hold."""
        count, after, moves = list_moves(frame, at(frame, MOVES)), at(frame, FRAME_WORDS), plies >> 1
        memory[NODES] += count
        frame[_LONGEST] = kept = 0
        for index in range(MOVES, MOVES + count):
            play(frame, frame[index], after)
            announce(table, position_key(after, 0)[0])
            announce(table, position_key(after, plies - 1)[0])
        for index in range(MOVES, MOVES + count):
            defence = frame[index]
            play(frame, defence, after)
            numbers = _known_numbers(table, after, plies - 1)
            length = known_proof(table, after, moves) & 0xFF or (0 if numbers else short_win(memory, after, 1))
            if not length and known_setback(table, after, moves) == HOPELESS:
                return -1
            frame[_LONGEST] = max(frame[_LONGEST], length)
            if not length:
                guess = 0 if numbers else _numbers(memory[P + 7], defence_cost(after, memory[P + 4]) * memory[P + 8] // 16 + 1)
                frame[MOVES + kept] = defence | (numbers or guess) << MOVE_BITS
                kept += 1
        return kept if count else -1

    return open_attacks, open_defences


@inline
def _bring_best_forward(frame: Words, count: int) -> tuple[int, int]:
    """Returns the second best number for the side to move, and the sum of those of the other side."""
    best, least, second, total = MOVES, ENDLESS, ENDLESS, 0
    for index in range(MOVES, MOVES + count):
        number = frame[index] >> MOVE_BITS & ENDLESS
        total += frame[index] >> MOVE_BITS + _BITS
        if number < least:
            best, least, second = index, number, least
        else:
            second = min(second, number)
    frame[MOVES], frame[best] = frame[best], frame[MOVES]
    return second, min(total, exponential(250))


def proof_number_search(short: ShortWins) -> Callable[[Words, Words, Words, int, int, int], int]:
    short_win, has_lost, is_barred = short
    open_attacks, open_defences = _openers(short)

    @kernel
    def search(memory: Words, table: Words, frame: Words, plies: int, own_limit: int, other_limit: int) -> int:
        moves, attacks, after = plies + 1 >> 1, plies & 1, at(frame, FRAME_WORDS)
        if attacks and moves <= 2:
            return short_win(memory, frame, moves) or DISPROVED
        if not attacks and has_lost(memory, frame):
            return 1
        is_inner = attacks and not frame[BANNED_HERE]
        if is_inner:
            proof = known_proof(table, frame, moves)
            if proof:
                return proof
            proof = 0 if _known_numbers(table, frame, plies) else short_win(memory, frame, 2)
            if proof or is_barred(memory, frame):
                return note_proof(memory, table, frame, proof, 0) if proof else DISPROVED
        count = open_attacks(memory, table, frame, plies) if attacks else open_defences(memory, table, frame, plies)
        while count > 0:
            second, other = _bring_best_forward(frame, count)
            move, own = frame[MOVES] & MOVE_MASK, frame[MOVES] >> MOVE_BITS & ENDLESS
            if own >= own_limit or other >= other_limit or must_stop(memory):
                _note_numbers(memory, table, frame, plies, own, other)
                return -_numbers(own, other)
            play(frame, move, after)
            share = other_limit - other + (frame[MOVES] >> MOVE_BITS + _BITS)
            answer = search(memory, table, after, plies - 1, share, min(own_limit, second * memory[P + 6] // 16 + 1))
            if answer > 0 and attacks:
                return note_proof(memory, table, frame, answer, move)
            if answer == DISPROVED and not attacks:
                count = -1
            elif answer > 0 or answer == DISPROVED:
                frame[_LONGEST] = max(frame[_LONGEST], answer & 0xFF) if answer > 0 else 0
                count -= 1
                frame[MOVES] = frame[MOVES + count]
            else:
                frame[MOVES] = move | -answer << MOVE_BITS
        if not attacks and count == 0:
            return frame[_LONGEST] + 1
        if is_inner:
            note_setback(memory, table, frame, moves, HOPELESS)
        elif not attacks:
            _note_numbers(memory, table, frame, plies, 1, ENDLESS)
        return DISPROVED

    return search
