"""Valladao: castling, an en passant capture and a promotion in one problem."""

from collections.abc import Iterator

from solver.themes.content import Content, theme
from solver.themes.theme import Theme


def valladao(content: Content) -> Iterator[Theme]:
    castlings = [step for step in content.steps if step.move.castling]
    captures = [step for step in content.steps if step.move.en_passant]
    promotions = [step for step in content.steps if step.move.promotion]
    if castlings and captures and promotions:
        yield theme("Valladao", castlings[0], captures[0], promotions[0])
