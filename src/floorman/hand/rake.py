"""The house's share (CSH-24)."""

from floorman.hand.events import Raked
from floorman.hand.pots import Pot
from floorman.hand.setup import MILLION
from floorman.hand.state import HandState
from floorman.money.division import apportion


def take_rake(hand: HandState, pots: list[Pot]) -> None:
    """Rounded down to a chip, and taken from each pot in proportion to its size."""
    setup = hand.setup
    if not setup.rake_per_million or hand.street < 1:
        return
    rake = hand.pot * setup.rake_per_million // MILLION
    if setup.rake_cap:
        rake = min(rake, setup.rake_cap)
    chips_in = [pot.amount // setup.unit for pot in pots]
    chips = min(rake // setup.unit, sum(chips_in))
    if not chips:
        return
    for pot, share in zip(pots, apportion(chips, chips_in), strict=True):
        pot.amount -= share * setup.unit
    paid = [live + dead for live, dead in zip(hand.put_in, hand.dead, strict=True)]
    hand.record(Raked(tuple(apportion(chips * setup.unit, paid))))
