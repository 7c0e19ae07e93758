"""The cost of an attack: the logarithm of how many times in which it is the right one once."""

import math

from movegen.kernels.bits import last_square
from movegen.kernels.jit import Words, at, inline, kernel
from movegen.kernels.tables import constant_table
from movegen.kernels.watch import NODES
from movegen.rules import (
    MOVE_BITS,
    MOVES,
    NOTES,
    TRAITS_OF_A_MOVE,
    list_moves,
    list_traits,
    survey,
)
from solver.finder.layout import DESCRIPTION, NAT, WEIGHTS, P

BANNED_HERE = NOTES + 2  # a frame's note, set at the root alone
REPLY_BITS = 11
COST_SHIFT = MOVE_BITS + REPLY_BITS
_ONE = 1 << 20

exponential = constant_table("exponential", (round(math.exp(cost / NAT)) for cost in range(256)))
_chance = constant_table("chance", (round(_ONE * math.exp(-cost / NAT)) for cost in range(256)))
_log_steps = constant_table("log_steps", (round(256 * NAT * math.log(1 + step / 32)) for step in range(32)))
_LOG_TWO = round(256 * NAT * math.log(2))


@inline
def logarithm(number: int) -> int:
    """Of a positive number, in the unit of costs."""
    bits = last_square(number)
    return bits * _LOG_TWO + _log_steps((number << 5 >> bits) - 32) + 128 >> 8


@kernel
def list_prospects(memory: Words, frame: Words, moves: int) -> int:
    """List the attacks, each with the number of replies and its cost above it, and count them."""
    count = list_moves(frame, at(frame, MOVES))
    before, traits = survey(frame), at(memory, DESCRIPTION)
    memory[NODES] += count
    kept, least = 0, _ONE
    for index in range(MOVES, MOVES + count):
        move = frame[index]
        if move != frame[BANNED_HERE]:
            replies = list_traits(frame, move, moves, before, traits)
            cost = 0
            for trait in range(TRAITS_OF_A_MOVE):
                cost += memory[WEIGHTS + traits[trait]]
            frame[MOVES + kept] = move | replies << MOVE_BITS | cost << COST_SHIFT
            least = min(least, cost)
            kept += 1
    # The weights compare the moves of one position. Their chances must add up to one.
    total = 1
    for index in range(MOVES, MOVES + kept):
        total += _chance(min((frame[index] >> COST_SHIFT) - least, 255))
    shift = logarithm(total) - logarithm(_ONE) - least
    for index in range(MOVES, MOVES + kept):
        entry = frame[index]
        cost = (entry >> COST_SHIFT) + shift
        cost += (logarithm(max(entry >> MOVE_BITS & 2047, 1)) * memory[P] - shift * memory[P + 1]) // 16 + memory[P + 2]
        frame[index] = entry & (1 << COST_SHIFT) - 1 | max(min(cost, 255), 0) << COST_SHIFT
    return kept
