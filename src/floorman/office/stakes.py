"""The stakes that a room starts with."""

import math
from decimal import Decimal

from floorman.games.terms import Terms
from floorman.money.amounts import format_amount
from floorman.money.transfers import MONEY, PLAY
from floorman.office import play_chips
from floorman.rules.settings import HouseRules

USUAL_MAX_TABLES = 20


def practice_terms(
    name: str, small_blind: int, big_blind: int, rules: HouseRules, description: str
) -> Terms:
    return Terms(
        name=name,
        description=description,
        small_blind=small_blind,
        big_blind=big_blind,
        rules=rules,
        book=PLAY,
        decimals=play_chips.DECIMALS,
        max_tables=USUAL_MAX_TABLES,
    )


def first_stakes(rules: HouseRules, symbol: str, decimals: int) -> list[Terms]:
    """The stakes that the rules list (CSH-2), and a practice table (MEM-3)."""
    # In a currency with no minor unit, 0.25/0.50 is played as 25/50.
    scale = 10 ** max(decimals, 2)
    stakes = []
    for stake in rules.cash.stakes:
        small, big = (math.ceil(Decimal(blind) * scale) for blind in stake.split("/"))
        stakes.append(
            Terms(
                name="Hold'em "
                + "/".join(format_amount(b, decimals, symbol) for b in (small, big)),
                small_blind=small,
                big_blind=big,
                rules=rules,
                book=MONEY,
                decimals=decimals,
                symbol=symbol,
                max_tables=USUAL_MAX_TABLES,
            )
        )
    stakes.append(practice_terms("Practice", 5, 10, rules, "Free play chips, and no rake."))
    for terms in stakes:
        terms.check()
    return stakes
