"""What a written move says, whether or not it can be played."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import chess

from movegen.errors import InputError, quoted

# King, queen, rook, bishop and knight. R is a rook in English and a king in the Romance languages.
ALPHABETS = {
    "English": "KQRBN",
    "German": "KDTLS",
    "Dutch": "KDTLP",
    "French": "RDTFC",
    "Spanish or Italian": "RDTAC",
}
_FIGURINES = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNP" * 2)
_SUFFIX = re.compile(r"(?:e\.?p\.?|\+[-=]|[+#‡≠!?±∓⩲⩱∞□])*=?$")
_CASTLING = re.compile(r"[0OoОо](?P<long>-?[0OoОо])?-?[0OoОо]")
_MOVE = re.compile(
    r"(?P<piece>[KQRBNSP])?(?P<file>[a-h])?(?P<rank>[1-8])?(?P<link>[-x:])?(?P<target>[a-h][1-8])"
    r"(?P<late_capture>:)?(?:[=/(]?(?P<promotion>[KQRBNSPqrbn])\)?)?"
)


@dataclass(frozen=True, slots=True)
class Castling:
    long: bool


@dataclass(frozen=True, slots=True)
class Pass:
    """A null move."""


@dataclass(frozen=True, slots=True)
class Step:
    kind: chess.PieceType | None  # None where two squares name the move, as in g1f3
    origins: chess.Bitboard  # the squares that fit what is said of the origin
    target: chess.Square
    says_capture: bool
    promotion: chess.PieceType | None


def language_of(texts: Iterable[str]) -> str:
    """The first language that has every letter of a game; English if none has."""
    letters = set(re.sub(r"[^A-NP-Y]", "", "".join(texts)))
    if letters <= set("KQRBNSP"):
        return "English"
    return next((name for name, alphabet in ALPHABETS.items() if letters <= set(alphabet)), "English")


def read_written(text: str, language: str = "English") -> Castling | Pass | Step:
    """Raises InputError unless every character has a meaning."""
    english = text.translate(str.maketrans(ALPHABETS[language], ALPHABETS["English"])).translate(_FIGURINES)
    written = _SUFFIX.sub("", english[:40], count=1)
    if written in ("--", "Z0", "0000"):
        return Pass()
    if castling := _CASTLING.fullmatch(written):
        return Castling(long=bool(castling["long"]))
    parts = _MOVE.fullmatch(written)
    if not parts or len(text) > 40:
        raise InputError(f"{quoted(text)} is not a move: write it like Nf3, exd5, e8=Q, O-O or g1f3")
    says_capture = bool(parts["late_capture"]) or parts["link"] in ("x", ":")
    kind = _kind(parts["piece"]) or (None if parts["file"] and parts["rank"] else chess.PAWN)
    file = parts["file"] or (parts["target"][0] if kind == chess.PAWN and not says_capture else None)
    origins = chess.BB_FILES[chess.FILE_NAMES.index(file)] if file else chess.BB_ALL
    origins &= chess.BB_RANKS[int(parts["rank"]) - 1] if parts["rank"] else chess.BB_ALL
    return Step(kind, origins, chess.parse_square(parts["target"]), says_capture, _kind(parts["promotion"]))


def _kind(letter: str | None) -> chess.PieceType | None:
    return chess.PIECE_SYMBOLS.index(letter.lower().replace("s", "n")) if letter else None
