"""Popeye input: free-form commands from BeginProblem on, in the language of that word."""

import re
from collections.abc import Iterable, Iterator

from movegen.errors import InputError, quoted
from problems.formats.entry import Entry
from problems.formats.popeye.setup import Setup
from problems.formats.popeye.words import BEGIN, CHANGES, COMMANDS, SIDES, Language
from problems.formats.text import MAX_ENTRY, TOO_LONG, Line, plain_dashes

NAME = "Popeye input"
_TO_LINE_END = ("author", "source", "title", "award", "remark", "protocol", "latex")
_LATEX_PIECE = re.compile(r"\s*\w{1,2}\s+\S+\s+\S")  # after LaTeX, such lines define the signs of fairy men


def recognises(text: str) -> bool:
    return any(_opened_by(word) for word in text.split(maxsplit=1)[:1])


def _opened_by(word: str) -> Language | None:
    return next((language for language in Language if len(word) > 2 and language.meaning(word, BEGIN)), None)


def read(file: str, lines: Iterable[Line]) -> Iterator[Entry]:
    return (commands.entry(file) for commands in read_commands(lines))


def read_commands(lines: Iterable[Line]) -> Iterator["Commands"]:
    return (problem for problem in _problems(lines) if problem and not problem.is_empty)


def _problems(lines: Iterable[Line]) -> Iterator["Commands | None"]:
    problem: Commands | None = None
    for number, text in lines:
        if problem and problem.command == "latex" and _LATEX_PIECE.match(text):
            continue
        for index, word in enumerate(re.finditer(r"\S+", text)):
            command = problem.command_of(word[0]) if problem else None
            if not problem or command == "begin":
                if language := _opened_by(word[0]):
                    yield problem
                    problem = Commands(language, number)
                elif index == 0:
                    break  # text before and between the problems
            elif command in ("next", "end"):
                yield problem
                problem = Commands(problem.setup.language, number) if command == "next" else None
            elif command and command in _TO_LINE_END:
                problem.credit(command, text[word.end() :].strip())
                break
            else:
                problem.take(word[0], command, number)
    yield problem


class Commands:
    """The commands of one problem so far. After a fault the rest are only counted, to find its end."""

    def __init__(self, language: Language, line: int) -> None:
        self.setup = Setup(language)
        self.command: str | None = None
        self._line = line
        self._size = 0
        self._side: str | None = None
        self._fields: dict[str, object] = {}
        self._error: InputError | None = None

    def command_of(self, word: str) -> str | None:
        """The words of the command under way come first: in a twin, `rem` removes and is no remark."""
        meaning = self.setup.language.meaning
        inner = {"twin": CHANGES, "zeroposition": CHANGES, "pieces": SIDES}.get(self.command or "", {})
        return None if len(word) < 2 or meaning(word, inner) else meaning(word, COMMANDS)

    def credit(self, command: str, text: str) -> None:
        self.command = command
        if self._fits(text) and text and command not in ("protocol", "latex"):
            before = self._fields.get(command)
            self._fields[command] = f"{before}; {text}" if before else text

    def take(self, word: str, command: str | None, line: int) -> None:
        self.command = command or self.command
        if not self._fits(word) or self._error:
            return
        try:
            if command:
                self._open(command, word)
            else:
                self._argument(plain_dashes(word))
        except InputError as error:
            self._error = InputError(f"line {line}: {error}")

    @property
    def is_empty(self) -> bool:
        return not self._size

    def entry(self, file: str) -> Entry:
        try:
            self._fields |= {} if self._error else self.setup.fields()
        except InputError as error:
            self._error = error
        if self.setup.twins:
            self._fields["twins"] = self.setup.twins
        return Entry(file, self._line, self._fields, self._error, tuple(self.setup.notes))

    def _fits(self, text: str) -> bool:
        self._size += len(text) + 1
        if self._size > MAX_ENTRY:
            self._error = InputError(TOO_LONG)
        return self._size <= MAX_ENTRY

    def _open(self, command: str, word: str) -> None:
        self._side = None
        if command in ("twin", "zeroposition"):
            if command == "zeroposition" and self.setup.twins:
                raise InputError(f"{quoted(word)} must come before the other twins")
            self._fields |= {"zeroposition": True} if command == "zeroposition" else {}
            self.setup.twins.append("")
        elif self.setup.twins:
            raise InputError(f"{quoted(word)} must come before the twins")
        elif command == "structured":
            self.setup.fairy.append("a structured stipulation")
        elif command == "stipulation" and self.setup.stipulation:
            raise InputError("the problem has a second stipulation: is a NextProblem or a Twin missing?")

    def _argument(self, word: str) -> None:
        setup = self.setup
        match self.command:
            case "pieces":
                if side := setup.language.meaning(word, SIDES):
                    self._side = side
                elif self._side:
                    setup.add_men(self._side, word)
                else:
                    raise InputError(f"{quoted(word)} has no colour before it")
            case "forsyth":
                self.command = None
                setup.add_forsyth(word)
            case "stipulation" if not setup.stipulation or word[0].isdecimal():
                setup.stipulation = f"{setup.stipulation or ''} {word}".strip()
            case "option":
                setup.options.append(word)
            case "condition":
                setup.fairy.append(f"the condition {quoted(word)}")
            case "twin" | "zeroposition":
                setup.twins[-1] = f"{setup.twins[-1]} {word}".strip()
            case "structured":
                pass
            case _:
                raise InputError(f"{quoted(word)} is not a command in {setup.language.name.title()}")
