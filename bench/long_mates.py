"""How many long mates get a proved key in ten seconds on two threads, beside Stockfish's `go mate`.

The samples are seeded, and come from the half of mates.epd that the finder was not tuned on. keymove runs as
`verify --first-key`. Stockfish counts if it announces a mate within the stipulated length.
"""

import argparse
import random
import sys

import chess
import chess.engine

from bench.common import Row, argument_parser, program, questions, report, warm_up
from bench.mate_suite import mates
from bench.measure import KEYMOVE, measure

TARGETS = {(8, 8): 95, (10, 10): 85, (12, 20): 65}  # percent


def by_keymove(rows: list[Row], arguments: argparse.Namespace) -> int:
    limits = ["--time-limit", str(arguments.seconds), "--jobs", "1", "--threads", str(arguments.threads)]
    records = measure([*KEYMOVE, "verify", "-", "--json", "--first-key", *limits], questions(rows)).records()
    for row, record in zip(rows, records, strict=True):
        if not record["keys"]:
            print(
                f"  no key for {row['id']}: {row['fen']} {row['stipulation']}, {record['verdict']}",
                flush=True,
            )
    return sum(bool(record["keys"]) for record in records)


def by_stockfish(rows: list[Row], arguments: argparse.Namespace) -> int:
    found = 0
    for row in rows:
        limit = chess.engine.Limit(time=arguments.seconds, mate=row["moves"])
        with chess.engine.SimpleEngine.popen_uci(arguments.stockfish) as engine:
            engine.configure({"Threads": arguments.threads, "Hash": 256})
            mate = engine.analyse(chess.Board(row["fen"]), limit)["score"].relative.mate()
        found += 0 < (mate or 0) <= row["moves"]
    return found


def main() -> bool:
    parser = argument_parser(__doc__)
    parser.add_argument("--stockfish", type=program, metavar="PATH")
    parser.add_argument("--seconds", type=float, default=10, metavar="S")
    parser.add_argument("--threads", type=int, default=2, metavar="N")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tuning", action="store_true", help="sample the other half")
    arguments = parser.parse_args()
    met = []
    for (shortest, longest), target in TARGETS.items():
        rows = mates(arguments.corpus, shortest, longest, arguments.tuning)
        rows = random.Random(arguments.seed).sample(rows, arguments.sample or 100)
        warm_up(rows)
        ours, name = (
            by_keymove(rows, arguments),
            f"#{shortest}" + (f" to #{longest}" if longest > shortest else ""),
        )
        met.append(
            report(f"{name}: {ours} of {len(rows)} (target {target}%)", 100 * ours >= target * len(rows))
        )
        if arguments.stockfish:
            theirs = by_stockfish(rows, arguments)
            met.append(report(f"{name}: Stockfish finds {theirs} (target: fewer)", theirs < ours))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
