"""Play moves from Python, on the same compiled generator that the searches use."""

import threading
from dataclasses import dataclass

from movegen.bitboard import encoding, layout
from movegen.kernels.loader import Kernel
from movegen.kernels.memory import Memory
from movegen.kernels.watch import current_watch
from movegen.move import Move
from movegen.position import Colour, Position, opponent

RULES_KERNEL = Kernel("movegen.bitboard.entry", "move generator")

_per_thread = threading.local()


@dataclass(frozen=True, slots=True)
class Board:
    """A position in the form that kernels read. Immutable and hashable.

    Moves are codes: small integers that mean something only on the board that listed them.
    """

    words: bytes
    turn: Colour
    chess960: bool = False

    @staticmethod
    def of(position: Position) -> "Board":
        """The position must have passed `movegen.validation.validate`: kernels check nothing."""
        return Board(encoding.pack(position), position.turn, position.chess960)

    def position(self) -> Position:
        """The plain form. It names an en passant square only if the capture is legal."""
        takes_en_passant = any(map(encoding.is_en_passant, self.codes()))
        return encoding.unpack(self.words, self.turn, self.chess960, takes_en_passant)

    def codes(self) -> list[int]:
        """The legal moves, always in the same order."""
        return self._list(layout.LIST_MOVES)

    def mating_codes(self) -> list[int]:
        return self._list(layout.LIST_MATES)

    def moves(self) -> list[Move]:
        codes = self.codes()
        return [self.describe(code, codes) for code in codes]

    def in_check(self) -> bool:
        return bool(RULES_KERNEL(layout.TEST_CHECK, self._loaded()))

    def is_stalemate(self) -> bool:
        return not (self.codes() or self.in_check() or self.position().owes_castling)

    def play(self, code: int) -> "Board":
        memory = self._loaded()
        memory.words[layout.ARGUMENT] = code
        RULES_KERNEL(layout.PLAY_MOVE, memory)
        return self._answer(memory)

    def passed(self) -> "Board":
        """The same men with the other side to move. The side that passes must not be in check."""
        memory = self._loaded()
        RULES_KERNEL(layout.PASS_TURN, memory)
        return self._answer(memory)

    def uci(self, code: int) -> str:
        return encoding.uci(code, self.turn, self.chess960)

    def describe(self, code: int, legal: list[int] | None = None) -> Move:
        """The move as plain data. Pass the legal moves if they are at hand."""
        after = self.play(code)
        legal = self.codes() if legal is None else legal
        return encoding.describe(
            self.words, self.turn, self.chess960, code, legal, after.in_check(), stuck=not after.codes()
        )

    def perft(self, depth: int) -> int:
        """The number of lines of exactly `depth` plies, up to `layout.MAX_PERFT_DEPTH`."""
        watch = current_watch()
        memory = watch.memory(layout.ROOT + (depth + 2) * layout.FRAME_WORDS)
        memory.write(layout.ROOT, self.words)
        memory.words[layout.ARGUMENT] = depth
        leaves = RULES_KERNEL(layout.COUNT_LEAVES, memory)
        watch.check()
        return leaves

    def _loaded(self) -> Memory:
        try:
            memory: Memory = _per_thread.memory
        except AttributeError:
            memory = _per_thread.memory = Memory(layout.ROOT + 2 * layout.FRAME_WORDS)
        memory.write(layout.ROOT, self.words)
        return memory

    def _list(self, task: int) -> list[int]:
        memory = self._loaded()
        start = layout.ROOT + layout.MOVES
        return memory.words[start : start + RULES_KERNEL(task, memory)].tolist()

    def _answer(self, memory: Memory) -> "Board":
        words = memory.read(layout.ROOT + layout.FRAME_WORDS, layout.POSITION_WORDS)
        return Board(words, opponent(self.turn), self.chess960)
