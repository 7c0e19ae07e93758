"""What every command's process needs: usable streams, and a message and a status for what can go wrong."""

import atexit
import contextlib
import gc
import io
import logging
import os
import sys
from collections.abc import Callable

from keymove import exit_status
from keymove.views.text import printable
from movegen.errors import InputError
from movegen.kernels.watch import Stopped


class _StderrHandler(logging.Handler):
    """Looks up `sys.stderr` for every message, because a progress display replaces it while it runs."""

    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


def guarded(command: Callable[[], int | None]) -> int:
    """Run the command, and return the exit status."""
    _prepare_output()
    _spare_the_collector()
    try:
        status = command()
        sys.stdout.flush()
    except InputError as error:
        tell(f"Error: {error}")
        status = exit_status.BAD_INPUT
    except (KeyboardInterrupt, Stopped):
        tell("Interrupted.")
        status = exit_status.INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        status = exit_status.CLOSED_PIPE
    except (OSError, MemoryError) as error:
        tell(f"Error: {str(error) or 'out of memory'}")
        _discard_output()
        status = exit_status.BAD_INPUT
    return status or exit_status.OK


def tell(message: str) -> None:
    with contextlib.suppress(OSError):
        print("\n".join(map(printable, message.split("\n"))), file=sys.stderr, flush=True)


def _spare_the_collector() -> None:
    """Collecting garbage while modules load, and again at exit, would add a fifth to a twomover's time."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def _prepare_output() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            # Windows would write files and pipes in a code page, which has no figurines and few alphabets.
            is_ours = not (stream.isatty() or os.environ.get("PYTHONIOENCODING"))
            stream.reconfigure(encoding="utf-8" if is_ours else None, errors="replace")
    log = logging.getLogger("keymove")
    if not any(isinstance(handler, _StderrHandler) for handler in log.handlers):
        log.addHandler(_StderrHandler())
        log.setLevel(logging.INFO)


def _discard_output() -> None:
    """Python flushes standard output once more as it exits, and would report the same failure again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
