"""Find the move that a user wrote. No character is ever skipped: `Sf3` must not become the pawn's `f3`."""

import re

from movegen.board import Board
from movegen.errors import InputError, quoted
from movegen.move import Move
from movegen.position import COLOUR_NAMES

_CASTLING = re.compile(r"[0OoОо](?P<long>[-‐‑–—−]?[0OoОо])?[-‐‑–—−]?[0OoОо]")
_MOVE = re.compile(
    r"(?P<piece>[KQRBNSP])?(?P<file>[a-h])?(?P<rank>[1-8])?(?P<link>[-–—x×:*])?(?P<target>[a-h][1-8])"
    r"(?P<late_capture>:)?(?:[=/(]?(?P<promotion>[QRBNSqrbns])\)?)?"
)
_SUFFIX = re.compile(r"(?:\s*(?:e\.?\s?p\.?|[+#‡≠!?]))*=?[!?]*$")
_NUMBER = re.compile(r"^\d+\s*(?:\.+|…)\s*(?:\.+|…)?\s*")


def split_moves(line: str) -> list[str]:
    """The moves of a written line, without their numbers."""
    line = re.sub(r"\s+(?=e\.?\s?p\b|[+#!?])", "", line)
    words = (_NUMBER.sub("", word) for word in re.split(r"[\s,]+", line))
    return [word for word in words if word.strip(".…")]


def read_move(board: Board, text: str) -> Move:
    """The legal move written in short or long algebraic or in UCI. Raises InputError unless there is one."""
    written = _SUFFIX.sub("", _NUMBER.sub("", text.strip()))
    moves = board.moves()
    if castling := _CASTLING.fullmatch(written):
        found = [move for move in moves if move.castling == ("0-0-0" if castling["long"] else "0-0")]
    elif parts := _MOVE.fullmatch(written):
        found = [move for move in moves if move.uci == written] or [m for m in moves if _fits(m, parts)]
        # In Chess960 the king may reach one square by a step or by castling: the step is meant.
        found = [move for move in found if not move.castling] or found
    else:
        raise InputError(f"{quoted(text)} is not a move: write it like Nf3, exd5, e8=Q, 0-0 or g1f3")
    if not found:
        raise InputError(f"{quoted(text)} is not a legal move for {COLOUR_NAMES[board.turn]} here")
    if len(found) > 1:
        raise InputError(f"{quoted(text)} is ambiguous: it could be {' or '.join(map(str, found))}")
    return found[0]


def _fits(move: Move, parts: re.Match[str]) -> bool:
    names_origin = parts["file"] and parts["rank"]
    piece = (parts["piece"] or (move.piece if names_origin else "P")).replace("S", "N")
    promotion = parts["promotion"] and parts["promotion"].upper().replace("S", "N")
    says_capture = parts["late_capture"] or (parts["link"] and parts["link"] in "x×:*")
    if piece == "P" and move.captured and not (parts["file"] or says_capture):
        return False
    return (
        (move.piece, move.target) == (piece, parts["target"])
        and parts["file"] in (None, move.origin[0])
        and parts["rank"] in (None, move.origin[1])
        and promotion in (None, move.promotion)
        and not (says_capture and not move.captured)
    )


def read_line(board: Board, line: str) -> list[Move]:
    """The moves of a line played from `board`."""
    moves = []
    for ply, text in enumerate(split_moves(line), start=1):
        try:
            moves.append(read_move(board, text))
        except InputError as error:
            raise InputError(f"move {ply} of the line: {error}") from None
        board = board.play(moves[-1].code)
    return moves
