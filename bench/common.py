"""What the benchmarks share: their options, the corpus, and how a target is reported."""

import argparse
import json
import shutil
from pathlib import Path
from typing import Any

from bench.measure import KEYMOVE, measure
from problems.classics import classics
from problems.problem import Problem

Row = dict[str, Any]

ONE_THREAD = ("--jobs", "1", "--threads", "1")


def argument_parser(description: str | None, corpus: bool = True) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    if corpus:
        parser.add_argument(
            "--corpus", type=Path, required=True, metavar="DIR", help="the reference problems"
        )
        parser.add_argument("--sample", type=int, metavar="N", help="only N rows, evenly spread")
    return parser


def program(name: str) -> str:
    """An argument type: a program that can be run."""
    found = shutil.which(name)
    if found is None:
        raise argparse.ArgumentTypeError(f"cannot run {name}")
    return found


def read_rows(file: Path) -> list[Row]:
    if not file.is_file():
        raise SystemExit(f"there is no {file}")
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def sample(rows: list[Row], size: int | None) -> list[Row]:
    if size is None or size >= len(rows):
        return rows
    return [rows[index * len(rows) // size] for index in range(size)]


def questions(rows: list[Row]) -> str:
    """The rows as a collection, without their answers."""
    return "".join(
        json.dumps({name: row[name] for name in ("id", "fen", "stipulation")}) + "\n" for row in rows
    )


def twomover() -> Problem:
    return next(problem for problem in classics() if problem.stipulation.moves == 2)


def warm_up(rows: list[Row]) -> None:
    """Have the kernels compiled before anything is timed."""
    one_of_each = list({row["stipulation"]: row for row in rows}.values())
    measure(
        [*KEYMOVE, "verify", "-", "--json", "--rights", "fen", "--time-limit", "0.1"], questions(one_of_each)
    ).records()


def report(claim: str, holds: bool) -> bool:
    print(f"{'met' if holds else 'MISSED':6}  {claim}")
    return holds
