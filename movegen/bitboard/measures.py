"""Quick facts about a position, with which searches cut lines short."""

from movegen.bitboard.attacks import flights, screens, their_king
from movegen.bitboard.layout import KINGS, OURS, THEIRS
from movegen.kernels.jit import Words, inline


@inline
def has_bare_king(position: Words) -> bool:
    """Whether the side to move has nothing to give check with."""
    return position[OURS] & ~position[KINGS] == 0


@inline
def has_quiet_king_step(position: Words) -> bool:
    """True only if our king has a step that gives no check: it has a flight, and screens no battery."""
    ours = position[OURS]
    if screens(position, their_king(position), ours, ours | position[THEIRS]) & position[KINGS]:
        return False
    return flights(position) != 0
