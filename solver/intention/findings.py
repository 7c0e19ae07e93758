"""What a comparison has found, before it is put into a verdict."""

from dataclasses import dataclass, field
from typing import Literal

from solver.intention.comparison import Extra, Missing


@dataclass(slots=True)
class Findings:
    count: int  # the solutions that were intended
    surplus: Literal["cooked", "dualled"] | None = None  # set if more works than was intended
    extra: list[Extra] = field(default_factory=list)
    missing: list[Missing] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    untested: bool = False  # some of the intended play is neither proved nor refuted
    doubt: str | None = None  # why the absence of faults would not prove soundness
