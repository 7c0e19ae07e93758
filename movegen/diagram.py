"""A position as a user gave it: a FEN, a piece list or `start`."""

import re
from dataclasses import dataclass, replace

from movegen import fen
from movegen.errors import InputError, quoted
from movegen.piece_list import is_piece_list, parse_piece_list
from movegen.position import Position

MAX_TEXT = 1000
_QUOTES = "\"'`“”„‘’«»"
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060]")
_DASHES = re.compile("[\u2010-\u2015\u2212]")


@dataclass(frozen=True, slots=True)
class Diagram:
    """A position, and which of its fields the user stated.

    Where the text is silent White is to move, every castling shown is allowed and en passant is not.
    """

    position: Position
    names_turn: bool = False
    names_castling: bool = False
    names_en_passant: bool = False
    notes: tuple[str, ...] = ()


def parse_diagram(text: str, chess960: bool = False) -> Diagram:
    """Read a position, forgiving stray quotes and spaces. Raises InputError; does not validate the men."""
    if len(text) > MAX_TEXT:
        raise InputError(f"the position is {len(text):,} characters long: the limit is {MAX_TEXT:,}")
    text = _DASHES.sub("-", _INVISIBLE.sub("", text))
    text = " ".join(text.translate(dict.fromkeys(map(ord, _QUOTES), " ")).split())
    if not text:
        raise InputError("the position is empty: give a FEN, a piece list or 'start'")
    if text.lower() in ("start", "startpos"):
        text = fen.START
    if is_piece_list(text):
        position = Position(parse_piece_list(text), chess960=chess960)
        return Diagram(replace(position, castling=position.shown_castlings()))
    if "/" not in text:
        raise InputError(
            f"{quoted(text)} is not a position: give a FEN, a piece list (White Ke1 Ra1 Black Ke8) or 'start'"
        )
    fields = re.sub(r" ?/ ?", "/", re.sub(r"(?i)^\[?fen\b:? ?|[ \]]+$", "", text)).split()
    position, notes = fen.parse_fields(fields, chess960)
    return Diagram(position, len(fields) > 1, len(fields) > 2, len(fields) > 3, notes)
