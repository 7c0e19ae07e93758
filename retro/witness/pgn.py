"""Write a witness as PGN."""

from collections.abc import Sequence

import chess.pgn

from movegen.errors import InputError
from retro.witness.replay import replay


def game_pgn(moves: Sequence[str], event: str = "Proof game") -> str:
    """A game of UCI moves from the initial array as PGN."""
    board = replay(moves)
    if board is None:
        raise InputError("the moves are not a legal game from the initial array")
    game = chess.pgn.Game.from_board(board)
    # Versions of python-chess differ on whether they escape a header, so leave nothing to escape.
    game.headers["Event"] = " ".join(event.split()).replace("\\", "/").replace('"', "'")
    return game.accept(chess.pgn.StringExporter(columns=80)) + "\n"
