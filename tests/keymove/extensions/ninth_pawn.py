"""A retro rule: a side has at most eight pawns."""

from retro.deduction.facts import Contradiction, Finding


def ninth_pawn(known):
    if max(map(known.board.count, "Pp")) > 8:
        yield Finding(Contradiction(), lambda: "There is no ninth pawn in the box.")
