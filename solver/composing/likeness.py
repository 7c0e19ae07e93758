"""When two problems are the same one."""

from collections.abc import Iterable

from movegen.move import Move
from movegen.position import WHITE, Position
from solver.result import Result


def outline(position: Position) -> str:
    """The same text for a diagram, its shifts, its mirror images, and without pawns its turns."""
    places = position.game.grid.places
    men = [(*places[square], man) for square, man in position.men()]
    views = [men, [(-file, rank, man) for file, rank, man in men]]
    if "p" not in position.board.lower():
        views += [[(file, -rank, man) for file, rank, man in view] for view in views]
        views += [[(rank, file, man) for file, rank, man in view] for view in views]
    return min(map(_from_corner, views))


def _from_corner(men: list[tuple[int, int, str]]) -> str:
    left, bottom = min(man[0] for man in men), min(man[1] for man in men)
    return " ".join(sorted(f"{man}{file - left},{rank - bottom}" for file, rank, man in men))


def idea(position: Position, result: Result) -> str:
    """The same for problems that differ only in their trimmings: White's moves, as seen from Black's king."""
    grid = position.game.grid
    file, rank = grid.places[position.king("b")]

    def seen(moves: Iterable[Move]) -> list[tuple[str, list[int]]]:
        targets = (
            (move.piece, grid.places[grid.parse(move.target)]) for move in moves if move.colour == WHITE
        )
        return [(piece, sorted((abs(x - file), abs(y - rank)))) for piece, (x, y) in targets]

    keys = [phase for phase in result.play if phase.kind == "key"]
    answers = [each.move for key in keys for v in key.variations for each in v.answers if len(v.answers) == 1]
    lines = [line[-3:] for line in result.solutions] or [line[:7] for line in result.main_lines]
    if lines:
        return str(sorted(map(seen, lines)))
    return str(sorted(seen(dict.fromkeys(answers)))) + (
        "" if len(answers) > 2 else str(seen(result.key_moves))
    )
