"""Take back moves, examining each earlier position, until every line has died or one looks free.

A game begins at the initial array. So if the positions that can precede a diagram, less those refuted on
their own, form a closed set without that array, no game reaches the diagram. That also settles men who can
only shuffle to and fro: a position met twice needs no second look. Nothing is kept between questions.
"""

from dataclasses import dataclass, field

from movegen.position import WHITE
from retro.effort import Effort, Undecided
from retro.examination import Examiner, Refutation
from retro.geometry import ARRAY
from retro.question import Question
from retro.retraction import LastMove, retractions


@dataclass
class Past:
    """Every position met, with its refutation or else all its last moves."""

    refuted: dict[Question, Refutation] = field(default_factory=dict)
    last_moves: dict[Question, list[LastMove]] = field(default_factory=dict)


def exhaust_past(question: Question, effort: Effort) -> Past | None:
    """The whole past of a position, if no game is in it."""
    past, examiner = Past(), Examiner(effort)

    def visit(position: Question, depth: int, later: LastMove | None) -> None:
        if position in past.refuted or position in past.last_moves:
            return
        if position.board == ARRAY and position.turn == WHITE:
            raise Undecided
        if refutation := examiner.examine(position, later):
            past.refuted[position] = refutation
            return
        moves = past.last_moves[position] = []
        for move in retractions(position):
            if depth == effort.depth:
                raise Undecided
            moves.append(move)
            visit(move.before, depth + 1, move)

    try:
        visit(question, 0, None)
    except Undecided:
        return None
    return past
