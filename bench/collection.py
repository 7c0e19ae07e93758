"""The twomovers and threemovers of problems.jsonl as one file, beside Popeye.

Times are wall time for the whole process, the median of runs that take turns. Both find all keys.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from bench import popeye
from bench.common import ONE_THREAD, argument_parser, questions, read_rows, report, sample, warm_up
from bench.measure import KEYMOVE, Run, measure


def main() -> bool:
    parser = argument_parser(__doc__)
    popeye.add_options(parser)
    parser.add_argument("--runs", type=int, default=3, metavar="N")
    arguments = parser.parse_args()
    rows = [
        row for row in read_rows(arguments.corpus / "problems.jsonl") if row["stipulation"] in ("#2", "#3")
    ]
    rows = sample(rows, arguments.sample)
    warm_up(rows)
    runs: dict[str, list[Run]] = {"Popeye": [], "keymove, one thread": [], "keymove, all cores": []}
    theirs, ours, ours_on_all_cores = runs.values()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "problems.jsonl")
        file.write_text(questions(rows))
        verify = [
            *KEYMOVE,
            "verify",
            str(file),
            "--json",
            "--rights",
            "fen",
            "--memory",
            str(arguments.memory),
        ]
        for _ in range(arguments.runs):
            theirs.append(popeye.solve(arguments.popeye, rows, arguments.memory))
            ours.append(measure([*verify, *ONE_THREAD]))
            ours_on_all_cores.append(measure(verify))
    wall = {name: median(run.wall for run in timed) for name, timed in runs.items()}
    for name, timed in runs.items():
        print(f"{name:20} {wall[name]:6.2f} s  ({median(run.cpu for run in timed):.2f} s of CPU)")
    expected = popeye.keys(theirs[0].output, rows)
    agree = all([record["keys"] for record in run.records()] == expected for run in ours + ours_on_all_cores)
    right = report(f"the keys of all {len(rows)} problems are Popeye's", agree)
    ratio = wall["Popeye"] / wall["keymove, one thread"]
    return report(f"{ratio:.2f} times Popeye on one thread (target above 1)", ratio > 1) and right


if __name__ == "__main__":
    sys.exit(not main())
