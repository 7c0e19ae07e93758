"""Put corpus rows to Popeye, and read the keys from what it prints."""

import argparse
import re

import chess

from bench.common import Row, program
from bench.measure import Run, measure
from problems.genres import Genre
from problems.stipulation import parse_stipulation

_MOVE = r"(?:(0-0(?:-0)?)|[KQRBS]?([a-h][1-8])[-*]([a-h][1-8])(?:=([QRBS]))?)"
_KEY = re.compile(rf"^ +1\.{_MOVE}[^!\n]*!", re.MULTILINE)
_LINE = re.compile(r"^ +1\..*", re.MULTILINE)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--popeye", type=program, required=True, metavar="PATH")
    parser.add_argument("--memory", type=int, default=1024, metavar="MB", help="for each program (1024)")


def solve(
    path: str, rows: list[Row], memory: int, cap: float | None = None, intelligent: bool = False
) -> Run:
    """All keys and no variations, for all the rows in one input."""
    text = "BeginProblem\n" + "NextProblem\n".join(problem(row, intelligent) for row in rows) + "EndProblem\n"
    return measure([path, "-maxmem", f"{memory}M"], text, cap)


def keys(output: str, rows: list[Row]) -> list[list[str]]:
    """For each row, its sorted keys in UCI."""
    answers = output.split("solution finished")[:-1]
    if len(answers) != len(rows):
        raise SystemExit(f"Popeye answered {len(answers)} problems of {len(rows)}:\n{output[-500:]}")
    return [
        sorted({_uci(key, chess.Board(row["fen"]).turn) for key in _KEY.finditer(answer)})
        for answer, row in zip(answers, rows, strict=True)
    ]


def lines(output: str, row: Row) -> list[str]:
    """The sorted solutions of one problem of help or series play, in UCI."""
    starter, stipulation = chess.Board(row["fen"]).turn, parse_stipulation(row["stipulation"])
    found = set()
    for line in _LINE.findall(output):
        moves = list(re.finditer(_MOVE, line))
        if stipulation.genre.is_help:
            movers = [starter == (ply % 2 == 0) for ply in range(len(moves))]
        else:
            movers = [starter] * (len(moves) - 1) + [starter == (stipulation.genre is Genre.SERIES)]
        found.add(" ".join(map(_uci, moves, movers)))
    return sorted(found)


def problem(row: Row, intelligent: bool) -> str:
    board = chess.Board(row["fen"])
    options = ["NoBoard", "Intelligent"] if intelligent else ["NoBoard"]
    if row["fen"].split()[1] != parse_stipulation(row["stipulation"]).usual_starter:
        options.append("HalfDuplex")
    if lost := chess.SquareSet(chess.BB_CORNERS & board.rooks & ~board.castling_rights):
        options.append("NoCastling " + "".join(map(chess.square_name, lost)))
    if board.ep_square is not None:
        forward = -8 if board.turn == chess.WHITE else 8
        options.append(
            "EnPassant " + "".join(chess.square_name(board.ep_square + n * forward) for n in (-1, 0, 1))
        )
    forsyth = board.board_fen().replace("N", "S").replace("n", "s")
    lines = [
        f"Forsyth {forsyth}",
        f"Stipulation {row['stipulation']}",
        *(f"Option {option}" for option in options),
    ]
    return "\n".join(lines) + "\n"


def _uci(key: re.Match[str], mover: chess.Color) -> str:
    castling, origin, target, promotion = key.groups("")
    if castling:
        rank = "1" if mover == chess.WHITE else "8"
        return f"e{rank}{'g' if castling == '0-0' else 'c'}{rank}"
    return origin + target + promotion.replace("S", "N").lower()
