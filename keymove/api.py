"""Solving from Python."""

import math
from typing import get_args

from movegen.errors import InputError
from movegen.kernels.watch import Watch
from problems.problem import read_problem
from solver.options import DEFAULT_MEMORY, Options, Rights, available_cores
from solver.result import Result
from solver.solving import solve_problem


def solve(
    position: str,
    stipulation: str | None = None,
    *,
    variant: str = "orthodox",
    rights: Rights = "auto",
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    brief: bool = False,
    first_key: bool = False,
    depth: int | None = None,
) -> Result:
    """Solve a problem, given as a FEN or a piece list. With no stipulation, find the shortest mate.

    The options are those of `keymove solve`: `time_limit` is in seconds and `memory` in megabytes. When the
    time runs out, the result holds what was proved. Raises InputError for input that is no problem.

    >>> result = solve("kbK5/pp6/1P6/8/8/8/8/R7", "#2")
    >>> result.verdict, result.keys
    ('sound', ('a1a6',))
    """
    if rights not in get_args(Rights):
        raise InputError(f"rights is {rights!r}: it must be one of {', '.join(get_args(Rights))}")
    for name, value in (("time_limit", time_limit), ("memory", memory), ("threads", threads)):
        if value is not None and not (math.isfinite(value) and value > 0):
            raise InputError(f"{name} is {value}: it must be above 0")
    if depth is not None and depth < 0:
        raise InputError(f"depth is {depth}: it must not be negative")
    problem = read_problem(position, stipulation, variant)
    options = Options(
        rights=rights,
        memory=memory,
        threads=threads or available_cores(),
        first_key=first_key,
        play=not brief,
        depth=depth,
    )
    watch = Watch(time_limit)
    result = watch.run(lambda: solve_problem(problem, options))
    if watch.interrupted:
        raise KeyboardInterrupt
    return result
