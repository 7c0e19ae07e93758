"""The list of theme detectors, in the order in which their findings are shown."""

from collections.abc import Callable, Iterator

from solver.themes import changes, interference, mates, patterns, returns
from solver.themes.allumwandlung import allumwandlung
from solver.themes.battery import batteries
from solver.themes.content import Content
from solver.themes.cross_check import cross_checks
from solver.themes.echo import echoes
from solver.themes.excelsior import excelsiors
from solver.themes.knight_wheel import knight_wheels
from solver.themes.pawn_four import pawn_fours
from solver.themes.phoenix import phoenixes
from solver.themes.self_block import self_blocks
from solver.themes.stars import star_flights
from solver.themes.theme import Theme
from solver.themes.valladao import valladao
from solver.themes.zilahi import zilahis

DETECTORS: tuple[Callable[[Content], Iterator[Theme]], ...] = (
    allumwandlung,
    excelsiors,
    valladao,
    phoenixes,
    pawn_fours,
    star_flights,
    knight_wheels,
    interference.grimshaws,
    interference.novotnys,
    zilahis,
    changes.zagoruikos,
    patterns.le_grands,
    patterns.dombrovskis,
    patterns.hannelius,
    changes.reciprocal_changes,
    changes.changed_mates,
    changes.transferred_mates,
    returns.switchbacks,
    returns.rundlaufs,
    cross_checks,
    batteries,
    self_blocks,
    mates.ideal_mates,
    mates.model_mates,
    mates.pure_mates,
    mates.mirror_mates,
    echoes,
)


def find_themes(content: Content) -> tuple[Theme, ...]:
    return tuple(theme for detector in DETECTORS for theme in detector(content))
