"""Solve and check chess problems. The names exported here are the whole public API: see docs/api.md."""

from keymove.api import solve, solve_twins
from keymove.version import __version__
from movegen.errors import InputError, UnsupportedError
from movegen.move import Move
from solver.play import Attack, Dual, Phase, Variation
from solver.result import Result

__all__ = [
    "Attack",
    "Dual",
    "InputError",
    "Move",
    "Phase",
    "Result",
    "UnsupportedError",
    "Variation",
    "__version__",
    "solve",
    "solve_twins",
]
