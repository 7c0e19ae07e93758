"""Piece lists, as problemists dictate a diagram: `White Ke1 Ra1h1 Pa2 b2 Black Ke8`."""

import re

from movegen.errors import InputError, quoted
from movegen.position import BLACK, EMPTY, WHITE, man_name, man_of
from movegen.squares import SQUARE_NAMES, SQUARES, parse_square

_ENTRY = re.compile(r"([KQRBNSP]?)((?:[a-z]\d+)+)", re.IGNORECASE)


def parse_piece_list(text: str) -> str:
    """The 64 letters of a board. A square without a letter holds a pawn, and S is a knight."""
    board = [EMPTY for _ in SQUARES]
    colour = WHITE
    for word in re.findall(r"[^\s,;:.]+", text):
        if word.lower() in ("white", "black"):
            colour = WHITE if word.lower() == "white" else BLACK
            continue
        entry = _ENTRY.fullmatch(word)
        if not entry:
            raise InputError(
                f"{quoted(word)} in the piece list is not a man and its square, such as Ke1 or Sf3"
            )
        man = man_of(colour, entry[1].upper().replace("S", "N") or "P")
        for name in re.findall(r"\D\d+", entry[2]):
            square = parse_square(name)
            if board[square] != EMPTY:
                raise InputError(
                    f"the piece list has two men on {SQUARE_NAMES[square]}: "
                    f"a {man_name(board[square])} and a {man_name(man)}"
                )
            board[square] = man
    return "".join(board)
