"""How a theme steers the search for a problem, and how it is confirmed in the full solution."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from movegen.board import Board
from movegen.errors import InputError, UnsupportedError, quoted
from movegen.games import ON_BITBOARDS, game_named
from movegen.move import Move
from movegen.position import BLACK, WHITE, Colour, Position, colour_of, man_of, opponent
from movegen.squares import DIAGONAL_STEPS, STRAIGHT_STEPS, Square, Step, parse_square
from problems.problem import Problem
from problems.stipulation import Genre
from solver.composing.glimpse import Appraiser, Glimpse
from solver.composing.proving import proved
from solver.play import Attack, Phase
from solver.result import Result
from solver.themes.content import content_of
from solver.themes.detection import DETECTORS

if TYPE_CHECKING:
    from solver.composing.brief import Brief

Setup = dict[Square, str]


@dataclass(frozen=True)
class Guide:
    """This one asks for nothing."""

    name: str = ""
    drops = ""  # of hundred-cell chess

    def check(self, brief: "Brief") -> None:
        """Raise InputError if the theme cannot be shown under this brief."""

    def setups(self, brief: "Brief") -> list[Setup]:
        """Men that the theme needs on certain squares. Each walk starts from one of these."""
        return [{}]

    def admits(self, man: str, square: Square, brief: "Brief") -> bool:
        return True

    def rights(self, position: Position) -> frozenset[Square]:
        return position.shown_castlings()

    def favoured(self, board: Board, codes: Sequence[int]) -> Sequence[int]:
        """The first moves that should be made the key."""
        return ()

    def progress(self, glimpse: Glimpse, brief: "Brief", appraiser: Appraiser) -> float:
        """From 0, to 1 if the draft may well show the theme."""
        return 1

    def is_shown(self, problem: Problem, result: Result) -> bool:
        return True


class Detected(Guide):
    """Any theme that `solver.themes` knows. It gives no hint of being near, so common ones are found best."""

    def check(self, brief: "Brief") -> None:
        if brief.variant not in ON_BITBOARDS:
            raise UnsupportedError(f"the theme {self.name} is not available for --variant {brief.variant}")
        if brief.stipulation.genre is Genre.STUDY:
            raise InputError("the themes of a study are underpromotion, stalemate and mutual zugzwang")

    def progress(self, glimpse: Glimpse, brief: "Brief", appraiser: Appraiser) -> float:
        solved = glimpse.is_sound and proved(glimpse, brief, rights="fen")
        return bool(solved and self.is_shown(*solved))

    def is_shown(self, problem: Problem, result: Result) -> bool:
        return any(theme.name == self.name for theme in result.themes)


class MatePicture(Detected):
    """In help play every solution must end so."""

    def progress(self, glimpse: Glimpse, brief: "Brief", appraiser: Appraiser) -> float:
        if brief.stipulation.genre is not Genre.HELP:
            return super().progress(glimpse, brief, appraiser)
        lines = [(*line[:-1], replace(line[-1], mate=True)) for line in glimpse.lines()]
        detector = next(detector for detector, names in DETECTORS.items() if self.name in names)
        shown = sum(len(theme.lines) for theme in detector(content_of(glimpse.position, (), lines, 0)))
        return shown / max(len(lines), brief.solutions)

    def is_shown(self, problem: Problem, result: Result) -> bool:
        shown = sum(len(theme.lines) for theme in result.themes if theme.name == self.name)
        return shown >= max(len(result.solutions), 1)


def _vector(move: Move) -> Step:
    origin, target = parse_square(move.origin), parse_square(move.target)
    return target % 8 - origin % 8, target // 8 - origin // 8


@dataclass(frozen=True)
class FourDefences(Detected):
    """One black man makes each of four moves, to distinct effect."""

    piece: str = "K"
    vectors: tuple[Step, ...] = DIAGONAL_STEPS

    def setups(self, brief: "Brief") -> list[Setup]:
        if self.piece == "P":
            return [{square: "p"} for square in range(49, 55)]
        return [{8 * rank + file: "k"} for rank in range(1, 7) for file in range(1, 4)]

    def progress(self, glimpse: Glimpse, brief: "Brief", appraiser: Appraiser) -> float:
        effects: dict[str, dict[Step, str]] = {}
        for line in glimpse.lines():
            for ply, move in enumerate(line[:-1]):
                if move.colour == BLACK and move.piece == self.piece and _vector(move) in self.vectors:
                    effects.setdefault(move.origin, {})[_vector(move)] = line[ply + 1].uci
        return max((len(own) + 2 * len(set(own.values())) for own in effects.values()), default=0) / 12


class Albino(Detected):
    """In forced play it is sought as tries, or tries and the key, with distinct refutations."""

    def setups(self, brief: "Brief") -> list[Setup]:
        return [{square: "P"} for square in range(9, 15)]

    def _pawn_moves(self, board: Board, codes: Sequence[int]) -> list[list[int]]:
        moves: dict[str, list[int]] = {}
        for code in codes:
            uci = board.uci(code)
            if uci[1] == "2" and uci[3] in "34" and board.glance(code).piece == "P":
                moves.setdefault(uci[:2], []).append(code)
        return list(moves.values())

    def progress(self, glimpse: Glimpse, brief: "Brief", appraiser: Appraiser) -> float:
        if not glimpse.refutations:
            return super().progress(glimpse, brief, appraiser)
        best = 0.0
        for codes in self._pawn_moves(glimpse.board, list(glimpse.refutations)):
            refuted = [glimpse.refutations[code] for code in codes]
            apart = {move for count, move in refuted if count <= 1}
            best = max(
                best,
                (2 * len(codes) + sum(3 - count if count else 2 for count, _ in refuted) / 2 + 2 * len(apart))
                / 20,
            )
        return best


@dataclass(frozen=True)
class Played(Guide):
    """A kind of move is played: in forced play, as the key."""

    test: Callable[[Move], bool] = bool
    men: tuple[str, ...] = ()  # the setups, each as a piece list of White's men in the variant's letters
    variants: tuple[str, ...] = ()
    drops: str = ""

    def check(self, brief: "Brief") -> None:
        if self.variants and brief.variant not in self.variants:
            raise InputError(f"the theme {self.name} needs --variant {' or '.join(self.variants)}")
        if brief.stipulation.genre is Genre.STUDY and self.name != "Underpromotion":
            raise InputError("the themes of a study are underpromotion, stalemate and mutual zugzwang")

    def setups(self, brief: "Brief") -> list[Setup]:
        game = game_named(brief.variant)
        if self.name == "Castling":
            return _castling_setups(brief.variant, WHITE)
        if self.name == "Underpromotion" and brief.stipulation.genre is not Genre.STUDY:
            return [{game.grid.inside - 2 * game.grid.size + file: "P"} for file in range(game.grid.size)]
        words = (game.alphabet.compacted(text).split() for text in self.men)
        return [{game.grid.parse(word[1:]): word[0] for word in setup} for setup in words] or [{}]

    def favoured(self, board: Board, codes: Sequence[int]) -> Sequence[int]:
        return [code for code in codes if self.test(board.glance(code))]

    def progress(self, glimpse: Glimpse, brief: "Brief", appraiser: Appraiser) -> float:
        if glimpse.refutations:
            return self.test(glimpse.board.glance(glimpse.key))
        return any(self.test(move) for line in glimpse.lines() for move in line)

    def is_shown(self, problem: Problem, result: Result) -> bool:
        lines = (*result.solutions, *result.main_lines)
        keys = (phase for phase in result.play if phase.kind == "key")
        return any(map(self.test, (*(move for line in lines for move in line), *_moves(keys))))


def _moves(attacks: Iterator[Attack | Phase] | Sequence[Attack]) -> Iterator[Move]:
    for attack in attacks:
        yield from filter(None, [attack.move])
        for variation in attack.variations:
            yield from variation.defences
            yield from _moves(variation.answers) if len(variation.answers) == 1 else ()


def _castling_setups(variant: str, colour: Colour) -> list[Setup]:
    game = game_named(variant)
    king, partners = (5, "SR") if variant == "daso" else (4, "RR")
    return [
        {
            game.home(colour, king): man_of(colour, "K"),
            game.home(colour, wing.corner): man_of(colour, partner),
        }
        for wing, partner in zip(game.wings, partners, strict=True)
    ]


class LostCastling(Guide):
    """The side that has just moved has king and rook at home, and nothing else that can have moved."""

    def check(self, brief: "Brief") -> None:
        if brief.stipulation.genre is Genre.STUDY or brief.rights == "fen":
            raise InputError("the theme retro is for problems, and needs --rights auto or convention")

    def setups(self, brief: "Brief") -> list[Setup]:
        return _castling_setups(brief.variant, opponent(brief.stipulation.usual_starter))

    def admits(self, man: str, square: Square, brief: "Brief") -> bool:
        if colour_of(man) == brief.stipulation.usual_starter:
            return True
        is_at_home = game_named(brief.variant).rank_for(colour_of(man), square) == 1
        return man.upper() == "P" and is_at_home and brief.variant in ON_BITBOARDS

    def rights(self, position: Position) -> frozenset[Square]:
        return frozenset(
            each for each in position.shown_castlings() if colour_of(position.board[each]) == position.turn
        )

    def progress(self, glimpse: Glimpse, brief: "Brief", appraiser: Appraiser) -> float:
        if not glimpse.is_sound:
            return 0
        kept = appraiser.appraise(
            replace(glimpse.position, castling=glimpse.position.shown_castlings()), -100
        )
        return kept is not None and not (kept.is_sound and kept.key == glimpse.key)

    def is_shown(self, problem: Problem, result: Result) -> bool:
        from solver.options import Options
        from solver.solving import solve_problem

        if not (result.retro and "lost" in result.retro.castling.values()):
            return False
        bare = replace(problem.without_rights_fields(), intention=None)
        kept = solve_problem(bare, Options(rights="fen", play=False, memory=16))
        return (kept.keys, kept.solution_count) != (result.keys, result.solution_count)


class StudyEnd(Guide):
    def check(self, brief: "Brief") -> None:
        if brief.stipulation.genre is not Genre.STUDY:
            raise InputError(f"the theme {self.name} is for studies: compose + or =")

    def progress(self, glimpse: Glimpse, brief: "Brief", appraiser: Appraiser) -> float:
        from solver.composing.study_drafts import StudyAppraiser

        assert isinstance(appraiser, StudyAppraiser)
        if self.name == "Stalemate":
            return any(line[-1].stalemate for line in glimpse.lines())
        return any(appraiser.has_zugzwang(glimpse.board, line) for line in glimpse.lines())

    def is_shown(self, problem: Problem, result: Result) -> bool:
        return any(theme.name == self.name for theme in result.themes)


def _is_royal(move: Move) -> bool:
    """A move that only the royal file allows."""
    files, rank, to_rank = "abcdefghik", int(move.origin[1:]), int(move.target[1:])
    length = max(abs(files.find(move.target[0]) - files.find(move.origin[0])), abs(to_rank - rank))
    is_backwards = move.piece == "P" and (to_rank < rank) == (move.colour == WHITE)
    return not (move.special or move.castling) and (
        is_backwards or length > {"K": 1, "G": 2, "Z": 2}.get(move.piece, 10)
    )


def _is_frigate_castling(move: Move) -> bool:
    men = game_named("daso").men
    return bool(move.castling) and any(
        man != "." and men[man.upper()].name == "frigate" for _, man in move.changes
    )


_HUNDRED, _DASO = ("hundred",), ("daso",)
_SPECIAL: tuple[Guide, ...] = (
    *map(MatePicture, ("Pure mate", "Model mate", "Ideal mate", "Mirror mate")),
    FourDefences("Star flights"),
    FourDefences("Cross flights", "K", STRAIGHT_STEPS),
    FourDefences("Pickaninny", "P", ((0, -1), (0, -2), (-1, -1), (1, -1))),
    Albino("Albino"),
    Played("Underpromotion", lambda move: move.promotion not in (None, "Q")),
    Played("Castling", lambda move: move.castling is not None),
    LostCastling("Retro"),
    *map(StudyEnd, ("Stalemate", "Mutual zugzwang")),
    Played("Pawn castling", lambda move: move.special == "swap", variants=_HUNDRED),
    Played("Drop", lambda move: move.special == "drop", variants=_HUNDRED, drops="D"),
    Played("Royal file", _is_royal, variants=_HUNDRED),
    Played("Boarding", lambda move: move.special == "boarding", variants=_DASO),
    Played("Frigate castling", _is_frigate_castling, ("Kf1 F(N)a1", "Kf1 F(P)a1"), _DASO),
    Played(
        "Second castling",
        lambda move: bool(move.castling) and move.origin[0] != "f",
        ("Kh1 Sa1", "Kb1 Rj1"),
        _DASO,
    ),
)
GUIDES = {name: Detected(name) for names in DETECTORS.values() for name in names} | {
    g.name: g for g in _SPECIAL
}


def _plain(name: str) -> str:
    return re.sub(r"[\W_]|s\b", "", name.lower())


def guide_for(theme: str | None, variant: str) -> Guide:
    """A theme may be named by any beginning or last word that fits no other. Raises InputError."""
    if theme is None:
        return Guide()
    asked = _plain(theme)
    fitting = [name for name in GUIDES if _plain(name) == asked]
    fitting = fitting or [name for name in GUIDES if asked and asked in _plain(name)]
    if len(fitting) != 1:
        choices = ", ".join(name.lower() for name in sorted(fitting or GUIDES))
        raise InputError(f"{quoted(theme)} is not one theme: choose from {choices}")
    return GUIDES[fitting[0]]
