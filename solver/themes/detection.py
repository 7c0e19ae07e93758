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

# Each with the names of the themes that it reports, by which a composer can ask for them.
DETECTORS: dict[Callable[[Content], Iterator[Theme]], tuple[str, ...]] = {
    allumwandlung: ("Allumwandlung",),
    excelsiors: ("Excelsior",),
    valladao: ("Valladao",),
    phoenixes: ("Phoenix",),
    pawn_fours: ("Albino", "Pickaninny"),
    star_flights: ("Star flights", "Cross flights"),
    knight_wheels: ("Knight wheel", "Knight tour"),
    interference.grimshaws: ("Grimshaw",),
    interference.novotnys: ("Novotny",),
    zilahis: ("Zilahi", "Cyclic Zilahi"),
    changes.zagoruikos: ("Zagoruiko",),
    patterns.le_grands: ("Le Grand", "Pseudo Le Grand"),
    patterns.dombrovskis: ("Dombrovskis",),
    patterns.hannelius: ("Hannelius",),
    changes.reciprocal_changes: ("Reciprocal change",),
    changes.changed_mates: ("Changed mate",),
    changes.transferred_mates: ("Transferred mate",),
    returns.switchbacks: ("Switchback",),
    returns.rundlaufs: ("Rundlauf",),
    cross_checks: ("Cross-check",),
    batteries: ("Battery", "Indirect battery"),
    self_blocks: ("Self-block",),
    mates.ideal_mates: ("Ideal mate",),
    mates.model_mates: ("Model mate",),
    mates.pure_mates: ("Pure mate",),
    mates.mirror_mates: ("Mirror mate",),
    echoes: ("Echo", "Chameleon echo"),
}


def find_themes(content: Content) -> tuple[Theme, ...]:
    return tuple(theme for detector in DETECTORS for theme in detector(content))
