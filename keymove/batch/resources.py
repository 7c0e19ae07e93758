"""How the cores and the memory of a run are shared between the problems that it solves at once."""

from dataclasses import dataclass

from solver.options import DEFAULT_MEMORY

WORKER_MEMORY = 50  # megabytes that a worker process takes before it has a table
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
        # The first job runs in the main process, which is not charged to the limit.
        jobs = max(1, min(jobs, (memory + WORKER_MEMORY) // (WORKER_MEMORY + _SMALLEST_TABLE)))
        table = (memory - WORKER_MEMORY * (jobs - 1)) / jobs
    return Share(jobs, threads or max(1, cores // jobs), table)
