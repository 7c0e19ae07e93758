"""JSON Lines, the native format: one object on each line."""

import json
from collections.abc import Iterable, Iterator

from movegen.errors import InputError
from problems.formats.entry import Entry
from problems.formats.text import Line, is_filler
from problems.formats.writer import Writer

NAME = "JSON Lines"
_FIELDS = (
    *("fen", "id", "stipulation", "variant", "author", "source", "twins", "intended", "zeroposition"),
    *("duplex", "set_play", "letters", "rival_castlings", "conditions", "condition"),
)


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
        record = json.loads(text.rstrip().removesuffix(","), object_pairs_hook=_fields)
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


def _fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Our own field names are read in any case: an overlooked "Stipulation" would change the question."""
    fields: dict[str, object] = {}
    for name, value in pairs:
        known = name.strip().lower()
        if known not in _FIELDS:
            fields[name] = value
        elif fields.setdefault(known, value) != value:
            raise InputError(f"the record gives '{known}' twice")
    return fields


def _write(entry: Entry) -> str:
    return json.dumps(dict(entry.fields), ensure_ascii=False) + "\n"


WRITERS = {"jsonl": Writer(_write)}
