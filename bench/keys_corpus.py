"""Check the keys of every # and = row of problems.jsonl and reports.jsonl, through `keymove verify`."""

import re
import sys

from bench.common import argument_parser, questions, read_rows, report, sample
from bench.measure import KEYMOVE, measure


def main() -> bool:
    arguments = argument_parser(__doc__).parse_args()
    rows = read_rows(arguments.corpus / "problems.jsonl") + read_rows(arguments.corpus / "reports.jsonl")
    rows = sample([row for row in rows if re.fullmatch(r"[#=]\d+", row["stipulation"])], arguments.sample)
    run = measure([*KEYMOVE, "verify", "-", "--json", "--rights", "fen"], questions(rows))
    right = 0
    for row, record in zip(rows, run.records(), strict=True):
        if record["complete"] and record["keys"] == sorted(row["keys"]):
            right += 1
        else:
            print(f"{row['id']}: expected {row['keys']}, but {record['keys']} ({record['summary']})")
    return report(
        f"{right} of {len(rows)} rows have exactly their keys, in {run.wall:.1f} s", right == len(rows)
    )


if __name__ == "__main__":
    sys.exit(not main())
