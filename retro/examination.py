"""Try to refute one position without taking back a move."""

from movegen.position import COLOUR_NAMES, COLOURS, man_name, man_of, opponent
from movegen.squares import SQUARE_NAMES
from retro.cases import Split, Splitter
from retro.deduction import Deduction, Step
from retro.effort import Budget, Effort
from retro.facts import Knowledge
from retro.geometry import ARRAY, checkers
from retro.question import Question
from retro.retraction import kept_men
from retro.wording import counted, man_on, original, sentence

Refutation = Step | Split | tuple[str, ...]


class Examiner:
    def __init__(self, effort: Effort, budget: Budget) -> None:
        self._effort = effort
        self._budget = budget

    def examine(self, question: Question, novel: bool) -> Refutation | None:
        self._budget.spend(1)
        if not novel:
            return None
        return Splitter(self._effort, self._budget).refute(Deduction(Knowledge.at_sight(question)))


def absurdity(question: Question) -> str | None:
    """What is wrong at a glance. Retraction never leads to such a position, and the rules assume none."""
    board = question.board
    for colour in COLOURS:
        if (kings := board.count(man_of(colour, "K"))) != 1:
            return f"{COLOUR_NAMES[colour]} has {counted(kings, 'king')}."
    for square in (*range(8), *range(56, 64)):
        if board[square] in "Pp":
            return f"No {man_name(board[square])} can stand on {SQUARE_NAMES[square]}."
    for home in sorted(kept_men(question)):
        if board[home] != ARRAY[home]:
            return sentence(f"{original(home)} is not at home")
    if checks := checkers(board, opponent(question.turn)):
        waiting = COLOUR_NAMES[opponent(question.turn)]
        return f"{waiting} has just moved, yet is in check from {man_on(board, checks[0])}."
    if question.kept & question.lost:
        return "A castling right cannot be both kept and lost."
    return None
