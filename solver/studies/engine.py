"""A UCI engine's opinions. They order the work and point to suspects, and are never taken as proof."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import chess
import chess.engine

from movegen.board import Board
from movegen.errors import InputError, quoted
from movegen.fen import format_fen

_START_SECONDS = 10
_MATE = 100_000
_DECISIVE = 250  # hundredths of a pawn


class Opinion(NamedTuple):
    score: int  # for White, in hundredths of a pawn
    text: str

    def expects_success(self, must_win: bool) -> bool:
        return self.score >= _DECISIVE if must_win else self.score > -_DECISIVE


class Engine:
    def __init__(self, path: str) -> None:
        """Raises InputError."""
        self._path = path
        with self._talking():
            self._process = chess.engine.SimpleEngine.popen_uci(path, timeout=_START_SECONDS, setpgrp=True)
        self.name = self._process.id.get("name", "the engine")

    def opinions(self, board: Board, codes: Sequence[int], seconds: float) -> dict[int, Opinion]:
        position = chess.Board(format_fen(board.position()), chess960=board.variant == "chess960")
        asked = {chess.Move.from_uci(board.uci(code)): code for code in codes}
        with self._talking():
            lines = self._process.analyse(
                position,
                chess.engine.Limit(time=seconds),
                multipv=len(asked) if "MultiPV" in self._process.options else 1,
                root_moves=asked,
            )
        scores = {
            line["pv"][0]: line["score"].white() for line in lines if line.get("pv") and "score" in line
        }
        return {asked[move]: _opinion(score) for move, score in scores.items() if move in asked}

    def close(self) -> None:
        self._process.close()

    @contextlib.contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except (OSError, chess.engine.EngineError) as error:
            cause = getattr(error, "strerror", None) or "it does not answer as a UCI engine"
            raise InputError(f"--engine {quoted(self._path, 200)}: {cause}") from None


def _opinion(score: chess.engine.Score) -> Opinion:
    hundredths = score.score(mate_score=_MATE)
    if (mate := score.mate()) is not None:
        return Opinion(hundredths, f"{'White' if hundredths > 0 else 'Black'} mates in {abs(mate)}")
    return Opinion(hundredths, f"{hundredths / 100:+.1f}")
