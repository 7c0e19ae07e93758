"""A quick look at a draft of a directmate or a selfmate."""

from functools import cache, partial

from movegen.board import Board
from movegen.family import family_of
from movegen.kernels.loader import Kernel
from movegen.kernels.watch import NODES, current_watch
from movegen.position import Position
from problems.stipulation import Genre
from solver.composing import layout
from solver.composing.brief import Brief
from solver.composing.glimpse import Glimpse, are_kings_apart
from solver.forced.layout import NODE_LIMIT, ROOT
from solver.forced.prover import describe_task
from solver.options import ALL_SHORTCUTS
from solver.play import Line
from solver.table import new_table

KERNELS = {
    Genre.DIRECT: Kernel("solver.kernels.direct_survey", "survey of directmates"),
    Genre.SELF: Kernel("solver.kernels.selfmate_survey", "survey of selfmates"),
}
_MOST_NODES = 2_000_000  # for one draft
_VARIATION, _DUAL, _BAD_MANNERS = 2.2, -0.8, -5
_MOST_FOR_PLAY = 6 * _VARIATION
_HOPELESS = -14


class ForcedAppraiser:
    def __init__(self, brief: Brief) -> None:
        self.is_whole = True
        self._brief, self._guide, self._watch = brief, brief.guide, current_watch()
        self._survey = KERNELS[brief.stipulation.genre].for_variant(brief.variant).load()
        self._moves = brief.stipulation.moves or 0
        self._report = ROOT + (2 * self._moves + 6) * family_of(brief.variant).layout.FRAME_WORDS
        self._memory, self._table = self._watch.memory(self._report + layout.REPORT_WORDS), new_table(8)
        describe_task(self._memory, brief.stipulation, ALL_SHORTCUTS)
        self._memory.words[layout.PLIES], self._memory.words[layout.REPORT] = (
            2 * self._moves - 1,
            self._report,
        )
        # A mate in one is one step from a selfmate, which is far rarer than a directmate.
        self._short = -7 if brief.stipulation.genre is Genre.SELF else -11

    def appraise(self, position: Position, least: float) -> Glimpse | None:
        if not are_kings_apart(position):
            return None
        board, words = Board.of(position), self._memory.words
        self._memory.write(ROOT, board.words)
        words[NODE_LIMIT] = words[NODES] + _MOST_NODES
        count = self._survey(layout.FIRST_MOVES, self._memory, self._table)
        if count == layout.ILLEGAL or self._is_cut():
            return None
        if count <= 0:
            return Glimpse(position, board, self._short if count else _HOPELESS)
        report = words[self._report : self._report + count * layout.FIRST_MOVE_WORDS].tolist()
        firsts = list(zip(*(report[place :: layout.FIRST_MOVE_WORDS] for place in range(5)), strict=True))
        keys = report[1 :: layout.FIRST_MOVE_WORDS].count(0)
        favoured = self._guide.favoured(board, report[:: layout.FIRST_MOVE_WORDS]) if keys != 1 else ()
        key, refutations, _, answered, checks = min(
            (first for first in firsts if first[0] in favoured) if favoured else firsts,
            key=lambda first: (first[1] > 0, first[1] + 2 * first[4] - 0.4 * min(first[3], 4)),
        )
        is_rude = checks and "check" not in self._brief.allowed
        is_rude = is_rude or ("capture" not in self._brief.allowed and board.glance(key).captured)
        score = _BAD_MANNERS * bool(is_rude) - (
            2.5 + 0.9 * (keys - (not refutations)) if keys > (not refutations) else 0
        )
        score -= 2.5 + 1.7 * refutations + 4 * (not answered) if refutations else 0
        glimpse = Glimpse(position, board, score, keys == 1 and not is_rude, key)
        if score + _MOST_FOR_PLAY < least:
            return None
        glimpse.refutations = {first[0]: first[1:3] for first in firsts}
        if self._moves > 1 and (answered or not refutations):
            self._add_play(glimpse)
        elif not refutations:
            glimpse.lines = lambda: [(board.glance(key),)]
        return None if self._is_cut() else glimpse

    def _is_cut(self) -> bool:
        self._watch.check()
        is_cut = self._memory.words[NODES] > self._memory.words[NODE_LIMIT]
        self.is_whole &= not is_cut
        return is_cut

    def _add_play(self, glimpse: Glimpse) -> None:
        words, start = self._memory.words, self._report + 1
        words[layout.FOCUS] = glimpse.key
        count = self._survey(layout.DEFENCES, self._memory, self._table)
        report = words[start : start + count * layout.DEFENCE_WORDS].tolist()
        defences = list(zip(report[::3], report[1::3], report[2::3], strict=True))
        variations = [(defence, answer) for defence, answers, answer in defences if answers == 1]
        glimpse.variety = len({answer for _, answer in variations})
        glimpse.duals = sum(answers > 1 for _, answers, _ in defences)
        glimpse.score += min(_VARIATION * glimpse.variety, _MOST_FOR_PLAY) + _DUAL * min(glimpse.duals, 4)
        glimpse.score -= 0.7 * (words[self._report] > 1)
        glimpse.lines = cache(partial(_lines, glimpse.board, glimpse.key, variations))


def _lines(board: Board, key: int, variations: list[tuple[int, int]]) -> list[Line]:
    first, after = board.glance(key), board.play(key)
    lines = [
        (first, after.glance(defence), after.play(defence).glance(answer)) for defence, answer in variations
    ]
    return [*lines] or [(first,)]
