"""The room's stakes: those it starts with, and opening another."""

import math
from decimal import Decimal

from floorman.games.terms import Terms
from floorman.money.amounts import format_amount
from floorman.money.transfers import MONEY, PLAY
from floorman.office import game_links, play_chips
from floorman.office.office import Office
from floorman.refusal import Refusal
from floorman.rules.settings import HouseRules
from floorman.table.mixes import GAME_NAMES
from floorman.table.stakes import quoted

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
                name=stake_name(small, big, decimals, symbol),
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


def check_playable(terms: Terms) -> None:
    """Anyone whose play chips cannot be refilled must be able to afford the table."""
    if terms.book == PLAY and terms.min_buy_in > play_chips.LOW:
        raise Refusal(
            "malformed",
            f"The least buy-in would be {terms.min_buy_in:,} play chips, and may be at most "
            f"{play_chips.LOW:,}. Lower the blinds or the buy-in.",
        )


async def open_stake(office: Office, terms: Terms, by: int) -> int:
    """Its name must be new, so a second click opens nothing."""
    async with office.opening_game.turn():
        office.live.room.check_is_up()
        for game in office.live.room.games.values():
            if not game.host and game.terms.name.casefold() == terms.name.casefold():
                raise Refusal("repeated", "A stake of that name is open already.")
        number = await office.live.open_game(terms, by=by)
    if terms.private:
        await office.write(game_links.make_link, number)
    return number


def stake_name(
    small_blind: int, big_blind: int, decimals: int, symbol: str, variant: str = "holdem"
) -> str:
    figures = (format_amount(n, decimals, symbol) for n in quoted(variant, small_blind, big_blind))
    return f"{GAME_NAMES[variant]} {'/'.join(figures)}"
