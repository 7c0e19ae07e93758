"""`keymove verify`."""

import contextlib
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING

import click

from keymove import exit_status
from keymove.commands import options
from movegen.letters import current_alphabet

if TYPE_CHECKING:
    from keymove.batch.run import Batch
    from keymove.views.collection import TextReport
    from keymove.views.collection_records import RecordReport
    from keymove.views.magazine.collection import MagazineReport
    from problems.formats.entry import Entry
    from solver.options import Rights


@click.command("verify")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--full", is_flag=True, help="Add each problem's diagram and play.")
@options.brief
@options.first_key
@options.variant
@options.rights
@options.time_limit
@options.memory
@options.jobs
@options.threads
@click.option("--fresh", is_flag=True, expose_value=False, help="Solve every entry anew, as is always done.")
@options.letters
@options.layout
@options.json
def command(
    files: tuple[str, ...],
    full: bool,
    brief: bool,
    first_key: bool,
    variant: str,
    rights: "Rights",
    time_limit: float | None,
    memory: int | None,
    jobs: int | None,
    threads: int | None,
    layout: str,
    as_json: bool,
) -> int:
    """Check collections: the keys and the verdict of every problem.

    A FILE is Popeye input, Olive, PGN, CSV, EPD or JSON Lines, a folder of them, or - for standard input.
    """
    from keymove.batch.resources import share_out
    from keymove.batch.run import Batch
    from keymove.views.collection_records import RecordReport
    from problems.formats.collection import files_of, read_collection
    from solver.options import Options, available_cores

    if full and brief:
        raise click.UsageError("--full and --brief exclude each other.")
    layout = options.chosen_layout(layout, as_json)
    files = files_of(files)
    cores = available_cores()
    share = share_out(cores, _count(files, most=jobs or cores), jobs, threads, memory)
    batch = Batch(
        chain.from_iterable(map(read_collection, files)),
        Options(
            letters=current_alphabet(),
            rights=rights,
            memory=share.memory,
            threads=share.threads,
            first_key=first_key,
            play=full or (layout == "text" and not brief),
        ),
        jobs=share.jobs,
        time_limit=time_limit,
        variant=variant,
    )
    report = RecordReport() if layout == "json" else _text_report(layout, full, brief, files, variant)
    with _on_ctrl_c(batch.interrupt):
        verdicts = _run(batch, report, files)
    return exit_status.INTERRUPTED if batch.interrupted else exit_status.exit_status(verdicts)


def _text_report(
    layout: str, full: bool, brief: bool, files: tuple[str, ...], variant: str
) -> "TextReport | MagazineReport":
    if layout == "text":
        from keymove.views.magazine.collection import MagazineReport

        return MagazineReport(variant, names_files=len(files) > 1)
    from keymove.views.collection import TextReport

    return TextReport(full=full, notes=not brief, names_files=len(files) > 1)


def _run(
    batch: "Batch", report: "RecordReport | TextReport | MagazineReport", files: tuple[str, ...]
) -> set[str]:
    """Returns the verdicts that occurred."""
    from keymove.views.batch_progress import BatchProgress

    verdicts: set[str] = set()
    progress = BatchProgress(batch, lambda: _count(files), report.console)

    def tick() -> None:
        report.tick()
        progress.tick()

    with progress, contextlib.closing(batch.results(tick)) as results:
        for checked in results:
            verdicts.add(checked.result.verdict)
            report.add(checked)
    report.finish(batch.interrupted)
    return verdicts


def _count(files: tuple[str, ...], most: int | None = None) -> int | None:
    """The number of problems and twins, unless reading them would use them up, as with a pipe."""
    from problems.formats.collection import STDIN, read_collection

    if STDIN in files or not all(map(os.path.isfile, files)):
        return None
    entries = chain.from_iterable(map(read_collection, files))
    return sum(1 for _ in islice(chain.from_iterable(map(_tasks, entries)), most))


def _tasks(entry: "Entry") -> Sequence[object]:
    """Reading a diagram costs more than counting it, so only those with twins are read."""
    return entry.forms() if entry.fields.get("twins") or entry.fields.get("duplex") else (entry,)


@contextlib.contextmanager
def _on_ctrl_c(interrupt: Callable[[], None]) -> Iterator[None]:
    """The first Ctrl-C calls `interrupt`, so that it cannot cut a record in half. A second one raises."""
    usual = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or usual is not signal.default_int_handler:
        yield
        return

    def handle(*_: object) -> None:
        signal.signal(signal.SIGINT, usual)
        interrupt()

    signal.signal(signal.SIGINT, handle)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
