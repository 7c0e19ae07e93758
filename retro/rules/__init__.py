"""The deduction rules, one to a file, cheapest first. `retro.deduction.facts` says what a rule is."""

from retro.deduction.facts import Rule
from retro.rules.cages import cages
from retro.rules.capture_budget import capture_budget
from retro.rules.closing_doors import closing_doors
from retro.rules.costly_origins import costly_origins
from retro.rules.material import material
from retro.rules.order_of_events import order_of_events
from retro.rules.parity import parity
from retro.rules.routes import routes
from retro.rules.shared_origins import shared_origins
from retro.rules.spared_men import spared_men
from retro.rules.straight_pawns import straight_pawns
from retro.rules.victims import victims
from retro.rules.walled_in import walled_in

QUICK_RULES: tuple[Rule, ...] = (material, walled_in, shared_origins, routes, capture_budget)
DEEP_RULES: tuple[Rule, ...] = (
    cages,
    parity,
    spared_men,
    costly_origins,
    straight_pawns,
    victims,
    order_of_events,
    closing_doors,
)
