"""Changed play, themes and a judge's remarks, in the terminal."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from keymove.views.text import counted
from movegen.move import Move
from problems.stipulation import Genre, parse_stipulation
from solver.play import Phase
from solver.remarks.remark import Change, Remark
from solver.result import Result
from solver.themes.theme import Theme

_MAX_PHASES = 5  # as many as fit in 80 columns
_MAX_LINES = 4
# A mate is shown under the strongest of these names only.
_MATES_STRONGEST_FIRST = ("Ideal mate", "Model mate", "Pure mate")


def judging_sections(result: Result) -> Iterator[RenderableType]:
    if result.changes:
        yield _changes_table(result.play, result.changes)
    if not result.parts and (rows := list(_theme_rows(result.themes, _first_ply(result)))):
        yield _listing("Themes", rows)
    if result.remarks:
        yield _listing("Remarks", [(remark.name, _remark_text(remark)) for remark in result.remarks])


def _listing(title: str, rows: Sequence[tuple[str, str]]) -> Table:
    table = Table(title=Text(title, "bold"), title_justify="left", box=None, show_header=False)
    table.add_column(style="cyan")
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def _remark_text(remark: Remark) -> str:
    number = "1..." if remark.name.startswith("Unprovided") else "1."
    moves = f"{number}{', '.join(map(str, remark.moves))}" if remark.moves else ""
    return f"{moves} {remark.detail}".strip()


def _first_ply(result: Result) -> int:
    """Help play may start with "1...", and a directmate that the defender starts with "0..."."""
    stipulation = parse_stipulation(result.stipulation or "")
    if not stipulation.half_move or stipulation.genre is Genre.PROOF_GAME:
        return 0
    return -1 if stipulation.genre is Genre.DIRECT else 1


def _theme_rows(themes: Sequence[Theme], first_ply: int) -> Iterator[tuple[str, str]]:
    named = set()
    for theme in themes:
        lines = list(theme.lines)
        if theme.name in _MATES_STRONGEST_FIRST:
            lines = [line for line in lines if line not in named]
            named.update(lines)
        if lines:
            limit = len(lines) if len(lines) <= 2 * _MAX_LINES else _MAX_LINES
            shown = [_numbered(line, first_ply) for line in lines[:limit]]
            more = [f"and {counted(len(lines) - limit, 'more line')}"] if len(lines) > limit else []
            yield f"{theme.name} {theme.detail}".strip(), "\n".join(shown + more)


def _numbered(line: Sequence[Move | None], first_ply: int) -> str:
    """A pass takes its turn in the numbering: in set play, before a threat, and within a series."""
    words: list[str] = []
    for ply, move in enumerate(line, start=first_ply):
        if move and ply % 2 == 0:
            words.append(f"{ply // 2 + 1}.{move}")
        elif move:
            words.append(str(move) if words else f"{ply // 2 + 1}...{move}")
    return " ".join(words)


def _changes_table(play: Sequence[Phase], changes: Sequence[Change]) -> Table:
    columns = _telling_phases(play, changes)
    table = Table(
        title=Text("Changed play", "bold"), title_justify="left", box=box.SIMPLE_HEAD, show_edge=False
    )
    table.add_column("Defence", header_style="dim")
    for phase in (play[index] for index in columns):
        heading = f"1.{phase.move}{'?' if phase.kind == 'try' else '!'}" if phase.move else "Set"
        table.add_column(heading, header_style="dim")
    rows: dict[tuple[str, ...], list[str]] = {}
    for change in changes:
        answers = tuple(f"2.{change.answers[index]}" if change.answers[index] else "" for index in columns)
        if len(set(answers) - {""}) > 1:
            rows.setdefault(answers, []).append(str(change.defence))
    for answers, defences in rows.items():
        table.add_row(f"1...{', '.join(defences)}", *answers)
    return table


def _telling_phases(play: Sequence[Phase], changes: Sequence[Change]) -> list[int]:
    """The set play and the keys, and of the tries those that bring a new answer."""
    chosen: list[int] = []
    seen: set[tuple[int, str]] = set()
    for index in sorted(range(len(play)), key=lambda index: play[index].kind == "try"):
        answers = {
            (row, str(change.answers[index])) for row, change in enumerate(changes) if change.answers[index]
        }
        if len(chosen) < _MAX_PHASES and (answers - seen or (answers and play[index].kind != "try")):
            chosen.append(index)
            seen |= answers
    return sorted(chosen)
