"""Spend a fixed allowance of work on proofs and games. It counts work, not seconds, so answers repeat."""

from dataclasses import dataclass

from movegen.kernels.watch import current_watch
from retro.prover import FULL
from retro.question import Question
from retro.rights import Inquiry, Rights

# A unit is about a second. Only attempts that fail are charged: those that succeed mostly do so early.
ALLOWANCE = 9.0
FULL_PROOF = 3.0
QUICK_GAME = 0.25
LONG_GAME = 4.0  # what the witness search's default budget costs


@dataclass(slots=True)
class Allowance:
    left: float = ALLOWANCE

    def prove(self) -> bool:
        """Whether the prover's full strength can still be afforded."""
        return self.left >= FULL_PROOF

    def find_game(self, question: Question, units: float) -> tuple[str, ...] | None:
        units = min(units, self.left)
        if units < QUICK_GAME:
            return None
        from retro.witness import DEFAULT_BUDGET, find_game

        current_watch().status = "Looking for a game that reaches the diagram"
        line = find_game(question, int(DEFAULT_BUDGET * units / LONG_GAME))
        self.left -= units if line is None else 0
        return line


def investigate(inquiry: Inquiry, allowance: Allowance) -> None:
    """Put each part to the prover's full strength, unless a game that is quickly found settles it."""
    while (waiting := inquiry.open_parts(FULL)) and allowance.prove():
        if seek_game(inquiry, waiting[0], allowance, QUICK_GAME):
            continue
        current_watch().status = "Retro-analysis"
        if inquiry.ask(waiting[0], FULL):
            inquiry.screen()
        else:
            allowance.left -= FULL_PROOF


def seek_game(inquiry: Inquiry, rights: Rights, allowance: Allowance, units: float) -> bool:
    """Whether these rights now have a game."""
    if not inquiry.is_witnessed(rights) and not inquiry.is_refuted(rights):
        line = allowance.find_game(inquiry.question(rights), units)
        if line is not None:
            inquiry.add_game(rights, line)
    return inquiry.is_witnessed(rights)
