"""Depth-first search in which the attacker pays for each unlikely move, out of a budget for the line.

So he is restricted, by degrees, to checks, threats and moves that leave few replies. An answer is a proof
as `known_proof` gives it, or else minus the least budget that would search anything new.
"""

from collections.abc import Callable

from movegen.kernels.jit import Words, at, kernel
from movegen.rules import (
    FRAME_WORDS,
    MOVE_BITS,
    MOVES,
    in_check,
    list_moves,
    play,
    position_key,
)
from solver.finder.layout import HOPELESS, P
from solver.kernels.defences import defence_cost
from solver.kernels.finder.memory import known_proof, known_setback, note_proof, note_setback
from solver.kernels.finder.prospects import BANNED_HERE, COST_SHIFT, list_prospects
from solver.kernels.finder.short_wins import ShortWins
from solver.kernels.ordering import cheapest
from solver.kernels.settings import must_stop
from solver.kernels.table import look_up, store

_DEFENDER = 1  # the salt of his positions, under which the defence that held is kept


def budget_search(short: ShortWins) -> Callable[[Words, Words, Words, int, int], int]:
    short_win, has_lost, is_barred = short

    @kernel
    def list_defences(memory: Words, frame: Words) -> int:
        count = list_moves(frame, at(frame, MOVES))
        after = at(frame, FRAME_WORDS)
        for index in range(MOVES, MOVES + count if count > 1 else MOVES):
            play(frame, frame[index], after)
            frame[index] |= defence_cost(after, memory[P + 4]) << MOVE_BITS
        return count

    @kernel
    def search(memory: Words, table: Words, frame: Words, plies: int, budget: int) -> int:
        moves, after = plies + 1 >> 1, at(frame, FRAME_WORDS)
        if plies & 1 and moves <= 2:
            return short_win(memory, frame, moves) or -HOPELESS

        if plies & 1 == 0:
            if has_lost(memory, frame):
                return 1
            locator, check = position_key(frame, _DEFENDER)
            held = look_up(table, locator, check) >> 8
            if held:
                play(frame, held, after)
                answer = search(memory, table, after, plies - 1, budget)
                if answer < 0:
                    return answer
            count, longest = list_defences(memory, frame), 0
            for index in range(count):
                defence = cheapest(frame, index, count)
                play(frame, defence, after)
                answer = search(memory, table, after, plies - 1, budget)
                if answer < 0:
                    store(memory, table, locator, check, (budget >> 4) + 1 | defence << 8)
                    return answer
                longest = max(longest, answer & 0xFF)
            return longest + 1 if count else -HOPELESS

        is_root = frame[BANNED_HERE] != 0
        if not is_root:
            proof, needed = known_proof(table, frame, moves), known_setback(table, frame, moves)
            if proof or needed > max(budget, 1):
                return proof or -needed
            proof = 0 if needed else short_win(memory, frame, 2)
            if proof:
                return note_proof(memory, table, frame, proof & 0xFF, 0)
            if is_barred(memory, frame):
                return -HOPELESS
            if budget < memory[P + 3] and not in_check(frame):
                note_setback(memory, table, frame, moves, memory[P + 3])
                return -memory[P + 3]
            note_setback(memory, table, frame, moves, budget + 1)  # so that a line cannot come back here
        count, needed = 0 if must_stop(memory) else list_prospects(memory, frame, moves), HOPELESS
        for index in range(count):
            attack = cheapest(frame, index, count)
            cost = frame[MOVES + index] >> COST_SHIFT
            if cost > budget:
                needed = min(needed, cost)
                break
            play(frame, attack, after)
            answer = search(memory, table, after, plies - 1, budget - cost)
            if answer > 0:
                return note_proof(memory, table, frame, answer, attack)
            needed = min(needed, cost - answer if answer > -HOPELESS else HOPELESS)
        if not is_root:
            note_setback(memory, table, frame, moves, 1 if must_stop(memory) else needed)
        return -needed

    return search
