"""`keymove convert`."""

import contextlib
import os
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from keymove import exit_status
from keymove.commands import options
from keymove.output_file import check_output, whole_file
from keymove.views.text import printable
from movegen.errors import InputError
from movegen.letters import ENGLISH, current_alphabet
from movegen.wording import counted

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

    \b
    Examples:
      keymove convert problems/classics.jsonl classics.olv
      keymove convert classics.olv --to inp
    """
    from problems.formats.collection import files_of, read_collection
    from problems.formats.writing.targets import TARGETS

    name = to or ("jsonl" if output == "-" else Path(output).suffix[1:].lower())
    if name not in TARGETS:
        raise click.UsageError(f"OUTPUT's ending names no format: add --to with one of {', '.join(FORMATS)}.")
    files = files_of([source])
    if output != "-":
        check_output(output, files)
        if os.path.exists(output) and not force:
            raise InputError(f"{printable(output)} exists: --force replaces it")
    with contextlib.nullcontext(sys.stdout.buffer) if output == "-" else whole_file(output) as stream:
        left_out = _write((entry for file in files for entry in read_collection(file)), TARGETS[name], stream)
    return exit_status.BAD_INPUT if left_out else exit_status.OK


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
