"""The problems of hard.jsonl that Popeye does not finish: on two threads, and then on one for comparison.

The speed-up is the geometric mean over those that take one thread more than a second, and finish.
"""

import sys
from statistics import geometric_mean

from bench.common import Row, argument_parser, questions, read_rows, report, sample, warm_up
from bench.measure import KEYMOVE, measure

FINISHED_TARGET, SPEED_UP_TARGET = 80, 1.7


def solved(row: Row, threads: int, seconds: float) -> Row:
    limits = ("--jobs", "1", "--threads", str(threads), "--time-limit", str(seconds))
    (record,) = measure(
        [*KEYMOVE, "verify", "-", "--json", "--rights", "fen", *limits], questions([row])
    ).records()
    return record


def main() -> bool:
    parser = argument_parser(__doc__)
    parser.add_argument("--cap", type=float, default=60, metavar="S", help="for two threads (60)")
    arguments = parser.parse_args()
    rows = sample(
        [row for row in read_rows(arguments.corpus / "hard.jsonl") if not row["popeye_s"]], arguments.sample
    )
    warm_up(rows)
    finished, ratios, agree = 0, [], True
    for row in rows:
        two = solved(row, 2, arguments.cap)
        print(
            f"{row['id']:20} {row['stipulation']:4} {two['seconds']:6.2f}{' ' if two['complete'] else '+'}",
            end="",
        )
        if two["complete"]:
            one = solved(row, 1, 3 * arguments.cap)
            finished += 1
            agree &= (one["keys"], one["summary"]) == (two["keys"], two["summary"])
            ratios += [one["seconds"] / two["seconds"]] if one["seconds"] > 1 else []
            print(f" {one['seconds']:6.2f}", end="")
        print(f"  {two['summary']}", flush=True)
    mean = geometric_mean(ratios or [1])
    met = [
        report("one thread and two give the same answers", agree),
        report(
            f"{finished} of {len(rows)} are tested exhaustively (target {FINISHED_TARGET}%)",
            100 * finished >= FINISHED_TARGET * len(rows),
        ),
        report(
            f"two threads are {mean:.2f} times as fast on {len(ratios)} problems (target {SPEED_UP_TARGET})",
            mean >= SPEED_UP_TARGET,
        ),
    ]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
