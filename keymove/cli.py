"""The `keymove` command: finds the subcommand, and turns what can go wrong into a message and a status."""

import atexit
import contextlib
import gc
import importlib
import importlib.util
import io
import logging
import os
import sys
from typing import Any

import click

from keymove import commands, exit_status
from keymove.version import __version__
from keymove.views.text import printable
from movegen.errors import InputError
from movegen.kernels.watch import Stopped


class _StderrHandler(logging.Handler):
    """Looks up `sys.stderr` for every message, because a progress display replaces it while it runs."""

    def emit(self, record: logging.LogRecord) -> None:
        _tell(record.getMessage())


class _Commands(click.Group):
    """Imports only the command that runs: start-up is most of the time that a twomover takes."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        import pkgutil

        names = sorted(module.name for module in pkgutil.iter_modules(commands.__path__))
        return [name for name in names if self.get_command(ctx, name)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = f"{commands.__name__}.{cmd_name}"
        if not (cmd_name.isalpha() and importlib.util.find_spec(module)):
            return None
        return getattr(importlib.import_module(module), "command", None)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not (ctx.resilient_parsing or self.get_command(ctx, args[0])):
            ctx.fail(f"No such command {args[0]!r}. The commands are {', '.join(self.list_commands(ctx))}.")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        _prepare_output()
        _spare_the_collector()
        try:
            status = super().invoke(ctx)
            sys.stdout.flush()
        except InputError as error:
            _tell(f"Error: {error}")
            status = exit_status.BAD_INPUT
        except (KeyboardInterrupt, Stopped):
            _tell("Interrupted.")
            status = exit_status.INTERRUPTED
        except BrokenPipeError:
            _discard_output()
            status = exit_status.CLOSED_PIPE
        except (OSError, MemoryError) as error:
            _tell(f"Error: {str(error) or 'out of memory'}")
            _discard_output()
            status = exit_status.BAD_INPUT
        ctx.exit(status or exit_status.OK)


def _tell(message: str) -> None:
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
            stream.reconfigure(errors="replace")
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


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="keymove", message="%(prog)s %(version)s")
def main() -> None:
    """Solve and check chess problems.

    \b
    Exit status:
        0  all sound, or the question answered
        1  something unsound or illegal
        2  bad or unsupported input
        3  undecided
      130  interrupted
    """
