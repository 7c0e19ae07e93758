"""Whether moves can be played from a position at all. Whether a game can reach it is for `retro`."""

from movegen.errors import InputError
from movegen.position import COLOUR_NAMES, COLOURS, Position, man_name, man_of, opponent
from movegen.squares import SQUARE_NAMES, rank_of


def validate_men(position: Position) -> None:
    """Raise InputError unless each side has one king, the kings are apart and no pawn is on an end rank."""
    for colour in COLOURS:
        king = man_of(colour, "K")
        squares = [SQUARE_NAMES[square] for square, man in enumerate(position.board) if man == king]
        if not squares:
            raise InputError(f"there is no {man_name(king)} on the board")
        if len(squares) > 1:
            raise InputError(f"there are {len(squares)} {man_name(king)}s, on {' and '.join(squares)}")
    for square, man in position.men():
        if man.upper() == "P" and rank_of(square) in (0, 7):
            raise InputError(f"a {man_name(man)} is on {SQUARE_NAMES[square]}: pawns stand on ranks 2 to 7")
    white, black = (position.king(colour) for colour in COLOURS)
    if black in position.attacks(white):
        raise InputError(f"the kings on {SQUARE_NAMES[white]} and {SQUARE_NAMES[black]} touch each other")


def validate(position: Position) -> None:
    """As `validate_men`, and the side that is not to move must not be in check."""
    validate_men(position)
    waiting = opponent(position.turn)
    if checkers := position.checkers(waiting):
        king = position.king(waiting)
        raise InputError(
            f"{COLOUR_NAMES[position.turn]} is to move, but the {man_name(position.board[king])} on "
            f"{SQUARE_NAMES[king]} is in check from {' and '.join(SQUARE_NAMES[s] for s in checkers)}"
        )
