"""The POSITION argument of the commands that take a FEN as it is written."""

import click

from movegen.board import Board
from movegen.diagram import parse_diagram
from movegen.letters import alphabet_for
from movegen.validation import validate


def read_board(text: str, variant: str) -> Board:
    """Notes on what was dropped go to standard error."""
    alphabet_for(variant)  # refuses letters that the game does not have
    diagram = parse_diagram(text, variant)
    validate(diagram.position)
    for note in diagram.notes:
        click.echo(f"Note: {note}", err=True)
    return Board.of(diagram.position)
