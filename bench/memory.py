"""Peak memory against --memory, on searches that run until their time is up. It needs Linux.

The figure is the resident memory of the process and all its children, added up and sampled 20 times a
second, so pages that they share count more than once.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench.common import argument_parser, questions, report, warm_up
from bench.measure import KEYMOVE

ALLOWANCE = 150
# Neither search can end, so tables fill as fast as they ever do.
ENDLESS = [
    {"id": "array", "fen": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "stipulation": "#30"},
    {"id": "ending", "fen": "2r1k3/pp3ppp/8/8/8/8/PP3PPP/3RK3 w - - 0 1", "stipulation": "#30"},
]


def resident_megabytes(process: int) -> float:
    total = 0.0
    with contextlib.suppress(OSError):
        total += (
            int(Path(f"/proc/{process}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
        )
        for children in Path(f"/proc/{process}/task").glob("*/children"):
            total += sum(resident_megabytes(int(child)) for child in children.read_text().split())
    return total


def peak_megabytes(arguments: list[str]) -> float:
    peak = 0.0
    with subprocess.Popen([*KEYMOVE, *arguments], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, resident_megabytes(process.pid))
            time.sleep(0.05)
    if process.returncode != 3:
        raise SystemExit(f"keymove {arguments[0]} should end undecided, not with status {process.returncode}")
    return peak


def main() -> bool:
    parser = argument_parser(__doc__, corpus=False)
    parser.add_argument("--memory", type=int, nargs="+", default=[16, 256, 1024], metavar="MB")
    parser.add_argument("--seconds", default="10", metavar="S", help="for each search (10)")
    arguments = parser.parse_args()
    warm_up(ENDLESS)
    met = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "endless.jsonl")
        file.write_text(questions(ENDLESS * 2))
        for memory in arguments.memory:
            for command in (["solve", ENDLESS[1]["fen"], ENDLESS[1]["stipulation"]], ["verify", str(file)]):
                peak = peak_megabytes(
                    [*command, "--fresh", "--memory", str(memory), "--time-limit", arguments.seconds]
                )
                claim = f"{command[0]} --memory {memory} peaks at {peak:.0f} MB (target {memory + ALLOWANCE})"
                met.append(report(claim, peak <= memory + ALLOWANCE))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
