"""The moves of an army that plays alone: whatever it could do in any game, and more.

There is no enemy but the walls. A pawn may step aside as long as captures are left. A man that is in the
way vanishes, because the enemy might have taken it.
"""

from movegen.bitboard.attacks import attacks_up, between
from movegen.bitboard.layout import RANK_3
from movegen.bitboard.play import castling_targets
from movegen.kernels.jit import Words, inline, kernel
from retro.proof_games.army import captures_left, castlings_of, colour_of, king_of, make_tag, moves_left
from retro.proof_games.chart import reach
from retro.proof_games.layout import (
    ARMY_DIAGONALS,
    ARMY_KNIGHTS,
    ARMY_PAWNS,
    ARMY_STRAIGHTS,
    BISHOP,
    KING,
    KNIGHT,
    LANDINGS,
    PAWN,
    QUEEN,
    ROOK,
    TAG,
    WALLS,
)


@inline
def solo_targets(chart: Words, survey: Words, gait: int, origin: int) -> int:
    """Where the man may go. Castling has the rook's square as its target."""
    if gait != PAWN:
        return reach(chart, gait, origin, 1) & survey[LANDINGS] | (
            castlings_of(survey) if gait == KING else 0
        )
    pushes = 1 << origin + 8 & ~chart[WALLS]
    captures = attacks_up(1 << origin) if captures_left(survey) else 0
    return (pushes | (pushes & RANK_3) << 8 | captures) & survey[LANDINGS]


@kernel
def play_solo(army: Words, origin: int, target: int, gait: int, after: Words) -> bool:
    """Move a man, which arrives with this gait. False if the king is in its way: a king cannot vanish."""
    king, castlings = king_of(army), castlings_of(army)
    path = between(origin, target) | 1 << target
    if path >> king & 1:
        return False
    kept = ~(path | 1 << origin)
    after[ARMY_PAWNS] = army[ARMY_PAWNS] & kept | (gait == PAWN) << target
    after[ARMY_KNIGHTS] = army[ARMY_KNIGHTS] & kept | (gait == KNIGHT) << target
    after[ARMY_DIAGONALS] = army[ARMY_DIAGONALS] & kept | ((gait == BISHOP) | (gait == QUEEN)) << target
    after[ARMY_STRAIGHTS] = army[ARMY_STRAIGHTS] & kept | ((gait == ROOK) | (gait == QUEEN)) << target
    if gait == KING:
        king = target
        if castlings >> target & 1:
            king, rook = castling_targets(origin, target)
            after[ARMY_STRAIGHTS] |= 1 << rook
        castlings = 0
    captured = army[ARMY_PAWNS] >> origin & 1 if (origin ^ target) & 7 else 0
    captures, moves = captures_left(army) - captured, moves_left(army) - 1
    after[TAG] = make_tag(colour_of(army), king, castlings & kept, captures, moves)
    return True
