"""Quick measures of a position, by which searches order moves."""

from movegen.bitboard.attacks import (
    attacks_up,
    king_attacks,
    knight_guards,
    our_king,
    slider_guards,
    their_king,
)
from movegen.bitboard.layout import DIAGONALS, KINGS, KNIGHTS, OURS, PAWNS, RANK_7, STRAIGHTS, THEIRS
from movegen.kernels.bits import count_bits
from movegen.kernels.jit import Words, inline


@inline
def has_bare_king(position: Words) -> bool:
    """Whether the side to move has nothing to give check with."""
    return position[OURS] & ~position[KINGS] == 0


@inline
def force(position: Words) -> int:
    """The strength of the side to move, roughly in pawns. A pawn about to promote counts as a piece."""
    ours = position[OURS]
    minor = count_bits(ours & (position[KNIGHTS] | position[PAWNS] & RANK_7))
    minor += count_bits(ours & position[DIAGONALS])
    return 3 * minor + 5 * count_bits(ours & position[STRAIGHTS]) + count_bits(ours & position[PAWNS])


@inline
def king_room(position: Words) -> int:
    """The number of flights that the king of the side not to move has."""
    ours, theirs = position[OURS], position[THEIRS]
    guarded = attacks_up(position[PAWNS] & ours) | knight_guards(position[KNIGHTS] & ours)
    guarded |= king_attacks(our_king(position)) | slider_guards(position, ours, ours | theirs)
    return count_bits(king_attacks(their_king(position)) & ~theirs & ~guarded)
