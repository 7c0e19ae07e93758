"""Can the victim's king reach a mating net, and can its men fill the gaps, in the moves that are left?

The two sides are reckoned apart. The finisher's nets do not depend on the victim's men, so they are woven
once for each placing of the finisher's men and kept. Squares are as the finisher sees them.
"""

from movegen.bitboard.bounds.nets import LOOM_WORDS, weave
from movegen.bitboard.bounds.routes import ANY_KIND, FARTHEST, KING, PAWN, kind_on, pawn_route, reach
from movegen.bitboard.bounds.zones import CENTRE, ZONE, ZONE_BITS, unpacked
from movegen.bitboard.layout import (
    CASTLING,
    DIAGONALS,
    KINGS,
    KNIGHTS,
    MOVES,
    NOTES,
    OURS,
    PAWNS,
    POSITION_WORDS,
    RANK_1,
    RIGHTS,
    SPECIAL,
    STRAIGHTS,
    THEIRS,
)
from movegen.bitboard.play import origin_of, pass_turn, target_of
from movegen.kernels.bits import add, count_bits, first_square, flip, folded_product, without_first
from movegen.kernels.jit import Words, at, inline, kernel

# A frame's notes: where the king may still be mated; where it, and where its men, can usefully move next.
GRAVES, _KING_TARGETS, _MEN_TARGETS = range(NOTES + 2, NOTES + 5)

_C1, _D1, _F1, _G1 = 2, 3, 5, 6
_MIXER = 0x2545F4914F6CDD1D

# A shelf: the finisher's men as a position, with its moves in place of THEIRS; the squares whose nets are
# known; those of them that have none; then the nets by square.
_WOVEN, _BARE, _NETS = POSITION_WORDS, POSITION_WORDS + 1, POSITION_WORDS + 2
_SHELF_WORDS = _NETS + 64 + 6
_SHELVES = 1 << 14

# The workspace.
_TURNED = 0  # the position with the turn passed
_ANY_MAN = _TURNED + POSITION_WORDS  # by number of moves: the squares that some man of the victim reaches
_MEN = _ANY_MAN + 16  # for each man of the victim, its route << 6 | its square as the victim sees it
_FIRST_SHELF = _MEN + 72
_LOOM = _FIRST_SHELF + _SHELVES * _SHELF_WORDS
MATE_WORKSPACE_WORDS = _LOOM + LOOM_WORDS


@inline
def _shelf(workspace: Words, finisher: Words, moves: int) -> int:
    """Where the nets of these men are kept. Whatever lay there before is thrown out."""
    men = finisher[OURS]
    pawns, knights, rights = finisher[PAWNS] & men, finisher[KNIGHTS] & men, finisher[RIGHTS] & RANK_1
    diagonals, straights = finisher[DIAGONALS] & men, finisher[STRAIGHTS] & men
    mixed = folded_product(add(folded_product(men, _MIXER), diagonals ^ flip(straights)), _MIXER)
    mixed = folded_product(add(mixed ^ knights, moves), _MIXER)
    start = _FIRST_SHELF + (mixed & _SHELVES - 1) * _SHELF_WORDS
    shelf = at(workspace, start)
    differs = shelf[OURS] ^ men | shelf[PAWNS] ^ pawns | shelf[KNIGHTS] ^ knights | shelf[RIGHTS] ^ rights
    if differs | shelf[DIAGONALS] ^ diagonals | shelf[STRAIGHTS] ^ straights | shelf[THEIRS] ^ moves:
        shelf[OURS], shelf[PAWNS], shelf[KNIGHTS], shelf[RIGHTS] = men, pawns, knights, rights
        shelf[DIAGONALS], shelf[STRAIGHTS], shelf[THEIRS] = diagonals, straights, moves
        shelf[_WOVEN] = shelf[_BARE] = 0
    return start


@inline
def _king_reach(victim: Words, moves: int) -> int:
    squares = reach(KING, first_square(victim[KINGS] & victim[OURS]), moves)
    if moves and victim[RIGHTS] & RANK_1:
        squares |= reach(KING, _C1, moves - 1) | reach(KING, _G1, moves - 1)
    return flip(squares)


@inline
def _man_reach(victim: Words, man: int, moves: int) -> int:
    squares = reach(man >> 6, man & 63, moves)
    if victim[RIGHTS] & RANK_1 & 1 << (man & 63):  # castling is charged to the king
        squares |= reach(
            man >> 6, _D1 if victim[KINGS] & RANK_1 & victim[OURS] > 1 << (man & 63) else _F1, moves
        )
    return flip(squares)


@kernel
def _survey(workspace: Words, victim: Words, moves: int) -> None:
    # Beside its king, the finisher must keep a man to check with.
    pawn = pawn_route(ANY_KIND, max(count_bits(victim[THEIRS]) - 2, 0))
    for distance in range(min(moves, FARTHEST) + 1):
        workspace[_ANY_MAN + distance] = 0
    men, slot = victim[OURS] & ~victim[KINGS], _MEN
    while men:
        origin = first_square(men)
        kind = kind_on(victim, origin)
        man = workspace[slot] = (pawn if kind == PAWN else kind) << 6 | origin
        for distance in range(min(moves, FARTHEST) + 1):
            workspace[_ANY_MAN + distance] |= _man_reach(victim, man, distance)
        slot += 1
        men = without_first(men)


