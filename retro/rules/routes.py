"""A man cannot have come from a home that has no route to his square, as a piece or by promotion."""

from collections.abc import Iterator
from functools import partial

from movegen.position import COLOURS, colour_of
from movegen.squares import Square, bitboard, squares_of
from retro.careers import pawn_goals, prices
from retro.facts import Contradiction, Finding, Knowledge, NotFrom
from retro.geometry import CAMPS, PAWN_HOMES
from retro.matching import NEVER
from retro.terrain import Terrain, terrain_of
from retro.wording import listed, man_on, original, sentence, square_list


def routes(known: Knowledge) -> Iterator[Finding]:
    land = terrain_of(known)
    for colour in COLOURS:
        for square in known.moved_men(colour):
            row, homes = prices(land, known.board[square], square), known.origins[square]
            cut_off = homes & bitboard(home for home in CAMPS[colour] if row[home % 16] == NEVER)
            if cut_off and cut_off == homes:
                yield Finding(Contradiction(), partial(_why, known.board, land, square, cut_off))
            for part in (cut_off & ~PAWN_HOMES[colour], cut_off & PAWN_HOMES[colour]):
                if part:
                    yield Finding(NotFrom(square, part), partial(_why, known.board, land, square, part))


def _why(board: str, land: Terrain, square: Square, homes: int) -> str:
    man = board[square]
    pawn_homes = 0 if man in "Pp" else homes & PAWN_HOMES[colour_of(man)]
    clauses = []
    if homes & ~pawn_homes:
        clauses.append(f"has no route from {square_list(homes & ~pawn_homes)}")
    if pawn_homes and not pawn_goals(land, man, square):
        clauses.append("has no route from any promotion square")
    elif pawn_homes:
        pawns = listed(map(original, squares_of(pawn_homes)), "or")
        goals = square_list(pawn_goals(land, man, square))
        clauses.append(f"can have been promoted only on {goals}, out of reach for {pawns}")
    return sentence(f"{man_on(board, square)} {', and '.join(clauses)}{land.remark(man)}")
