"""The files that `--report` asks for. The ending of a name chooses the layout."""

import importlib
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from keymove.output_file import check_output, check_writable, whole_file
from keymove.reports.exhibit import Exhibit, Layout, Tally
from keymove.views.text import printable
from movegen.errors import InputError, UnsupportedError
from movegen.games import ON_BITBOARDS

_LAYOUTS = {".html": "html", ".htm": "html", ".csv": "table", ".pgn": "pgn", ".tex": "latex", ".svg": "svg"}


def check_reports(paths: Sequence[str], inputs: Sequence[str], variant: str) -> None:
    """Raise InputError now for a report that could not be written after the work."""
    for path in paths:
        _layout(path)
        if variant not in ON_BITBOARDS and Path(path).suffix.lower() in (".pgn", ".tex"):
            raise UnsupportedError(f"a {Path(path).suffix} report is not available for --variant {variant}")
        check_output(path, inputs)
        check_writable(path)


class Reports:
    """Entries wait on disk, so that memory does not grow with the collection. Raises InputError."""

    def __init__(
        self, paths: Sequence[str], title: str, inputs: Sequence[str] = (), variant: str = "orthodox"
    ) -> None:
        check_reports(paths, inputs, variant)
        layouts = {path: _layout(path) for path in paths}
        self._tally = Tally(printable(title))
        self._drafts = [
            (path, layout, tempfile.TemporaryFile(dir=Path(path).parent))  # noqa: SIM115 (closed by finish)
            for path, layout in layouts.items()
        ]
        self.show_play = any(layout.shows_play for layout in layouts.values())

    def add(self, exhibit: Exhibit) -> None:
        self._tally.verdicts.update(result.verdict for _, result in exhibit.forms)
        for _, layout, entries in self._drafts:
            entries.write(_encoded(layout.entry(exhibit)))

    def finish(self, interrupted: bool) -> None:
        self._tally.interrupted = interrupted
        for path, layout, entries in self._drafts:
            opening, closing = layout.frame(self._tally)
            with entries, whole_file(path) as stream:
                stream.write(_encoded(opening))
                entries.seek(0)
                shutil.copyfileobj(entries, stream)
                stream.write(_encoded(closing))


def _layout(path: str) -> Layout:
    name = _LAYOUTS.get(Path(path).suffix.lower())
    if name is None:
        raise InputError(f"the report {printable(path)} must end in .html, .csv, .pgn, .tex or .svg")
    layout: Layout = importlib.import_module(f"keymove.reports.{name}").Report()
    return layout


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")
