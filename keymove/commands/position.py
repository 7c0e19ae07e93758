"""The POSITION argument of the commands that take a FEN as it is written."""

import click

from movegen.board import Board
from movegen.diagram import parse_diagram
from movegen.validation import validate


def read_board(text: str, variant: str) -> Board:
    """Notes on what was dropped go to standard error."""
    diagram = parse_diagram(text, chess960=variant == "chess960")
    validate(diagram.position)
    for note in diagram.notes:
        click.echo(f"Note: {note}", err=True)
    return Board.of(diagram.position)
