"""The corpus has no helpselfmate, so compare generated ones with Popeye, line for line.

The corpus's short selfmates supply the endings: with the defender helping, each has many solutions. Every
position also loses a random man or two, so that it is no longer the published one.
"""

import random
import re
import sys
from collections.abc import Iterator

import chess

from bench import popeye
from bench.common import Row, argument_parser, questions, read_rows, report, sample
from bench.measure import KEYMOVE, measure


def generated(selfmates: list[Row], seed: int) -> Iterator[Row]:
    generator = random.Random(seed)
    for row in selfmates:
        board = chess.Board(row["fen"])
        men = list(chess.SquareSet(board.occupied & ~board.kings))
        for square in generator.sample(men, generator.randint(1, 2)):
            board.remove_piece_at(square)
        stipulation = generator.choice(("hs#1.5", "hs#2", "hs#2", "hs#2.5"))
        board.turn, board.ep_square = not stipulation.endswith(".5"), None
        if not board.was_into_check():
            yield {"id": row["id"], "fen": board.fen(), "stipulation": stipulation}


def main() -> bool:
    parser = argument_parser(__doc__)
    popeye.add_options(parser)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    stored = read_rows(arguments.corpus / "problems.jsonl")
    selfmates = [row for row in stored if re.fullmatch("s#[12]", row["stipulation"])]
    rows = list(generated(sample(selfmates, arguments.sample), arguments.seed))
    records = measure([*KEYMOVE, "verify", "-", "--json", "--rights", "fen"], questions(rows)).records()
    same = lines = 0
    for row, record in zip(rows, records, strict=True):
        theirs = popeye.lines(popeye.solve(arguments.popeye, [row], arguments.memory).output, row)
        lines += len(theirs)
        if record["solution_count"] == len(theirs) and set(record["solutions"]) <= set(theirs):
            same += 1
        else:
            print(
                f"{row['fen']} {row['stipulation']}: {record['solution_count']} lines, Popeye {len(theirs)}"
            )
    return report(f"{same} of {len(rows)} positions agree with Popeye, on {lines} lines", same == len(rows))


if __name__ == "__main__":
    sys.exit(not main())
