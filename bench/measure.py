"""Time a whole process. The benchmarks need a POSIX system."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

KEYMOVE = (sys.executable, "-m", "keymove")


@dataclass(frozen=True, slots=True)
class Run:
    wall: float
    cpu: float  # user and system, with the children that it waited for
    output: str
    errors: str
    status: int
    capped: bool

    def records(self) -> list[dict[str, Any]]:
        if not self.output:
            raise SystemExit(f"no output, status {self.status}: {self.errors}")
        return [json.loads(line) for line in self.output.splitlines()]


def _kill(pid: int) -> None:
    """`Popen.kill` would reap a process that has just ended, and its CPU time would be lost."""
    with contextlib.suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)


def measure(
    command: Sequence[str | Path],
    text: str = "",
    cap: float | None = None,
    env: Mapping[str, str] | None = None,
) -> Run:
    """Run a command with `text` as its input and an empty result store, and kill it after `cap` seconds."""
    with (
        tempfile.TemporaryDirectory() as folder,
        tempfile.TemporaryFile() as source,
        tempfile.TemporaryFile() as output,
        tempfile.TemporaryFile() as errors,
    ):
        source.write(text.encode())
        source.seek(0)
        start = time.perf_counter()
        environment = {**os.environ, "KEYMOVE_STORE": os.path.join(folder, "results.sqlite"), **(env or {})}
        process = subprocess.Popen(command, stdin=source, stdout=output, stderr=errors, env=environment)
        killer = threading.Timer(cap or threading.TIMEOUT_MAX, _kill, (process.pid,))
        killer.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            wall = time.perf_counter() - start
        finally:
            killer.cancel()
            process.kill()
        output.seek(0)
        errors.seek(0)
        printed, complaints = (stream.read().decode(errors="replace") for stream in (output, errors))
    capped = cap is not None and wall >= cap
    return Run(wall, usage.ru_utime + usage.ru_stime, printed, complaints, process.returncode, capped)
