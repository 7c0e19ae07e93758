"""Which module solves which genre. Each is imported only when a problem needs it."""

import importlib
from typing import Protocol, cast

from movegen.kernels.watch import current_watch
from movegen.position import Position
from problems.stipulation import Genre, Stipulation
from solver.options import Options
from solver.result import Result

_MODULES = {
    Genre.DIRECT: "solver.forced.solving",
    Genre.SELF: "solver.forced.solving",
    Genre.REFLEX: "solver.forced.solving",
    Genre.SEMI_REFLEX: "solver.forced.solving",
    Genre.PROOF_GAME: "solver.proof_game",
    Genre.STUDY: "solver.studies.solving",
    Genre.HELP: "solver.lines.solving",
    Genre.HELP_SELF: "solver.lines.solving",
    Genre.SERIES: "solver.lines.solving",
    Genre.SERIES_HELP: "solver.lines.solving",
    Genre.SERIES_SELF: "solver.lines.solving",
}


class GenreSolver(Protocol):
    def load_kernels(self, stipulation: Stipulation) -> None:
        """Compile what `solve` needs, so that a batch does it once and not in every worker."""

    def solve(self, position: Position, stipulation: Stipulation, options: Options) -> Result:
        """Solve a valid position with exactly its rights. When the watch stops, return what is proved."""


def solver_for(stipulation: Stipulation) -> GenreSolver:
    with current_watch().paused():  # start-up is no solving time
        return cast(GenreSolver, importlib.import_module(_MODULES[stipulation.genre]))
