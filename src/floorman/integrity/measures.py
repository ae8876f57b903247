"""What is counted for each pair: chances to do something, and how many were taken."""

from typing import Literal

from msgspec import Struct

from floorman.integrity.findings import Kind
from floorman.integrity.holdings import GRADES

BIG_POT = 10
"""Big blinds from one player. Fixed limit takes half as many."""
CHEAP_CALL = 8
"""A call is cheap if the pot holds this many times as much."""


class Measure(Struct, frozen=True, eq=False, kw_only=True):
    kind: Kind
    situations: int
    """Chances are compared only with others of the same situation."""
    suspect: Literal["many", "few"]
    whose: Literal["first", "each", "both"]
    """It is what the first does to the second, each does to the other, or both do together."""
    words: str
    """With {taken} and {chances}, and {0} and {1} for the players."""
    styles: float
    """How far players differ in it, as a standard deviation of log odds."""
    targets: float
    """The same, for how differently the whole room treats one opponent."""
    leeway: float
    """The same, for how differently an honest player treats one opponent."""
    even: bool = False
    """Across the room, exactly half are taken."""


BIG_POTS_LOST = Measure(
    kind="chip_dumping",
    situations=1,
    suspect="many",
    whose="first",
    words="{0} lost {taken} of the {chances} big pots that were decided between {0} and {1}.",
    styles=0.35,
    targets=0.35,
    leeway=0.15,
    even=True,
)
GIFTS = Measure(
    kind="chip_dumping",
    situations=2,
    suspect="many",
    whose="first",
    words="In {taken} of the {chances} pots that both played, {0} put in a lot and then folded, "
    "or put it in with a weak hand, and {1} won it.",
    styles=0.9,
    targets=0.5,
    leeway=0.25,
)
CHEAP_FOLDS = Measure(
    kind="chip_dumping",
    situations=1,
    suspect="many",
    whose="first",
    words="{0} gave up a big pot to {1} in {taken} of the {chances} hands in which calling would "
    "have cost very little.",
    styles=0.7,
    targets=0.2,
    leeway=0.2,
)
WEAK_CALLS = Measure(
    kind="chip_dumping",
    situations=2,
    suspect="many",
    whose="first",
    words="Alone against {1} and holding next to nothing, {0} paid {taken} of {chances} bets.",
    styles=0.8,
    targets=0.3,
    leeway=0.3,
)
POTS_JOINED = Measure(
    kind="soft_play",
    situations=3 * GRADES,
    suspect="few",
    whose="each",
    words="When one of {0} and {1} was already in a pot, the other came in {taken} times out of "
    "{chances}. Players who share their cards and play only the better hand look like this.",
    styles=1.2,
    targets=0.2,
    leeway=0.25,
)
BETS_ALONE = Measure(
    kind="soft_play",
    situations=5 * GRADES,
    suspect="few",
    whose="each",
    words="With only each other left in the pot, {0} and {1} bet or raised at {taken} of their "
    "{chances} turns.",
    styles=0.7,
    targets=0.2,
    leeway=0.25,
)
BETS_BESIDE_ALL_IN = Measure(
    kind="checking_down",
    situations=GRADES,
    suspect="few",
    whose="each",
    words="With a third player all-in, {0} and {1} bet into each other at {taken} of their "
    "{chances} turns.",
    styles=0.9,
    targets=0.2,
    leeway=0.25,
)
CHECKED_DOWN = Measure(
    kind="checking_down",
    situations=2,
    suspect="many",
    whose="both",
    words="Of {chances} all-ins that {0} and {1} both faced, they called {taken} together and "
    "then checked to the end.",
    styles=0.7,
    targets=0.7,
    leeway=0.25,
)
RAISES_OVER_THIRD = Measure(
    kind="squeezing",
    situations=2 * GRADES,
    suspect="many",
    whose="each",
    words="With a third player caught in the pot, {0} and {1} raised each other's bets {taken} "
    "times out of {chances}.",
    styles=0.7,
    targets=0.2,
    leeway=0.25,
)

MEASURES = (
    BIG_POTS_LOST,
    GIFTS,
    CHEAP_FOLDS,
    WEAK_CALLS,
    POTS_JOINED,
    BETS_ALONE,
    BETS_BESIDE_ALL_IN,
    CHECKED_DOWN,
    RAISES_OVER_THIRD,
)
