"""The changes that make a twin. Each edits a draft and says, as a magazine would, what it did."""

from collections.abc import Callable
from dataclasses import dataclass

from movegen.errors import InputError
from movegen.letters import current_alphabet
from movegen.position import EMPTY, KIND_NAMES, Colour, colour_of, man_name
from movegen.squares import SQUARE_NAMES, Square, file_of, rank_of
from problems.stipulation import Stipulation

_Mapping = Callable[[int, int], tuple[int, int]]

# Anticlockwise, as in Popeye: 90 degrees take a1 to h1.
ROTATIONS: dict[int, _Mapping] = {
    90: lambda file, rank: (7 - rank, file),
    180: lambda file, rank: (7 - file, 7 - rank),
    270: lambda file, rank: (rank, 7 - file),
}
# By a pair of corners that change places.
MIRRORS: dict[tuple[str, str], _Mapping] = {
    ("a1", "h1"): lambda file, rank: (7 - file, rank),
    ("a1", "a8"): lambda file, rank: (file, 7 - rank),
    ("a1", "h8"): lambda file, rank: (7 - rank, 7 - file),
    ("a8", "h1"): lambda file, rank: (rank, file),
}


@dataclass(slots=True)
class Draft:
    """A twin in the making. It need not be a valid position until the last change is made."""

    board: list[str]
    stipulation: Stipulation
    duplex: bool = False


Change = Callable[[Draft], str]


@dataclass(frozen=True, slots=True)
class Place:
    """A square, and what the twin's text says stands there, if it does."""

    square: Square
    kind: str | None = None
    colour: Colour | None = None

    def man(self, draft: Draft) -> str:
        man, name = draft.board[self.square], SQUARE_NAMES[self.square]
        if man == EMPTY:
            raise InputError(f"{name} is empty")
        if self.kind not in (None, man.upper()) or self.colour not in (None, colour_of(man)):
            raise InputError(f"the man on {name} is a {man_name(man)}")
        return man


def _named(man: str, square: Square) -> str:
    return f"{colour_of(man)}{current_alphabet().letter(man.upper())}{SQUARE_NAMES[square]}"


def _put(draft: Draft, man: str, square: Square) -> str:
    """A man that is in the way leaves the board, and the caption says so."""
    ousted, draft.board[square] = draft.board[square], man
    return "" if ousted == EMPTY else f"-{_named(ousted, square)} "


def move(origin: Place, target: Square, draft: Draft) -> str:
    man = origin.man(draft)
    draft.board[origin.square] = EMPTY
    return f"{_put(draft, man, target)}{_named(man, origin.square)}->{SQUARE_NAMES[target]}"


def exchange(first: Place, second: Place, draft: Draft) -> str:
    one, other = first.man(draft), second.man(draft)
    draft.board[first.square], draft.board[second.square] = other, one
    return f"{_named(one, first.square)}<->{_named(other, second.square)}"


def add(man: str, square: Square, draft: Draft) -> str:
    return f"{_put(draft, man, square)}+{_named(man, square)}"


def remove(place: Place, draft: Draft) -> str:
    man = place.man(draft)
    draft.board[place.square] = EMPTY
    return f"-{_named(man, place.square)}"


def substitute(old: str, new: str, draft: Draft) -> str:
    """Every man of one kind, of either colour, becomes another kind."""
    if old not in "".join(draft.board).upper():
        raise InputError(f"there is no {KIND_NAMES[old]} on the board")
    draft.board = [{old: new, old.lower(): new.lower()}.get(man, man) for man in draft.board]
    return f"{current_alphabet().letter(old)}=>{current_alphabet().letter(new)}"


def rotate(degrees: int, draft: Draft) -> str:
    _carry(draft, ROTATIONS[degrees])
    file, rank = ROTATIONS[degrees](0, 0)
    return f"rotate {degrees} (a1->{SQUARE_NAMES[8 * rank + file]})"


def mirror(corners: tuple[str, str], draft: Draft) -> str:
    _carry(draft, MIRRORS[corners])
    return f"mirror {'<->'.join(corners)}"


def shift(origin: Square, target: Square, draft: Draft) -> str:
    files, ranks = file_of(target) - file_of(origin), rank_of(target) - rank_of(origin)
    _carry(draft, lambda file, rank: (file + files, rank + ranks))
    return f"shift {SQUARE_NAMES[origin]}->{SQUARE_NAMES[target]}"


def _carry(draft: Draft, mapping: _Mapping) -> None:
    board = [EMPTY] * 64
    for square, man in enumerate(draft.board):
        if man != EMPTY:
            file, rank = mapping(file_of(square), rank_of(square))
            if not (0 <= file < 8 and 0 <= rank < 8):
                raise InputError(f"the {man_name(man)} on {SQUARE_NAMES[square]} would leave the board")
            board[8 * rank + file] = man
    draft.board = board


def swap_colours(draft: Draft) -> str:
    draft.board = [man.swapcase() for man in draft.board]
    return "colours swapped"


def stipulate(stipulation: Stipulation, draft: Draft) -> str:
    draft.stipulation = stipulation
    return str(stipulation)


def exchange_roles(draft: Draft) -> str:
    draft.duplex = not draft.duplex
    return "duplex"
