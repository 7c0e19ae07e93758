"""Every genre of the corpus beside Popeye, on one thread with equal memory.

Popeye is timed on each problem in plain and in intelligent mode, where the genre has one, and the better
time counts. The mode that the corpus found better runs first, and the other is cut off once it has taken
longer. Popeye's figure is CPU time less that of an empty run; keymove's is its own `seconds`, which is wall
time. The CPU time of keymove's whole process for the genre, with Python's start-up, is given too.
"""

import argparse
import re
import sys
from statistics import geometric_mean

from bench import popeye
from bench.common import ONE_THREAD, Row, argument_parser, questions, read_rows, report, sample, warm_up
from bench.measure import KEYMOVE, measure

HARD_TARGET = 5
CLOSE = 2  # a hard problem with a smaller lead is named
_WITH_INTELLIGENT_MODE = ("h#", "h=", "ser-#", "ser-=", "ser-h#", "ser-h=")
_TRIVIAL = {"fen": "k7/8/8/8/8/8/8/7K w - - 0 1", "stipulation": "#1"}


def genre_of(row: Row) -> str:
    return re.sub(r"[\d.]+", "", row["stipulation"])


def popeye_seconds(row: Row, arguments: argparse.Namespace) -> float | None:
    """The better mode's CPU time, or None if neither finishes."""
    favourite = row.get("popeye_options") == "intelligent"
    modes = (favourite, not favourite) if genre_of(row) in _WITH_INTELLIGENT_MODE else (False,)
    cap, times = arguments.cap, []
    for intelligent in modes:
        run = popeye.solve(arguments.popeye, [row], arguments.memory, cap, intelligent)
        if not run.capped:
            times.append(run.cpu)
            cap = min(cap, 1.2 * run.wall)
    return min(times, default=None)


def agrees(row: Row, record: Row) -> bool:
    same = all(record[field] == sorted(row[field]) for field in ("keys", "solutions") if field in row)
    if record["complete"] and not same:
        print(f"{row['id']}: the answer differs from the stored one ({record['summary']})")
    return same or not record["complete"]


def compare(
    rows: list[Row], start_up: float, arguments: argparse.Namespace
) -> tuple[list[float], bool, bool]:
    """Print a genre's line. Returns the ratios by problem, whether all is right, and whether it is faster."""
    limits = ("--memory", str(arguments.memory), "--time-limit", str(arguments.cap))
    run = measure(
        [*KEYMOVE, "verify", "-", "--json", "--rights", "fen", "--fresh", *ONE_THREAD, *limits],
        questions(rows),
    )
    records = run.records()
    right = [agrees(row, record) for row, record in zip(rows, records, strict=True)]
    timed = [popeye_seconds(row, arguments) for row in rows]
    theirs = [arguments.cap if seconds is None else max(seconds - start_up, 0) for seconds in timed]
    ours = [record["seconds"] for record in records]
    unfinished = sum(not record["complete"] for record in records)
    print(
        f"{genre_of(rows[0]):7} {len(rows):5} {sum(ours):9.3f} {run.cpu:8.2f} {sum(theirs):9.3f} "
        f"{sum(theirs) / sum(ours):6.1f}  {unfinished} and {timed.count(None)}",
        flush=True,
    )
    ratios = [their / our for their, our in zip(theirs, ours, strict=True)]
    for row, ratio, seconds in zip(rows, ratios, timed, strict=True):
        if arguments.hard and seconds and ratio < CLOSE:
            print(f"  {row['id']} is {ratio:.2f} times as fast as in Popeye")
    return ratios, all(right), sum(ours) < sum(theirs) and unfinished <= timed.count(None)


def main() -> bool:
    parser = argument_parser(__doc__)
    popeye.add_options(parser)
    parser.add_argument(
        "--cap", type=float, default=60, metavar="S", help="for each program and problem (60)"
    )
    parser.add_argument("--genres", default=".*", metavar="REGEX", help="such as 'h.|ser.*' (all)")
    parser.add_argument("--hard", action="store_true", help="the help and series rows of hard.jsonl instead")
    arguments = parser.parse_args()
    genres: dict[str, list[Row]] = {}
    for row in read_rows(arguments.corpus / ("hard.jsonl" if arguments.hard else "problems.jsonl")):
        if re.fullmatch(arguments.genres, genre_of(row)) and (
            not arguments.hard or re.match("h|ser", genre_of(row))
        ):
            genres.setdefault(genre_of(row), []).append(row)
    warm_up([rows[0] for rows in genres.values()])
    start_up = min(popeye.solve(arguments.popeye, [_TRIVIAL], arguments.memory).cpu for _ in range(5))
    print(f"{'genre':7} {'rows':>5} {'solving':>9} {'process':>8} {'Popeye':>9} {'ratio':>6}  unfinished")
    outcomes = [compare(sample(rows, arguments.sample), start_up, arguments) for rows in genres.values()]
    right = report("the keys and solutions are the stored ones", all(right for _, right, _ in outcomes))
    if arguments.hard:
        mean = geometric_mean(ratio for ratios, _, _ in outcomes for ratio in ratios)
        return (
            report(f"{mean:.1f} times Popeye, geometric mean (target {HARD_TARGET})", mean >= HARD_TARGET)
            and right
        )
    return (
        report("every genre takes less time than in Popeye", all(fast for _, _, fast in outcomes)) and right
    )


if __name__ == "__main__":
    sys.exit(not main())
