"""The formats that hold a position as a FEN. Each function gives the text of one entry."""

import csv
import io
import json
import re
from collections.abc import Mapping

from movegen.fen import format_fen
from problems.formats.entry import Entry
from problems.formats.flat import field_named, flatten
from problems.formats.table import OTHER_FIELDS

COLUMNS = (
    *("id", "author", "source", "fen", "stipulation", "variant", "twins", "zeroposition", "duplex"),
    *("set_play", "letters", "key", "solutions", "line", "sideline", OTHER_FIELDS),
)
_ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?"}


def json_line(entry: Entry) -> str:
    return json.dumps(dict(entry.fields), ensure_ascii=False) + "\n"


def table_row(entry: Entry, delimiter: str) -> str:
    cells = flatten(entry.fields)
    if others := {name: value for name, value in entry.fields.items() if name not in (*COLUMNS, "intended")}:
        cells[OTHER_FIELDS] = json.dumps(others, ensure_ascii=False)
    text = io.StringIO()
    # The apostrophe keeps a spreadsheet from running a cell as a formula.
    row = [re.sub(r"^(?=[-+=@'])", "'", cells.get(name, "").strip()) for name in COLUMNS]
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerow(row)
    return text.getvalue()


def epd_line(entry: Entry) -> str:
    problem = entry.problem()
    stipulation = str(problem.stipulation)
    operations = [re.sub(r"^#([0-9]+)$", r"dm \1", stipulation)] if problem.stipulation.moves else []
    if not operations and stipulation != "#?":
        operations = [stipulation]
    others = entry.fields.get("operations")
    operands = {"id": problem.id, **(others if isinstance(others, dict) else {})}
    for opcode, operand in operands.items():
        if operand is not None and re.fullmatch(r"[a-z]\w+", opcode):
            bare = (
                opcode != "id"
                and not re.fullmatch(r"c[0-9]", opcode)
                and not re.search('[;"\n]', str(operand))
            )
            operations.append(f"{opcode} {operand if bare else _string(str(operand))}".strip())
    return (
        " ".join(
            [
                *format_fen(problem.position).split()[: None if problem.position.is_fairy else 4],
                *(f"{text};" for text in operations),
            ]
        )
        + "\n"
    )


def pgn_game(entry: Entry) -> str:
    problem = entry.problem()
    cells = flatten({**entry.fields, "fen": None, "variant": None, "stipulation": None})
    tags = {
        re.sub(r"[^A-Za-z0-9]", "_", name).title(): text
        for name, text in cells.items()
        if name and field_named(name) in (None, name)
    }
    tags = {**_ROSTER, "Result": "*", **tags, "SetUp": "1", "FEN": format_fen(problem.position)}
    tags["Stipulation"] = str(problem.stipulation)
    if problem.set_play:
        tags["Set_Play"] = "true"
    if problem.variant != "orthodox":
        tags["Variant"] = problem.variant.title()
    return pgn_tags(tags) + "\n*\n\n"


def pgn_tags(tags: Mapping[str, str]) -> str:
    return "".join(f"[{name} {_string(text)}]\n" for name, text in tags.items())


def _string(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", re.sub("[“”„]", '"', " ".join(text.split()))) + '"'
