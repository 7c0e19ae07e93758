"""All keys of the directmates or selfmates of hard.jsonl, beside Popeye, on one thread with equal memory.

Each problem gets a fresh process of each program. The target is on solving time: keymove's own `seconds`
against Popeye's CPU time, whose start-up is a few milliseconds. The ratio for whole processes, with
Python's start-up, is given too. A problem that only Popeye finishes counts with keymove at the cap.
"""

import argparse
import sys
from dataclasses import dataclass
from statistics import geometric_mean

from bench import popeye
from bench.common import ONE_THREAD, Row, argument_parser, questions, read_rows, report, sample, warm_up
from bench.measure import KEYMOVE, measure

TARGETS = {"#": 60, "s#": 30}


@dataclass(frozen=True, slots=True)
class Comparison:
    solving: float
    process: float
    finished: bool
    popeye: float | None  # None if it did not finish, or was not run
    agrees: bool


def compare(row: Row, arguments: argparse.Namespace) -> Comparison:
    limits = ("--memory", str(arguments.memory), "--time-limit", str(arguments.cap))
    ours = measure(
        [*KEYMOVE, "verify", "-", "--json", "--rights", "fen", *ONE_THREAD, *limits], questions([row])
    )
    (record,) = ours.records()
    if record["verdict"] in ("error", "unsupported"):
        raise SystemExit(f"{row['id']}: {record['summary']}")
    references = [sorted(row["keys"])] if "keys" in row else []
    popeye_seconds = None
    if not (arguments.unfinished == "keymove" and row["popeye_s"] is None):
        theirs = popeye.solve(arguments.popeye, [row], arguments.memory, arguments.cap)
        if not theirs.capped:
            popeye_seconds = theirs.cpu
            references += popeye.keys(theirs.output, [row])
    found = record["keys"]
    agrees = all(found == keys if record["complete"] else set(found) <= set(keys) for keys in references)
    comparison = Comparison(record["seconds"], ours.cpu, record["complete"], popeye_seconds, agrees)
    print(f"{row['id']:24} {row['stipulation']:3} {_figures(comparison)}  {' '.join(found)}", end="")
    print("" if agrees else f"  DIFFERS FROM {references}", flush=True)
    return comparison


def _figures(row: Comparison) -> str:
    theirs = f"{row.popeye:8.2f} {row.popeye / row.solving:7.1f}" if row.popeye else f"{'-':>8} {'-':>7}"
    return f"{row.solving:8.3f}{' ' if row.finished else '+'} {row.process:8.2f} {theirs}"


def summarise(rows: list[Comparison], target: int) -> bool:
    both = [(row, row.popeye) for row in rows if row.popeye]
    print(
        f"Of {len(rows)} problems keymove finishes {sum(row.finished for row in rows)}, Popeye {len(both)}."
    )
    right = report("the keys agree with Popeye's and the stored ones", all(row.agrees for row in rows))
    if not both:
        return False
    ratios = [seconds / row.solving for row, seconds in both]
    whole = geometric_mean(seconds / row.process for row, seconds in both)
    print(f"Ratios run from {min(ratios):.1f} to {max(ratios):.0f}. For whole processes: {whole:.1f}.")
    mean = geometric_mean(ratios)
    return report(f"{mean:.1f} times Popeye, geometric mean (target {target})", mean >= target) and right


def main() -> bool:
    parser = argument_parser(__doc__)
    popeye.add_options(parser)
    parser.add_argument(
        "--cap", type=float, default=120, metavar="S", help="for each program and problem (120)"
    )
    parser.add_argument(
        "--unfinished",
        choices=("both", "keymove", "skip"),
        default="both",
        help="who runs the rows that the corpus stores as too long for Popeye (both)",
    )
    parser.add_argument("--genre", choices=TARGETS, default="#")
    arguments = parser.parse_args()
    rows = [
        row
        for row in read_rows(arguments.corpus / "hard.jsonl")
        if row["stipulation"].startswith(arguments.genre)
    ]
    rows = sample(
        [row for row in rows if row["popeye_s"] or arguments.unfinished != "skip"], arguments.sample
    )
    warm_up(rows)
    print(f"{'problem':28} {'solving':>8}  {'process':>8} {'Popeye':>8} {'ratio':>7}  keys")
    return summarise([compare(row, arguments) for row in rows], TARGETS[arguments.genre])


if __name__ == "__main__":
    sys.exit(not main())
