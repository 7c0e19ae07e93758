"""The lines of a text file, however it was saved."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from movegen.errors import InputError

MAX_LINE = 1 << 24
MAX_ENTRY = 1 << 20  # characters, where an entry takes several lines
TOO_LONG = f"the entry is longer than {MAX_ENTRY:,} characters"
# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_ARCHIVES = (b"\x1f\x8b", b"PK\x03\x04", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")


class Line(NamedTuple):
    number: int
    text: str


def read_lines(stream: io.BufferedReader, guessed: Callable[[str], None] = lambda _: None) -> Iterator[Line]:
    """Each line as soon as it arrives, without its ending. Raises InputError for what is not text.

    `guessed` is told the encoding of each line that is not Unicode.
    """
    encoding = _encoding(stream.peek(4)[:4])
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    with io.TextIOWrapper(stream, encoding, errors) as lines:
        for number, text in enumerate(iter(lambda: lines.readline(MAX_LINE), ""), start=1):
            if len(text) == MAX_LINE:
                raise InputError(f"line {number} is longer than {MAX_LINE:,} characters")
            # Files that were joined keep their byte order marks, and DOS ended a file with Ctrl-Z.
            yield Line(number, _legacy_decoded(text, guessed).lstrip("\ufeff").rstrip("\n\x1a"))


def _encoding(start: bytes) -> str:
    if start.startswith(tuple(magic[:4] for magic in _ARCHIVES)):
        raise InputError("this is a compressed file: unpack it first")
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    zeros = [byte == 0 for byte in start]
    if zeros in ([False, True] * 2, [True, False] * 2):
        return "utf-16-be" if zeros[0] else "utf-16-le"
    return "utf-8"


def _legacy_decoded(text: str, guessed: Callable[[str], None]) -> str:
    """A line that is not UTF-8 is Windows-1251 if it has a whole word outside ASCII, else Windows-1252.

    Western words have an accent here and there, but Cyrillic ones have no other letters.
    """
    try:
        text.encode()
    except UnicodeEncodeError:
        raw = text.encode(errors="surrogateescape")
        cyrillic = re.search(rb"(?<![A-Za-z])[\xc0-\xff]{3}|\xca\xf0[a-h]", raw)
        guessed(encoding := "Windows-1251" if cyrillic else "Windows-1252")
        return raw.decode(encoding, errors="replace")
    return text


def sections(
    lines: Iterable[Line], begins: Callable[[str, str], bool]
) -> Iterator[tuple[int, str | InputError]]:
    """The first line and the text of each entry. `begins` sees the last line with text, and the new one."""
    first, size, last = 1, 0, ""
    texts: list[str] = []
    for number, text in lines:
        if texts and begins(last, text):
            yield first, "\n".join(texts) if size <= MAX_ENTRY else InputError(TOO_LONG)
            size, texts = 0, []
        first = first if texts else number
        size += len(text) + 1
        last = text if text.strip() else last
        if size <= MAX_ENTRY or not texts:
            texts.append(text)
    if texts:
        yield first, "\n".join(texts) if size <= MAX_ENTRY else InputError(TOO_LONG)


def plain_dashes(text: str) -> str:
    return re.sub("[\u2010-\u2015\u2212]", "-", text)


def is_filler(text: str) -> bool:
    """Whether a line is blank or a comment."""
    return not text.strip() or text.lstrip().startswith(("#", "%", "//", ";"))
