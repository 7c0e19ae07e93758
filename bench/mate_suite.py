"""The directmates of mates.epd, in two halves: the odd lines are for tuning, the even ones for measuring."""

import re
from pathlib import Path

from bench.common import Row


def mates(corpus: Path, shortest: int, longest: int, for_tuning: bool) -> list[Row]:
    rows = []
    for number, line in enumerate((corpus / "mates.epd").read_text().splitlines()):
        length = int(re.findall(r"bm #(-?\d+)", line)[0])
        if shortest <= length <= longest and (number % 2 == 0) == for_tuning:
            fen = " ".join(line.split()[:4])
            rows.append(
                {"id": f"line {number + 1}", "fen": fen, "stipulation": f"#{length}", "moves": length}
            )
    return rows
