"""Nine requests to `keymove compose`, a minute each. Popeye solves every problem that comes out."""

import sys
from collections.abc import Callable
from typing import NamedTuple

import chess

from bench import popeye
from bench.common import Row, argument_parser, report
from bench.measure import KEYMOVE, measure


def is_full_twomover(record: Row) -> bool:
    """At most seven men, a key without check or capture, and three different dual-free mates."""
    board, (key,) = chess.Board(record["fen"]), map(chess.Move.from_uci, record["keys"])
    (phase,) = (each for each in record["play"] if each["phase"] == "key")
    mates = {each["answers"][0]["move"] for each in phase["variations"] if len(each["answers"]) == 1}
    is_quiet = not (board.is_capture(key) or board.gives_check(key))
    return len(board.piece_map()) <= 7 and is_quiet and len(mates) >= 3


def shows(name: str, lines: int = 1) -> Callable[[Row], bool]:
    return lambda record: (
        sum(len(each["moves"]) for each in record["themes"] if each["name"] == name) >= lines
    )


def has_underpromotion_key(record: Row) -> bool:
    return record["keys"][0][4:] in ("r", "b", "n")


def has_castling_key(record: Row) -> bool:
    return chess.Board(record["fen"]).is_castling(chess.Move.from_uci(record["keys"][0]))


def has_lost_castling(record: Row) -> bool:
    return "lost" in record["retro"]["castling"].values()


class Request(NamedTuple):
    arguments: tuple[str, ...]
    wanted: int
    test: Callable[[Row], bool] = bool


REQUESTS = {
    "twomovers": Request(("#2", "--men", "7"), 10, is_full_twomover),
    "helpmates": Request(("h#2", "--solutions", "2", "--theme", "model mate"), 10, shows("Model mate", 2)),
    "selfmates": Request(("s#2", "--men", "8"), 3),
    "threemovers": Request(("#3",), 3),
    "star": Request(("#2", "--theme", "star flights"), 1, shows("Star flights")),
    "albino": Request(("#2", "--men", "10", "--theme", "albino"), 1, shows("Albino")),
    "underpromotion": Request(("#2", "--theme", "underpromotion"), 1, has_underpromotion_key),
    "castling": Request(("#2", "--theme", "castling"), 1, has_castling_key),
    "retro": Request(("#2", "--theme", "retro"), 1, has_lost_castling),
}


def is_confirmed(path: str, record: Row) -> bool:
    """The record's FEN has the rights that it was solved with."""
    output = popeye.solve(path, [record], 256).output
    if record["solutions"]:
        return popeye.lines(output, record) == sorted(record["solutions"])
    return popeye.keys(output, [record]) == [record["keys"]]


def run(name: str, path: str, seconds: float, seed: int) -> bool:
    arguments, wanted, test = REQUESTS[name]
    command = [*KEYMOVE, "compose", *arguments, "--seed", str(seed), "--json"]
    measure([*command, "--candidates", "1"])  # compiles
    made = measure([*command, "--count", str(wanted), "--time-limit", str(seconds - 2)])
    records = made.records() if made.output else []
    for record in records:
        print(f"        {record['fen']:50} {record['summary']}")
    good, confirmed = sum(map(test, records)), sum(is_confirmed(path, record) for record in records)
    claim = f"{name}: {good} of {wanted} in {made.wall:.0f} s; Popeye confirms {confirmed} of {len(records)}"
    return report(claim, good == wanted and confirmed == len(records) and made.wall <= seconds)


def main() -> bool:
    parser = argument_parser(__doc__, corpus=False)
    popeye.add_options(parser)
    parser.add_argument("--only", nargs="+", choices=REQUESTS, default=list(REQUESTS))
    parser.add_argument("--seconds", type=float, default=60, metavar="S", help="for each request (60)")
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    arguments = parser.parse_args()
    met = [run(name, arguments.popeye, arguments.seconds, arguments.seed) for name in arguments.only]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
