"""Diagrams in SVG. The board and the men are defined once a document, so a diagram takes a line or two."""

import chess.svg

from movegen.position import KIND_NAMES, Position

SQUARE = 45
SIDE = 8 * SQUARE
_LIGHT, _DARK = "#f2e6d0", "#c2a37c"


def definitions() -> str:
    dark = "".join(
        f"M{SQUARE * file} {SQUARE * row}h{SQUARE}v{SQUARE}h-{SQUARE}z"
        for row in range(8)
        for file in range(8)
        if (file + row) % 2
    )
    squares = f'<rect width="{SIDE}" height="{SIDE}" fill="{_LIGHT}"/><path d="{dark}" fill="{_DARK}"/>'
    edge = f'<rect width="{SIDE}" height="{SIDE}" fill="none" stroke="#444" stroke-width="2"/>'
    names = "".join(
        f'<text x="{SQUARE * (index + 1) - 8}" y="{SIDE - 3}">{"abcdefgh"[index]}</text>'
        f'<text x="3" y="{SQUARE * index + 11}">{8 - index}</text>'
        for index in range(8)
    )
    lettering = f'<g font-family="sans-serif" font-size="9" fill="#4a3c28">{names}</g>'
    return f'<defs><g id="squares">{squares}{edge}{lettering}</g>{"".join(chess.svg.PIECES.values())}</defs>'


def men(position: Position) -> str:
    return "".join(
        f'<use href="#{"white" if man.isupper() else "black"}-{KIND_NAMES[man.upper()]}" '
        f'x="{SQUARE * (square % 8)}" y="{SQUARE * (7 - square // 8)}"/>'
        for square, man in position.men()
    )
