"""Build the play after a move as a composer publishes it: threats, variations and their answers.

Only exact answers of the prover shape the tree, so it depends on neither the table nor the threads.
"""

from dataclasses import dataclass

from movegen.board import Board
from movegen.move import Move
from solver.forced.prover import Prover
from solver.play import Attack, Variation


@dataclass(frozen=True, slots=True)
class Play:
    """What follows a move of the attacker."""

    threats: tuple[Attack, ...] = ()
    zugzwang: bool = False
    variations: tuple[Variation, ...] = ()
    cut: bool = False


class TreeBuilder:
    """`depth` counts the defences at which every variation is shown; below them runs one main line."""

    def __init__(self, prover: Prover) -> None:
        self._prover = prover

    def play_after(self, board: Board, moves: int, depth: int, defences: list[int] | None = None) -> Play:
        """The defender is to move, and loses in `moves` after each of `defences` (by default, all)."""
        if self._prover.loses(board, 0):
            return Play(variations=self._finish(board, self._prover.finishing_defences(board)))
        defences = board.codes() if defences is None else defences
        if depth <= 0:
            return Play(variations=self._main_line(board, defences, moves), cut=len(defences) > 1)
        threats = () if board.in_check() else self._answers(board.passed(), moves, depth - 1)
        stopping = [defence for defence in defences if self._stops(board.play(defence), threats)]
        zugzwang = not threats and not board.in_check()
        return Play(threats, zugzwang, self.variations(board, stopping, moves, depth))

    def variations(self, board: Board, defences: list[int], moves: int, depth: int) -> tuple[Variation, ...]:
        """Those of the defences that lose, with their answers: grouped, the longest resistance first."""
        legal = board.codes()
        finishing = [code for code in self._prover.finishing_defences(board) if code in defences]
        if finishing and self._prover.loses(board, 0):
            return self._finish(board, finishing)
        groups: dict[tuple[Attack, ...], list[Move]] = {}  # defences that share all the play after them
        for code in defences:
            if code not in finishing and (answers := self._answers(board.play(code), moves, depth - 1)):
                groups.setdefault(answers, []).append(board.describe(code, legal))
        variations = (Variation(tuple(group), answers) for answers, group in groups.items())
        return (*sorted(variations, key=_prominence), *self._finish(board, finishing))

    def _answers(self, board: Board, moves: int, depth: int) -> tuple[Attack, ...]:
        """All the attacker's fastest wins within `moves`."""
        length = self._prover.shortest_win(board, moves)
        if length is None:
            return ()
        first, *duals = sorted(self._prover.winners(board, length), key=board.uci)
        # Following up every dual would multiply the tree, and they are all flaws alike.
        return (
            self._attack(board, first, length, 0 if duals else depth),
            *(
                self._attack(board, code, length, 0)
                if length <= 2
                else Attack(board.describe(code), length, cut=True)
                for code in duals
            ),
        )

    def _attack(self, board: Board, code: int, length: int, depth: int) -> Attack:
        play = self.play_after(board.play(code), length - 1, depth)
        return Attack(board.describe(code), length, play.threats, play.zugzwang, play.variations, play.cut)

    def _finish(self, board: Board, defences: list[int]) -> tuple[Variation, ...]:
        """The moves by which the defender ends a selfmate: a variation that needs no answer."""
        return (Variation(tuple(map(board.describe, defences)), ()),) if defences else ()

    def _stops(self, board: Board, threats: tuple[Attack, ...]) -> bool:
        """Whether the defence that led here is a variation: it stops a threat, or there is none to stop."""
        attacks = self._prover.attacks(board)
        return not threats or not all(
            threat.move.code in attacks
            and self._prover.loses(board.play(threat.move.code), threat.length - 1)
            for threat in threats
        )

    def _main_line(self, board: Board, defences: list[int], moves: int) -> tuple[Variation, ...]:
        """One defence that holds out longest."""
        finishing = self._prover.finishing_defences(board)
        replies = {code: board.play(code) for code in defences if code not in finishing}
        ordered = sorted(replies, key=lambda code: len(replies[code].codes()))  # cheap disproofs first
        for length in range(moves, 0, -1):
            for defence in ordered:
                if not self._prover.wins(replies[defence], length - 1):
                    return (
                        Variation((board.describe(defence),), self._answers(replies[defence], length, 0)),
                    )
        return ()


def _prominence(variation: Variation) -> tuple[int, bool, str]:
    return -variation.answers[0].length, len(variation.answers) > 1, variation.defences[0].uci
