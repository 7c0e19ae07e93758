"""`keymove moves`."""

import click

from keymove.commands import options
from keymove.commands.position import read_board
from keymove.views.text import print_record
from movegen.fen import format_fen
from movegen.move_reading import read_line


@click.command("moves")
@click.argument("position", nargs=-1, required=True, metavar="POSITION")
@click.option("--after", default="", metavar='"MOVE ..."', help="Play these moves first (algebraic or UCI).")
@options.variant
@options.letters
@options.json
def command(position: tuple[str, ...], after: str, variant: str, as_json: bool) -> None:
    """List the legal moves.

    POSITION is a FEN, a piece list or 'start'.
    """
    board = read_board(" ".join(position), variant)
    for move in read_line(board, after):
        board = board.play(move.code)
    if as_json:
        print_record({"fen": format_fen(board.position()), "moves": sorted(map(board.uci, board.codes()))})
        return
    from keymove.views.moves import show_moves

    show_moves(board.position(), board.moves(), board.in_check())
