"""Lower bounds on the captures still needed. Each answers FAR when the stock cannot supply them."""

from movegen.kernels.bits import count_bits, first_square, without_first
from movegen.kernels.jit import Words, at, inline, kernel
from movegen.kernels.watch import NODES
from retro.proof_kernel.columns import can_promote, height, last_rank, pawn_count, pawns, promotions
from retro.proof_kernel.layout import (
    COLUMNS,
    DISTANCES,
    ERRAND_WORDS,
    ERRANDS,
    FAR,
    KNOWN_ORDERS,
    PAWN_BITS,
    QUOTA_WORDS,
    QUOTAS,
    RANKS,
    SCRATCH,
    TARGET,
)
from retro.proof_kernel.stock import men_afield, men_left


@kernel
def _edit_distance(memory: Words, file: int, order: int) -> int:
    """Black pawns below those of the diagram and white ones above them are free, if they can promote."""
    target, costs = memory[TARGET + file], at(memory, SCRATCH)
    size = height(target)
    for matched in range(size + 1):
        costs[matched] = matched
    best = size
    for place in range(height(order)):
        side = order >> place & 1
        promotes = can_promote(memory, file, side)
        diagonal = costs[0]
        costs[0] += 0 if side and promotes else 1
        for matched in range(1, size + 1):
            replaced = diagonal + (side ^ target >> matched - 1 & 1)
            diagonal = costs[matched]
            costs[matched] = min(replaced, min(diagonal, costs[matched - 1]) + 1)
        best = min(costs[size], best + (0 if promotes and not side else 1))
    return best


@inline
def changes_needed(memory: Words, file: int) -> int:
    """How often a pawn must still leave this file, enter it, or take another's place on it."""
    order = memory[COLUMNS + file] & PAWN_BITS
    if order >= KNOWN_ORDERS:
        return _edit_distance(memory, file, order)
    known = DISTANCES + KNOWN_ORDERS * file + order
    if not memory[known]:
        memory[known] = 1 + _edit_distance(memory, file, order)
    return memory[known] - 1


@kernel
def promotions_short(memory: Words, side: int) -> int:
    """How many pawns the worst quota lacks, if all that the diagram does not need promote where they are."""
    quotas, worst = at(memory, QUOTAS + QUOTA_WORDS * side), 0
    for index in range(1, quotas[0] + 1):
        short, files = quotas[index] >> 8, quotas[index] & 255
        while files:
            file, files = first_square(files), without_first(files)
            order = memory[COLUMNS + file]
            short -= promotions(order, side) + pawn_count(order, side)
            short += pawn_count(memory[TARGET + file], side)
        worst = max(worst, short)
    return worst


@kernel
def _file_changes(memory: Words, side: int) -> int:
    """The fewest captures that give each file enough pawns of a side: each comes from the nearest spare."""
    total = 0
    for file in range(8):
        lacking = pawn_count(memory[TARGET + file], side) - pawn_count(memory[COLUMNS + file], side)
        for distance in range(1, 8):
            if lacking <= 0:
                break
            total += lacking
            for source in (file - distance, file + distance):
                if 0 <= source < 8:
                    wanted = pawn_count(memory[TARGET + source], side)
                    lacking -= max(0, pawn_count(memory[COLUMNS + source], side) - wanted)
    return total


@kernel
def order_bound(memory: Words, stock: int) -> int:
    """FAR, or a measure of the work left, by which the captures are tried."""
    changes = captures = shared = 0
    for file in range(8):
        needed = changes_needed(memory, file)
        # A capture changes two neighbouring files at most.
        shared = max(0, needed - shared)
        captures += shared
        changes += needed
    if captures > men_left(stock, 0) + men_left(stock, 1):
        return FAR
    for side in range(2):
        captures, short = _file_changes(memory, side), promotions_short(memory, side)
        if captures > men_afield(memory, stock, 1 - side) or short > men_left(stock, 1 - side):
            return FAR
        changes += max(captures, short)
    return min(changes, FAR - 1)


@kernel
def _cheapest_matching(memory: Words, side: int, limit: int) -> int:
    """The fewest captures with which each errand gets a pawn of its own, if within the limit."""
    errands = at(memory, ERRANDS + ERRAND_WORDS * side)
    costs, spots, count = at(memory, SCRATCH), at(memory, SCRATCH + 256), 0
    for file in range(8):
        column = memory[COLUMNS + 8 * RANKS + file]
        ranks = pawns(column, side)
        for _ in range(count_bits(ranks) + promotions(column, side)):
            spots[count] = 8 * file + (first_square(ranks) if ranks else last_rank(side))
            ranks = without_first(ranks)
            count += 1
    for used in range(1 << count):
        costs[used] = FAR if used else 0
    best = FAR
    for used in range(1 << count):
        if costs[used] > limit:
            continue
        done = count_bits(used)
        if done == errands[0]:
            best = min(best, costs[used])
            continue
        for pawn in range(count):
            if not used >> pawn & 1:
                cost = costs[used] + errands[1 + 64 * done + spots[pawn]]
                costs[used | 1 << pawn] = min(costs[used | 1 << pawn], cost)
    memory[NODES] += 1 << count >> 5
    return best


@kernel
def rank_bound(memory: Words, stock: int) -> int:
    total = 0
    for side in range(2):
        total += _cheapest_matching(memory, side, men_afield(memory, stock, 1 - side))
        if total >= FAR:
            return FAR
    return total
