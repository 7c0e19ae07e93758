"""Solutions that are single lines: help play, series play and proof games."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from problems.stipulation import Genre, parse_stipulation
from solver.play import Line
from solver.result import Result


def format_line(line: Line, starts_on_half_move: bool = False) -> str:
    """Moves are numbered in pairs from whoever starts, and those of a series singly."""
    words: list[str] = []
    number = 1 if starts_on_half_move else 0
    for index, move in enumerate(line):
        written = f"{move}{'=' if move.stalemate else ''}"
        if (move.colour == line[0].colour) != starts_on_half_move:
            number += 1
            written = f"{number}.{written}"
        words.append(f"1...{written}" if starts_on_half_move and index == 0 else written)
    return " ".join(words)


def line_sections(result: Result) -> Iterator[RenderableType]:
    if not (result.solutions or result.set_lines):
        return
    stipulation = parse_stipulation(result.stipulation or "")
    half_move = stipulation.half_move and stipulation.genre is not Genre.PROOF_GAME
    if result.set_lines:
        yield _section("Set play", result.set_lines, result.set_count, not half_move)
    if result.solutions:
        title = "Solution" if result.solution_count == 1 else "Solutions"
        yield _section(title, result.solutions, result.solution_count or 0, half_move)


def _section(title: str, lines: Sequence[Line], count: int, half_move: bool) -> Table:
    table = Table.grid()
    table.add_row(Text(title, "bold"))
    for line in sorted(lines, key=len):
        table.add_row(format_line(line, half_move))
    if count > len(lines):
        table.add_row(Text(f"The list is cut: it shows {len(lines):,} of {count:,} lines.", "yellow"))
    return table
