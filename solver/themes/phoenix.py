"""Phoenix: a piece is captured, and a pawn of its side later promotes to its like."""

from collections.abc import Iterator

from solver.themes.content import Content, Step, theme
from solver.themes.theme import Theme


def _restores_a_piece(step: Step) -> bool:
    lost = (earlier.move.captured for earlier in step.line if earlier.move.colour != step.move.colour)
    return step.move.promotion is not None and step.move.promotion in lost


def phoenixes(content: Content) -> Iterator[Theme]:
    if steps := [step for step in content.steps if _restores_a_piece(step)]:
        yield theme("Phoenix", *steps)
