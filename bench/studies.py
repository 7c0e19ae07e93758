"""The studies of studies.jsonl, each in a process of its own.

Those of up to five men are checked against their published lines, each with no tables on disk. With --large,
the others are solved for their keys instead, with the tables of `keymove tables build 5`. A study's keys
count as decided when every first move is proved or refuted.
"""

import sys
import tempfile

from bench.common import Row, argument_parser, read_rows, report, sample
from bench.measure import KEYMOVE, measure

SMALL_MEN, SMALL_SECONDS, LARGE_TARGET = 5, 600, 25
CLASSICS = {
    "Saavedra": ("8/8/1KP5/3r4/8/8/8/k7", "+", "c7c8r"),
    "Réti": ("7K/8/k1P5/7p/8/8/8/8", "=", "h8g7"),
}
CLASSIC_SECONDS = 15


def without_tables(*arguments: str) -> tuple[Row, float]:
    with tempfile.TemporaryDirectory() as folder:
        run = measure([*KEYMOVE, "solve", *arguments, "--json"], env={"KEYMOVE_TABLES": folder})
    return run.records()[0], run.wall


def shown(row: Row, record: Row, seconds: float) -> None:
    print(f"{row['id']:22} {row['stipulation']} {seconds:6.1f}  {record['summary']}", flush=True)


def classics() -> bool:
    without_tables(*CLASSICS["Réti"][:2])  # compiles
    met = []
    for name, (fen, aim, point) in CLASSICS.items():
        record, seconds = without_tables(fen, aim)
        holds = (
            record["verdict"] == "sound" and point in record["main_lines"][0] and seconds < CLASSIC_SECONDS
        )
        met.append(report(f"{name} with {point} in {seconds:.1f} s (target {CLASSIC_SECONDS})", holds))
    return all(met)


def small(rows: list[Row], threads: tuple[str, ...]) -> bool:
    times = []
    for row in rows:
        record, seconds = without_tables(row["fen"], row["stipulation"], "--line", row["line"], *threads)
        times += [seconds] if record["complete"] else []
        shown(row, record, seconds)
    claim = (
        f"{len(times)} of {len(rows)} are decided, in {sum(times):.0f} s and at most {max(times):.0f} s each"
    )
    return report(claim, len(times) == len(rows) and max(times) < SMALL_SECONDS)


def large(rows: list[Row], cap: float, threads: tuple[str, ...]) -> bool:
    measure([*KEYMOVE, "tables", "build", "5"])
    decided = proved = 0
    for row in rows:
        limits = ("--brief", "--json", "--time-limit", str(cap), *threads)
        run = measure([*KEYMOVE, "solve", row["fen"], row["stipulation"], *limits])
        (record,) = run.records()
        decided += run.wall <= cap and not any(each["kind"] == "undecided" for each in record["branches"])
        proved += row["key"] in record["keys"]
        shown(row, record, run.wall)
    claim = f"the keys of {decided} of {len(rows)} are decided, and {proved} published keys proved"
    return report(f"{claim} (target {LARGE_TARGET})", decided >= LARGE_TARGET)


def main() -> bool:
    parser = argument_parser(__doc__)
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--cap", type=float, default=120, metavar="S", help="for a large study (120)")
    parser.add_argument("--threads", metavar="N")
    arguments = parser.parse_args()
    threads = ("--threads", arguments.threads) if arguments.threads else ()
    rows = read_rows(arguments.corpus / "studies.jsonl")
    rows = sample([row for row in rows if (row["men"] > SMALL_MEN) == arguments.large], arguments.sample)
    return large(rows, arguments.cap, threads) if arguments.large else all([classics(), small(rows, threads)])


if __name__ == "__main__":
    sys.exit(not main())
