"""How the cores and the memory of a run are shared between the problems that it solves at once."""

from dataclasses import dataclass

from solver.options import DEFAULT_MEMORY

WORKER_MEMORY = 85  # megabytes that a worker process takes before it has a table
UNCHARGED = 50  # of those, what a run may take beyond its limit, as it does for the main process
_SMALLEST_TABLE = 8
_DEFAULT_TABLE = 256


@dataclass(frozen=True, slots=True)
class Share:
    jobs: int
    threads: int  # for each job
    memory: float  # megabytes for each job's table


def share_out(
    cores: int, problems: int | None, jobs: int | None, threads: int | None, memory: int | None
) -> Share:
    """Fill in what the user left open. A memory limit too small for so many processes lowers the jobs."""
    jobs = jobs or max(1, cores // (threads or 1))
    jobs = min(jobs, problems or jobs)
    if memory is None:
        table = max(DEFAULT_MEMORY / jobs, _DEFAULT_TABLE)
    else:
        # A single job runs in the main process, and several in a worker each.
        jobs = max(1, min(jobs, (memory + UNCHARGED) // (WORKER_MEMORY + _SMALLEST_TABLE)))
        table = memory if jobs == 1 else (memory + UNCHARGED) / jobs - WORKER_MEMORY
    return Share(jobs, threads or max(1, cores // jobs), table)
