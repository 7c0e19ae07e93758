"""What the work on one study shares: its tables, its referee, its engine and its time."""

import contextlib
import contextvars
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from movegen.board import Board
from movegen.kernels.watch import current_watch
from movegen.position import BLACK, WHITE
from problems.stipulation import Aim
from solver.endgames.arena import Arena
from solver.endgames.atlas import Atlas
from solver.endgames.generator import Generator
from solver.endgames.layout import STORED_MEN
from solver.endgames.library import Library, tables_folder
from solver.options import Options, Shortcut
from solver.studies.referee import Referee

if TYPE_CHECKING:
    from solver.studies.engine import Engine, Opinion

# Beyond the tables a search may never end, so it has a limit even if the user sets none.
USUAL_SECONDS = 120
_LEDGER_SHARE = 0.2  # of the memory


class Desk:
    def __init__(self, aim: Aim, options: Options, held: contextlib.ExitStack) -> None:
        self.aim, self.watch = aim, current_watch()
        self.engine: Engine | None = None
        self.opinions: dict[Board, dict[int, Opinion]] = {}
        syzygy = None
        with self.watch.paused():
            if options.syzygy:
                from solver.endgames.syzygy import Syzygy

                syzygy = held.enter_context(contextlib.closing(Syzygy(options.syzygy)))
            if options.engine:
                from solver.studies import engine

                self.engine = held.enter_context(contextlib.closing(engine.Engine(options.engine)))
        arena = held.enter_context(contextlib.closing(Arena.of(options.memory * (1 - _LEDGER_SHARE))))
        uses_tables = Shortcut.ENDGAME_TABLES in options.shortcuts
        atlas = Atlas(
            arena,
            Library(tables_folder() if uses_tables and not syzygy else None),
            WHITE if aim is Aim.WIN else BLACK,
        )
        generator = held.enter_context(contextlib.closing(Generator(self.watch, options.threads)))
        self.referee = Referee(
            atlas, generator if uses_tables else None, self.watch, options.memory * _LEDGER_SHARE, syzygy
        )
        held.callback(self.referee.close)
        self._limit = self.watch.time_limit

    def take_up(self, board: Board) -> None:
        position = board.position()
        if position.count() > STORED_MEN or position.castling:
            self._limit = self._limit or USUAL_SECONDS
        self.referee.load_tables(board)

    def deadline(self, share: float) -> float:
        """The clock's reading when that share of the time that is left has passed."""
        now = self.watch.seconds
        return now + share * (self._limit - now) if self._limit else float("inf")

    def is_past(self, deadline: float) -> bool:
        is_past = self.watch.stopped or self.watch.seconds >= deadline
        self.watch.ran_short |= is_past
        return is_past

    def settle(
        self,
        boards: Sequence[Board],
        deadline: float,
        referee: Referee | None = None,
        nodes: int | None = None,
    ) -> None:
        (referee or self.referee).settle(boards, nodes, lambda: self.is_past(deadline))


_current: contextvars.ContextVar[Desk] = contextvars.ContextVar("desk")


@contextlib.contextmanager
def desk_for(aim: Aim, options: Options) -> Iterator[Desk]:
    """The desk that is open, or a new one. A study is solved under several rights, and then checked."""
    if desk := _current.get(None):
        yield desk
        return
    with contextlib.ExitStack() as held:
        desk = Desk(aim, options, held)
        held.callback(_current.reset, _current.set(desk))
        yield desk
