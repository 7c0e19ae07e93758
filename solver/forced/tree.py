"""Build the play after a move as a composer publishes it: threats, variations and their answers.

Only exact answers of the prover shape the tree, so it depends on neither the table nor the threads.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from movegen.board import Board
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
        legal = board.codes()
        defences = legal if defences is None else defences
        if not legal:
            return Play()
        if depth <= 0:
            return Play(variations=self._main_line(board, defences, moves), cut=len(defences) > 1)
        threats = () if board.in_check() else self.answers(board.passed(), moves, depth - 1)
        variations = self.variations(
            board, [d for d in defences if self._stops(board, d, threats)], moves, depth
        )
        return Play(threats, zugzwang=not threats and not board.in_check(), variations=variations)

    def variations(
        self, board: Board, defences: Iterable[int], moves: int, depth: int
    ) -> tuple[Variation, ...]:
        """These defences with their answers, grouped, the longest resistance first."""
        legal = board.codes()
        groups: dict[object, Variation] = {}
        for code in defences:
            if answers := self.answers(board.play(code), moves, depth - 1):
                group = groups.setdefault(_shape(answers), Variation((), answers))
                groups[_shape(answers)] = replace(
                    group, defences=(*group.defences, board.describe(code, legal))
                )
        return tuple(sorted(groups.values(), key=_prominence))

    def answers(self, board: Board, moves: int, depth: int) -> tuple[Attack, ...]:
        """All the attacker's fastest wins within `moves`."""
        length = self._prover.shortest_win(board, moves)
        if length is None:
            return ()
        legal = board.codes()
        winners = sorted(self._prover.winners(board, legal, length), key=board.uci)
        # Following up every dual would multiply the tree, and they are all flaws alike.
        return tuple(
            self._attack(board, code, legal, length, depth if len(winners) == 1 else 0) for code in winners
        )

    def _attack(self, board: Board, code: int, legal: list[int], length: int, depth: int) -> Attack:
        play = self.play_after(board.play(code), length - 1, depth)
        return Attack(
            board.describe(code, legal), length, play.threats, play.zugzwang, play.variations, play.cut
        )

    def _stops(self, board: Board, defence: int, threats: tuple[Attack, ...]) -> bool:
        """Whether a defence is a variation: it stops at least one threat, or there is none to stop."""
        after = board.play(defence)
        legal = after.codes()
        return not threats or not all(
            threat.move.code in legal
            and self._prover.loses(after.play(threat.move.code), _length(threat) - 1)
            for threat in threats
        )

    def _main_line(self, board: Board, defences: list[int], moves: int) -> tuple[Variation, ...]:
        """A defence that holds out longest, and one fastest answer. Looking for duals would cost more."""
        ordered = sorted(defences, key=lambda code: len(board.play(code).codes()))  # cheap disproofs first
        for length in range(moves, 0, -1):
            for defence in ordered:
                after = board.play(defence)
                if not self._prover.wins(after, length - 1):
                    legal = after.codes()
                    answer = self._attack(
                        after, next(self._prover.winners(after, legal, length)), legal, length, 0
                    )
                    return (Variation((board.describe(defence),), (answer,)),)
        return ()


def _length(attack: Attack) -> int:
    return attack.length or 0


def _shape(answers: tuple[Attack, ...]) -> object:
    """What two defences must share to be printed as one variation: all the play that follows them."""
    return tuple(
        (
            answer.move.uci,
            str(answer.move),
            _shape(answer.threats),
            answer.zugzwang,
            tuple((tuple(map(str, v.defences)), _shape(v.answers)) for v in answer.variations),
        )
        for answer in answers
    )


def _prominence(variation: Variation) -> tuple[int, bool, str]:
    return -_length(variation.answers[0]), len(variation.answers) > 1, variation.defences[0].uci
