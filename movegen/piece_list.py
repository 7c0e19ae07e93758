"""Piece lists, as problemists dictate a diagram: `White Ke1 Ra1h1 Pa2 b2 Black Ke8`."""

import re

from movegen.errors import InputError, quoted
from movegen.letters import (
    FIGURINES,
    Alphabet,
    alphabet_for,
    current_alphabet,
    figurine_colour,
    latinised,
    side_named,
)
from movegen.position import EMPTY, Colour, Position, man_name, man_of
from movegen.squares import Square

_WORD = re.compile(r"[^\s,;:.()՝։]+")
_ENTRY = re.compile(r"(\D{0,2}?)((?:[a-zA-Zасе][0-9]+)+)")
_UNIT_COUNT = re.compile(r"\(\d+(?: ?\+ ?\d+)?\)")


def is_piece_list(text: str) -> bool:
    first = _WORD.search(text)
    return first is not None and bool(side_named(first[0]) or figurine_colour(first[0][0]))


def parse_piece_list(text: str) -> str:
    """The letters of a board. Until a side is named, a figurine's shade gives its colour."""
    grid = current_alphabet().grid
    board = [EMPTY for _ in grid.names]
    named: Colour | None = None
    shade: Colour = "w"
    alphabet = current_alphabet()
    for word in _WORD.findall(_UNIT_COUNT.sub(" ", alphabet.compacted(text))):
        if side := side_named(word):
            named, alphabet = side
            continue
        if alphabet.kind(word) == "P" or word == "пп":  # "пп. a2, b3": bare squares are pawns anyway
            continue
        shade = figurine_colour(word[0]) or shade
        kind, squares = read_men(word, alphabet, "in the piece list")
        man = man_of(named or shade, kind)
        for square in squares:
            if board[square] != EMPTY:
                raise InputError(
                    f"the piece list has two men on {grid.names[square]}: "
                    f"a {man_name(board[square], alphabet.name)} and a {man_name(man, alphabet.name)}"
                )
            board[square] = man
    return "".join(board)


def read_men(word: str, alphabet: Alphabet, place: str) -> tuple[str, list[Square]]:
    """The kind and the squares of `Ra1h1`. Squares without a letter hold pawns."""
    entry = _ENTRY.fullmatch(word.replace("\ufe0f", "").replace("\ufe0e", ""))
    kind = entry and (alphabet.kind(entry[1]) if entry[1] else "P")
    if not (entry and kind):
        example = f"{alphabet.letter('K')}e1 or {alphabet.letter('N')}f3"
        reason = f": {alphabet.explain(entry[1])}" if entry else f", such as {example}"
        raise InputError(f"{quoted(word)} {place} is not a man and its square{reason}")
    return kind, [alphabet.grid.parse(name) for name in re.findall(r"\D\d+", latinised(entry[2]))]


def format_men(position: Position, colour: Colour) -> str:
    """One side's men from the king down, as `Ke1 Ra1 Rh1 Pa2`."""
    alphabet = alphabet_for(position.variant)
    grid = alphabet.grid
    men = sorted(
        position.men(colour), key=lambda man: (alphabet.kinds.index(man[1].upper()), grid.places[man[0]])
    )
    name = alphabet.man if alphabet == FIGURINES else lambda man: alphabet.letter(man.upper())
    return " ".join(name(man) + grid.names[square] for square, man in men)
