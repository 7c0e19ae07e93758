"""`keymove convert`."""

import contextlib
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from keymove import exit_status
from keymove.commands import options
from keymove.views.text import counted, printable
from movegen.errors import InputError
from movegen.letters import ENGLISH, current_alphabet

if TYPE_CHECKING:
    from problems.formats.entry import Entry
    from problems.formats.writing.targets import Target

FORMATS = ("jsonl", "inp", "olv", "pgn", "epd", "csv", "tsv")


@click.command("convert")
@click.argument("source")
@click.argument("output", default="-")
@click.option(
    "--to", type=click.Choice(FORMATS, case_sensitive=False), help="The format, if OUTPUT's ending is not it."
)
@click.option("--force", is_flag=True, help="Replace OUTPUT if it exists.")
@options.letters
def command(source: str, output: str, to: str | None, force: bool) -> int:
    """Write a collection in another format.

    SOURCE is whatever verify reads. Without OUTPUT the text goes to standard output. What the format cannot
    hold is named on standard error.
    """
    from problems.formats.collection import files_of, read_collection
    from problems.formats.writing.targets import TARGETS

    name = to or ("jsonl" if output == "-" else Path(output).suffix[1:].lower())
    if name not in TARGETS:
        raise click.UsageError(f"OUTPUT's ending names no format: add --to with one of {', '.join(FORMATS)}.")
    files = files_of([source])
    _check_output(output, files, force)
    with _whole_file(output) as stream:
        left_out = _write((entry for file in files for entry in read_collection(file)), TARGETS[name], stream)
    return exit_status.BAD_INPUT if left_out else exit_status.OK


def _check_output(output: str, files: Iterable[str], force: bool) -> None:
    if output == "-" or not os.path.exists(output):
        return
    for file in files:
        with contextlib.suppress(OSError):
            if os.path.samestat(os.fstat(0) if file == "-" else os.stat(file), os.stat(output)):
                raise InputError(f"{printable(output)} is the input: write to another file")
    if not os.path.isfile(output):
        raise InputError(f"{printable(output)} is not a plain file")
    if not force:
        raise InputError(f"{printable(output)} exists: --force replaces it")


@contextlib.contextmanager
def _whole_file(output: str) -> Iterator[BinaryIO]:
    """The file takes its name only when it is complete."""
    if output == "-":
        yield sys.stdout.buffer
        return
    draft = Path(output).with_name(f".{Path(output).name}.{os.getpid()}.part")
    try:
        with open(draft, "wb") as stream:
            yield stream
        draft.replace(output)
    except OSError as error:
        raise InputError(f"{printable(output)} cannot be written: {(error.strerror or '').lower()}") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _write(entries: Iterable["Entry"], target: "Target", stream: BinaryIO) -> int:
    """Returns how many entries were left out."""
    losses: Counter[str] = Counter()
    written = left_out = 0
    for entry in entries:
        if entry.error and entry.line is None:
            raise InputError(printable(f"{entry.place}: {entry.error}"))
        try:
            texts, lost = target.texts(_self_contained(entry))
        except InputError as error:
            click.echo(printable(f"{entry.place} is left out: {error}"), err=True)
            left_out += 1
            continue
        losses.update(lost)
        for note in entry.notes:
            click.echo(printable(f"{entry.place}: {note}"), err=True)
        for text in texts:
            stream.write(((target.between if written else target.opening) + text).encode(errors="replace"))
            written += 1
    if not written:
        raise InputError("there is no problem that can be written")
    stream.write(target.closing.encode())
    for loss, count in sorted(losses.items()):
        click.echo(printable(f"Warning: in {counted(count, 'problem')}, {loss}."), err=True)
    return left_out


def _self_contained(entry: "Entry") -> "Entry":
    """The entry with the alphabet that it was read in. Raises InputError if it is no problem."""
    entry.problem()
    if current_alphabet() == ENGLISH or entry.fields.get("letters"):
        return entry
    return replace(entry, fields={**entry.fields, "letters": current_alphabet().name})
