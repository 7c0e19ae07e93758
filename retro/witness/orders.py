"""The orders that a plan consists of, and how a rehearsal carries them out.

An order is seven fields of one byte each. Any values make sense, so the planner can change them blindly; an
order that cannot be obeyed does nothing.
"""

from movegen.kernels.bits import first_square, without_first
from movegen.kernels.jit import Words, inline, kernel
from retro.witness.chance import draw
from retro.witness.geometry import home_of, own_rank, steps
from retro.witness.layout import (
    FAULTS,
    FROZEN,
    KIND,
    KINDS,
    KING,
    KNIGHT,
    NOWHERE,
    PAWN,
    PAWN_MEN,
    PAWNS,
    PIECES,
    REACH,
    SORT,
    SPARE,
    START,
    WALLED_MEN,
    WALLS,
)
from retro.witness.rehearsal import (
    advance,
    can_advance,
    capture_by_piece,
    last_square_of,
    men_of,
    move_pawn,
    obstacles,
    spread,
)

DEED, MAN, RANK, PROMOTED, PREFERENCE, NAMED, BEHIND = range(7)
FIELDS = 7
TAKE_LEFT, TAKE_RIGHT, ADVANCE, FALL = range(4)  # deeds; to FALL is to be taken by a piece
SPARE_PIECE, PAWN_ON_FILE, NAMED_MAN = range(3)  # which victim a pawn prefers

_NO_VICTIM_FAULT = 10


@inline
def field(order: int, index: int) -> int:
    return order >> 8 * index & 255


@inline
def with_field(order: int, index: int, value: int) -> int:
    return order & ~(255 << 8 * index) | value << 8 * index


@kernel
def stays_home(memory: Words, man: int) -> bool:
    pawns = memory[START + KINDS + PAWN] & memory[START + (man >> 4)]
    return (pawns if man & 8 else memory[START + FROZEN]) >> home_of(man) & 1 != 0


@kernel
def vary(memory: Words, order: int, index: int) -> int:
    """The order with a random value in one field."""
    if index == DEED:
        value = draw(memory, 6)
        value = value - 4 if value > FALL else value
    elif index == MAN:
        value = 0
        for _ in range(4):
            value = draw(memory, 32) | (0 if field(order, DEED) == FALL and draw(memory, 2) else 8)
            if not stays_home(memory, value):
                break
    elif index == RANK:
        value = 7 if field(order, DEED) == ADVANCE and draw(memory, 2) else max(2, draw(memory, 8))
    elif index == PROMOTED:
        value = KNIGHT + draw(memory, 4)
    elif index == BEHIND:
        value = draw(memory, 3) // 2
    else:
        value = draw(memory, 3 if index == PREFERENCE else 16)
    return with_field(order, index, value)


@kernel
def _can_come(memory: Words, man: int, square: int) -> bool:
    """Whether a piece can offer itself on a square. It may give check there, since it is taken at once."""
    kind, reach = memory[KIND + man], memory[REACH + man]
    if not memory[PIECES] >> man & 1 or kind == KING or reach & memory[START + FROZEN]:
        return False
    return (reach if reach & memory[WALLS] else reach | steps(kind, reach)) >> square & 1 != 0


@kernel
def _spare_piece(memory: Words, colour: int, square: int, first: int) -> int:
    for offset in range(16):
        man = 16 * colour + (first + offset & 15)
        if memory[SPARE + memory[SORT + man]] > 0 and _can_come(memory, man, square):
            return man
    return NOWHERE


@kernel
def _pawn_on_file(memory: Words, colour: int, square: int) -> int:
    pawns = memory[PAWN_MEN] & men_of(colour)
    while pawns:
        man = first_square(pawns)
        pawns = without_first(pawns)
        if can_advance(memory, man, square) and not stays_home(memory, man):
            advance(memory, man, square, KNIGHT)
            return man
    return NOWHERE


@kernel
def _let_pass(memory: Words, colour: int, square: int) -> int:
    """Send a pawn of this colour over the square, so that a capture there lands behind it."""
    pawns = memory[PAWN_MEN] & men_of(colour) if own_rank(colour, square) < 6 else 0
    while pawns:
        man = first_square(pawns)
        pawns = without_first(pawns)
        if can_advance(memory, man, square + 8 - 16 * colour) and not stays_home(memory, man):
            return advance(memory, man, square + 8 - 16 * colour, KNIGHT)
    return 0


@kernel
def _fetch_victim(memory: Words, order: int, colour: int, square: int) -> int:
    """Bring a man of this colour to the square, by way of promotion if the order names a pawn."""
    if memory[PAWNS + colour] >> square & 1:
        return _pawn_on_file(memory, colour, square)
    named, victim = 16 * colour + field(order, NAMED), NOWHERE
    if memory[WALLS] >> square & 1:
        for man in range(16 * colour, 16 * colour + 16):
            if memory[WALLED_MEN] >> man & 1 and _can_come(memory, man, square):
                return man
        return NOWHERE
    if field(order, PREFERENCE) == NAMED_MAN:
        if memory[PAWN_MEN] >> named & 1 and can_advance(memory, named, last_square_of(memory, named)):
            advance(memory, named, last_square_of(memory, named), field(order, PROMOTED))
        if _can_come(memory, named, square):
            return named
    if field(order, PREFERENCE) != PAWN_ON_FILE:
        victim = _spare_piece(memory, colour, square, named)
    if victim == NOWHERE:
        victim = _pawn_on_file(memory, colour, square)
    return _spare_piece(memory, colour, square, named) if victim == NOWHERE else victim


@kernel
def _take(memory: Words, order: int, man: int, ahead: int) -> bool:
    """Capture onto a square beside `ahead`. A missing victim is only a fault, which a later draft mends."""
    colour, side = man >> 4, 2 * field(order, DEED) - 1
    origin, target = ahead + 16 * colour - 8, ahead + side
    if not 0 <= (ahead & 7) + side < 8 or not can_advance(memory, man, origin):
        return False
    advance(memory, man, origin, KNIGHT)
    if (memory[PAWNS + colour] | memory[START + FROZEN]) >> target & 1:
        return True
    if field(order, BEHIND):
        _let_pass(memory, 1 - colour, target)
    victim = _fetch_victim(memory, order, 1 - colour, target)
    if victim == NOWHERE:
        memory[FAULTS] += _NO_VICTIM_FAULT
        if obstacles(memory) >> target & 1:
            return True
    move_pawn(memory, man, target, victim, field(order, PROMOTED))
    return spread(memory) == 0


@kernel
def obey(memory: Words, order: int) -> bool:
    """Carry out an order, and tell whether it had any effect."""
    man, deed = field(order, MAN), field(order, DEED)
    if not memory[REACH + man] or man & 15 == 4 or stays_home(memory, man):
        return False
    if deed == FALL:
        return capture_by_piece(memory, man) and spread(memory) == 0
    if not memory[PAWN_MEN] >> man & 1:
        return False
    colour, square = man >> 4, first_square(memory[REACH + man])
    rank = max(field(order, RANK), own_rank(colour, square) + 1)
    ahead = 8 * (rank ^ 7 * colour) + (square & 7)
    if deed != ADVANCE:
        return _take(memory, order, man, ahead)
    return can_advance(memory, man, ahead) and advance(memory, man, ahead, field(order, PROMOTED)) == 0
