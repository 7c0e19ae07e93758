"""Exact answers to "can the attacker force the aim from here in so many moves?"."""

from collections.abc import Iterator

from movegen.bitboard.layout import FRAME_WORDS
from movegen.board import Board
from movegen.kernels.loader import Kernel
from movegen.kernels.memory import Memory
from movegen.kernels.watch import NODES, Watch
from problems.stipulation import MAX_MOVES, Aim, Genre, Stipulation
from solver.forced import layout
from solver.options import Shortcut

KERNELS = {Genre.DIRECT: Kernel("solver.kernels.direct", "directmate search")}

_SCRATCH_FRAMES = 4  # what the last ply's tests use beyond the line itself
_UNLIMITED = 2**62


class OutOfNodes(Exception):
    """A prover has used up the nodes that it was allowed."""


class Prover:
    """One thread's search. Provers of one stipulation may share a table.

    Every question is answered exactly or not at all: it raises `Stopped` or `OutOfNodes` otherwise.
    """

    def __init__(
        self,
        stipulation: Stipulation,
        shortcuts: Shortcut,
        table: Memory,
        watch: Watch,
        node_limit: int = _UNLIMITED,
    ) -> None:
        self._search = KERNELS[stipulation.genre].load()
        self._seeks_mate = (stipulation.genre, stipulation.aim) == (Genre.DIRECT, Aim.MATE)
        self._table = table
        self._watch = watch
        frames = 2 * (stipulation.moves or MAX_MOVES) + _SCRATCH_FRAMES
        self._memory = watch.memory(layout.ROOT + frames * FRAME_WORDS)
        self._memory.words[layout.SHORTCUTS] = shortcuts
        self._memory.words[layout.SEEKS_STALEMATE] = stipulation.aim is Aim.STALEMATE
        self._memory.words[layout.NODE_LIMIT] = node_limit

    def wins(self, board: Board, moves: int) -> bool:
        """With the attacker to move."""
        return moves > 0 and self._ask(board, 2 * moves - 1)

    def loses(self, board: Board, moves: int) -> bool:
        """With the defender to move, and `moves` left to the attacker."""
        return self._ask(board, 2 * moves)

    def shortest_win(self, board: Board, limit: int) -> int | None:
        return next((moves for moves in range(1, limit + 1) if self.wins(board, moves)), None)

    def winners(self, board: Board, codes: list[int], moves: int) -> Iterator[int]:
        """Those of the attacker's moves that win in `moves`."""
        if moves == 1 and self._seeks_mate:
            return iter(sorted(board.mating_codes()))
        return (code for code in codes if self.loses(board.play(code), moves - 1))

    def _ask(self, board: Board, plies: int) -> bool:
        self._memory.write(layout.ROOT, board.words)
        answer = self._search(plies, self._memory, self._table)
        self._watch.check()
        if self._memory.words[NODES] > self._memory.words[layout.NODE_LIMIT]:
            raise OutOfNodes
        return bool(answer)
