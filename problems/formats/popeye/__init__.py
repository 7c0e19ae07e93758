"""Popeye's input language, parts of which Olive's files borrow."""

from problems.formats.popeye.reading import NAME, read, recognises
from problems.formats.popeye.writing import popeye_problem
from problems.formats.writer import Writer

__all__ = ["NAME", "WRITERS", "read", "recognises"]

WRITERS = {"inp": Writer(popeye_problem, "BeginProblem\n", "\nNextProblem\n", "EndProblem\n")}
