"""A position's diagram: figurines on coloured squares where the console can show them, else letters."""

from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.text import Text

from movegen.letters import current_alphabet
from movegen.position import COLOURS, EMPTY, Position
from movegen.squares import FILES, Square, is_light

WIDTH = 26
_FIGURINES = dict(zip("KQRBNPkqrbnp" + EMPTY, "♔♕♖♗♘♙♚♛♜♝♞♟ ", strict=True))
_LIGHT, _DARK = "color(16) on color(230)", "color(16) on color(180)"


def unit_count(position: Position) -> str:
    """As it is printed under a diagram: "(5+3)"."""
    return "({}+{})".format(*(sum(1 for _ in position.men(colour)) for colour in COLOURS))


@dataclass(frozen=True, slots=True)
class DiagramView:
    """A rich renderable, `WIDTH` columns wide. The caption and the unit count go under the board."""

    position: Position
    caption: str = ""

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(WIDTH, WIDTH)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        # With 16 colours the two shades of square would fall together.
        coloured = console.color_system in ("256", "truecolor") and not (
            console.no_color or options.ascii_only
        )
        for rank in reversed(range(8)):
            row = Text(f"{rank + 1} ", no_wrap=True, overflow="crop")
            for square in range(8 * rank, 8 * rank + 8):
                row.append(self._square(square, coloured))
            if not coloured:
                row.rstrip()
            yield row
        yield Text("   " + "  ".join(FILES), no_wrap=True, overflow="crop")
        count = unit_count(self.position)
        yield Text.assemble("   ", (self.caption.ljust(WIDTH - 5 - len(count)), "bold"), " ", count)

    def _square(self, square: Square, coloured: bool) -> Text:
        man = self.position.board[square]
        if coloured:
            return Text(f" {_FIGURINES[man]} ", _LIGHT if is_light(square) else _DARK)
        return Text(f" {man if man == EMPTY else current_alphabet().man(man):<2}")
