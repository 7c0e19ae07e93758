"""Writing a file that replaces no input and is never left half done."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from keymove.views.text import printable
from movegen.errors import InputError


def check_output(output: str, inputs: Iterable[str]) -> None:
    if not os.path.exists(output):
        return
    for file in inputs:
        with contextlib.suppress(OSError):
            if os.path.samestat(os.fstat(0) if file == "-" else os.stat(file), os.stat(output)):
                raise InputError(f"{printable(output)} is the input: write to another file")
    if not os.path.isfile(output):
        raise InputError(f"{printable(output)} is not a plain file")


@contextlib.contextmanager
def whole_file(output: str) -> Iterator[BinaryIO]:
    """The file takes its name only when it is complete."""
    draft = Path(output).with_name(f".{Path(output).name}.{os.getpid()}.part")
    try:
        with open(draft, "wb") as stream:
            yield stream
        draft.replace(output)
    except OSError as error:
        raise _unwritable(output, error) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def check_writable(output: str) -> None:
    """Say so before a long run, not after it."""
    import tempfile

    try:
        tempfile.TemporaryFile(dir=Path(output).parent).close()
    except OSError as error:
        raise _unwritable(output, error) from None


def _unwritable(output: str, error: OSError) -> InputError:
    return InputError(f"{printable(output)} cannot be written: {(error.strerror or '').lower()}")
