"""A problem: a diagram, what it asks, and whose it is."""

from dataclasses import dataclass, replace

from movegen.diagram import Diagram, parse_diagram
from movegen.errors import InputError, UnsupportedError, quoted
from movegen.position import Position
from problems.stipulation import SHORTEST_MATE, Stipulation, parse_stipulation

VARIANTS = ("orthodox", "chess960")
_OTHER_BOARDS = ("hundred", "daso")


@dataclass(frozen=True, slots=True)
class Problem:
    diagram: Diagram
    stipulation: Stipulation = SHORTEST_MATE
    id: str | None = None
    author: str | None = None
    source: str | None = None

    @property
    def variant(self) -> str:
        return "chess960" if self.diagram.position.chess960 else "orthodox"

    @property
    def position(self) -> Position:
        """The diagram with its starter to move: the side that it names, else the genre's."""
        if self.diagram.names_turn:
            return self.diagram.position
        return replace(self.diagram.position, turn=self.stipulation.usual_starter)


def read_problem(position: str, stipulation: str | None = None, variant: str = "orthodox") -> Problem:
    """A problem from the texts that a user typed. Raises InputError."""
    if variant in _OTHER_BOARDS:
        raise UnsupportedError(f"the variant '{variant}' is not supported: use {' or '.join(VARIANTS)}")
    if variant not in VARIANTS:
        raise InputError(f"{quoted(variant)} is not a variant: use {' or '.join(VARIANTS)}")
    diagram = parse_diagram(position, chess960=variant == "chess960")
    return Problem(diagram, SHORTEST_MATE if stipulation is None else parse_stipulation(stipulation))
