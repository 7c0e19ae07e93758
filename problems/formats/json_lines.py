"""JSON Lines, the native format: one object on each line."""

import json
from collections.abc import Iterable, Iterator

from movegen.errors import InputError
from problems.formats.entry import Entry, named_fields
from problems.formats.text import Line, is_filler
from problems.formats.writer import Writer

NAME = "JSON Lines"


def recognises(text: str) -> bool:
    return text.lstrip().startswith("{")


def read(file: str, lines: Iterable[Line]) -> Iterator[Entry]:
    for number, text in lines:
        if not is_filler(text):
            try:
                yield Entry(file, number, _record(text))
            except InputError as error:
                yield Entry(file, number, error=error)


def _record(text: str) -> dict[str, object]:
    try:
        record = json.loads(text.rstrip().removesuffix(","), object_pairs_hook=named_fields)
    except json.JSONDecodeError as error:
        reason = error.msg.removesuffix(" at").removesuffix(" starting")
        raise InputError(
            f"this is not JSON: {reason[0].lower()}{reason[1:]} at column {error.colno}"
        ) from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError("the JSON is nested too deeply or has an enormous number") from None
    if not isinstance(record, dict):
        raise InputError('each line must hold one JSON object, such as {"fen": "...", "stipulation": "#2"}')
    return record


def _write(entry: Entry) -> str:
    return json.dumps(dict(entry.fields), ensure_ascii=False) + "\n"


WRITERS = {"jsonl": Writer(_write)}