@inline
def _least_filling(workspace: Words, gaps: int, moves: int) -> int:
    """What the gaps cost if each takes its nearest man, or anything above `moves`."""
    cost = 0
    for distance in range(min(moves, FARTHEST) + 1):
        gaps &= ~workspace[_ANY_MAN + distance]
        cost += count_bits(gaps)
        if gaps == 0 or cost > moves:
            return cost
    return moves + 1


@kernel
def _can_fill(workspace: Words, victim: Words, gaps: int, free: int, moves: int) -> bool:
    """Whether every gap can have a man of its own. `free` has a bit for each man in the survey."""
    if gaps == 0:
        return True
    rest, men = without_first(gaps), free
    spare = moves - _least_filling(workspace, rest, moves)
    while men and spare >= 0:
        index = first_square(men)
        man = workspace[_MEN + index]
        if _man_reach(victim, man, spare) & (gaps ^ rest):
            cost = 0
            while not _man_reach(victim, man, cost) & (gaps ^ rest):
                cost += 1
            if _can_fill(workspace, victim, rest, free ^ 1 << index, moves - cost):
                return True
        men = without_first(men)
    return False


@inline
def _try_nets(
    workspace: Words, frame: Words, victim: Words, king: int, nets: int, walk: int, spare: int
) -> bool:
    """Whether the gaps of some net can be filled with `spare` moves. Notes the moves that would help."""
    everyone = (1 << count_bits(victim[OURS]) - 1) - 1
    found = False
    while nets:
        gaps = unpacked(nets & ZONE & ~CENTRE, king)
        nets >>= ZONE_BITS
        cost = _least_filling(workspace, gaps, spare)
        if cost > spare or count_bits(gaps) > count_bits(everyone):
            continue
        if cost and without_first(gaps) and not _can_fill(workspace, victim, gaps, everyone, spare):
            continue
        found = True
        if cost < spare:  # a move to spare, which may be any
            frame[_KING_TARGETS] = frame[_MEN_TARGETS] = -1
            break
        frame[_KING_TARGETS] |= reach(KING, king, walk - 1) if walk else 0
        frame[_MEN_TARGETS] |= -1 if cost > 1 else gaps & ~workspace[_ANY_MAN]
    return found


@inline
def _visit_graves(
    workspace: Words, frame: Words, finisher: Words, victim: Words, moves: int, shelf: Words
) -> int:
    """The squares of the frame's graves that pass. It stops testing once every move is known to be useful."""
    graves = frame[GRAVES] & _king_reach(victim, moves) & ~shelf[_BARE]
    untested, walk, surveyed = graves, 0, False
    while untested and frame[_KING_TARGETS] & frame[_MEN_TARGETS] != -1:
        ring = untested & _king_reach(victim, walk)
        untested ^= ring
        while ring and frame[_KING_TARGETS] & frame[_MEN_TARGETS] != -1:
            king = first_square(ring)
            ring = without_first(ring)
            if not shelf[_WOVEN] >> king & 1:
                shelf[_NETS + king] = weave(at(workspace, _LOOM), finisher, king, shelf[THEIRS])
                shelf[_WOVEN] |= 1 << king
                shelf[_BARE] |= 0 if shelf[_NETS + king] else 1 << king
            if shelf[_NETS + king] and not surveyed:
                _survey(workspace, victim, moves - walk)
                surveyed = True
            if not _try_nets(workspace, frame, victim, king, shelf[_NETS + king], walk, moves - walk):
                graves ^= 1 << king
        walk += 1
    return graves


@kernel
def mate_within_reach(
    workspace: Words, frame: Words, victim_moves: int, finisher_moves: int, role: int
) -> bool:
    """False only if the finisher, whose turn it is if `role` is 1, cannot mate within those numbers of moves.

    It narrows the frame's GRAVES, which hold for every later position of the line too.
    """
    turned = at(workspace, _TURNED)
    pass_turn(frame, turned)
    finisher, victim = (frame, turned) if role else (turned, frame)
    shelf = at(workspace, _shelf(workspace, finisher, finisher_moves))
    frame[_KING_TARGETS] = frame[_MEN_TARGETS] = 0
    frame[GRAVES] = _visit_graves(workspace, frame, finisher, victim, victim_moves, shelf)
    return frame[GRAVES] != 0


@kernel
def keep_helping_moves(frame: Words, count: int) -> int:
    """After `mate_within_reach`, keep those of the victim's moves that leave some net in reach."""
    king_targets, men_targets = flip(frame[_KING_TARGETS]), flip(frame[_MEN_TARGETS])
    kept = 0
    for index in range(count):
        move = frame[MOVES + kept] = frame[MOVES + index]
        targets = king_targets if frame[KINGS] >> origin_of(move) & 1 else men_targets
        kept += 1 if move & SPECIAL == CASTLING else targets >> target_of(move) & 1
    return kept
