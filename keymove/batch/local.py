"""Solving one problem after another in this process, in a way that another thread can interrupt."""

from collections.abc import Callable
from typing import TypeVar

from movegen.errors import InputError
from movegen.kernels.watch import Stopped, Watch
from problems.problem import Problem
from solver.options import Options
from solver.result import Result
from solver.solving import refusal, solve_problem

Outcome = TypeVar("Outcome")


class LocalSolver:
    def __init__(self, options: Options, time_limit: float | None) -> None:
        self._options = options
        self._time_limit = time_limit
        self._watch = Watch()
        self._interrupted = False

    def run(self, work: Callable[[], Outcome]) -> Outcome:
        self._watch = Watch(self._time_limit)
        if self._interrupted:
            self._watch.stop(interrupted=True)
        return self._watch.run(work)

    def solve(self, problem: Problem) -> Result:
        """Never raises: whatever goes wrong with one problem, the rest of the collection goes on."""
        try:
            return self.run(lambda: solve_problem(problem, self._options))
        except InputError as error:
            return refusal(error, problem.id)
        except Stopped:
            return unstarted(problem)
        except Exception as error:
            return refusal(InputError(f"solving failed with {error!r}"), problem.id)

    def interrupt(self) -> None:
        self._interrupted = True
        self._watch.stop(interrupted=True)


def unstarted(problem: Problem) -> Result:
    return Result(
        verdict="undecided",
        summary="Undecided: stopped before anything was proved",
        id=problem.id,
        variant=problem.variant,
        stipulation=str(problem.stipulation),
    )
