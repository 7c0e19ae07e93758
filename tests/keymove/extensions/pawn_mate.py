"""A theme: a pawn gives mate."""

from solver.themes.content import theme


def pawn_mates(content):
    if steps := [step for step in content.steps if step.move.mate and step.move.piece == "P"]:
        yield theme("Pawn mate", *steps)
