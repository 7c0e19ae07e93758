"""`keymove-popeye` against Popeye's own output, with variations, set play and tries.

Each line is compared together with the lines that it is indented under, so the order of moves is free.
"""

import re
import sys
from pathlib import Path

from bench import popeye
from bench.common import argument_parser, read_rows, report, sample
from bench.measure import measure

QUICK = 0.05  # seconds that Popeye needs for the keys: the whole tree of a slower problem runs to megabytes
_NOT_COMPARED = re.compile(r"Popeye|keymove|.* \?!\?$")  # the banner, and the mate that is forced on White


def branches(output: str) -> set[tuple[str, ...]]:
    found = set()
    above: list[str] = []
    for line in map(str.rstrip, output.splitlines()):
        if line and not _NOT_COMPARED.match(line):
            above = [*(each for each in above if _indent(each) < _indent(line)), line]
            found.add(tuple(above))
    return found


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def main() -> bool:
    parser = argument_parser(__doc__)
    popeye.add_options(parser)
    arguments = parser.parse_args()
    rows = [row for row in read_rows(arguments.corpus / "problems.jsonl") if row["popeye_s"] <= QUICK]
    rows = sample(rows, arguments.sample)
    problems = (
        popeye.problem(row, row.get("popeye_options") == "intelligent")
        + ("" if row["stipulation"].startswith("ser") else "Option Variations SetPlay Try\n")
        for row in rows
    )
    text = "BeginProblem\n" + "NextProblem\n".join(problems) + "EndProblem\n"
    theirs, ours = (
        re.split(r"solution finished.*", measure([program, "-maxmem", "64M"], text).output)[:-1]
        for program in (arguments.popeye, Path(sys.executable).with_name("keymove-popeye"))
    )
    differing = [row for row, a, b in zip(rows, theirs, ours, strict=True) if branches(a) != branches(b)]
    for row in differing:
        print(f"{row['id']} differs: {row['fen']} {row['stipulation']}")
    return report(f"{len(rows) - len(differing)} of {len(rows)} outputs have Popeye's lines", not differing)


if __name__ == "__main__":
    sys.exit(not main())
