"""Structures and plans to start from."""

from collections.abc import Iterator
from itertools import count
from typing import Literal

from msgspec.structs import replace

from floorman.refusal import Refusal
from floorman.rules.loading import preset
from floorman.tournament.plan import MAX_BIG_BLIND, Extra, Level, Plan

Pace = Literal["slow", "normal", "fast"]

# The small blinds from 100 to 1,000. Every other power of ten repeats them.
_RUNGS: dict[Pace, tuple[int, ...]] = {
    "slow": (100, 125, 150, 200, 250, 300, 400, 500, 600, 800),
    "normal": (100, 150, 200, 300, 400, 500, 750),
    "fast": (100, 150, 200, 300, 500),
}
_STARTING_BB: dict[Pace, int] = {"slow": 200, "normal": 100, "fast": 100}
_LEAST_STACK = 100
_BIG_BLINDS_AT_THE_END = 20
_LEVELS_WITHOUT_ANTE = 2


def blind_levels(
    starting_stack: int,
    minutes: int,
    pace: Pace = "normal",
    *,
    antes: Literal["none", "big_blind", "everyone"] = "none",
    entries: int = 10_000,
) -> tuple[Level, ...]:
    """From 100 big blinds or more each, until all the chips of `entries` make 20 big blinds."""
    if not _LEAST_STACK <= starting_stack <= MAX_BIG_BLIND:
        raise Refusal(
            "malformed",
            f"A ready-made structure needs a starting stack from {_LEAST_STACK} "
            f"to {MAX_BIG_BLIND:,}.",
        )
    blinds = [(1, 1)]
    for small in _small_blinds(pace):
        if 2 * small > MAX_BIG_BLIND:
            break
        if 2 * small * _STARTING_BB[pace] <= starting_stack:
            blinds.clear()
        blinds.append((small, 2 * small))
        if 2 * small * _BIG_BLINDS_AT_THE_END >= starting_stack * entries:
            break
    levels = []
    for index, (small, big) in enumerate(blinds):
        ante = {"none": 0, "big_blind": big, "everyone": small // 5}[antes]
        levels.append(Level(small, big, ante if index >= _LEVELS_WITHOUT_ANTE else 0, minutes))
    return tuple(levels)


def in_currency(template: Plan, decimals: int, symbol: str = "") -> Plan:
    """A template, whose prices are in major units, with them in the currency's minor units."""
    scale = 10**decimals
    rebuy, add_on = (
        extra and replace(extra, price=extra.price * scale)
        for extra in (template.rebuy, template.add_on)
    )
    prices = ("buy_in", "fee", "bounty", "guarantee", "ticket")
    return replace(
        template,
        decimals=decimals,
        symbol=symbol,
        rebuy=rebuy,
        add_on=add_on,
        **{price: getattr(template, price) * scale for price in prices},
    )


def _small_blinds(pace: Pace) -> Iterator[int]:
    for power in count():
        for rung in _RUNGS[pace]:
            small, fraction = divmod(rung * 10**power, 100)
            if not fraction:
                yield small


_SIT_AND_GO = Plan(
    name="Nine-handed sit-and-go",
    description="One table, which starts when it is full. Three are paid.",
    levels=blind_levels(2000, 6, entries=9),
    starting_stack=2000,
    max_players=9,
    buy_in=10,
    fee=1,
)
_FREEZEOUT = Plan(
    name="Nightly freezeout",
    description="One entry each, with an hour of late entry.",
    levels=blind_levels(10_000, 10, antes="big_blind"),
    starting_stack=10_000,
    big_blind_ante=True,
    late_levels=6,
    buy_in=10,
    fee=1,
)

TEMPLATES: dict[str, Plan] = {
    "sit_and_go_6": replace(
        _SIT_AND_GO,
        name="Six-handed sit-and-go",
        description="One short table, which starts when it is full. Two are paid.",
        seats=6,
        max_players=6,
    ),
    "sit_and_go_9": _SIT_AND_GO,
    "heads_up": replace(
        _SIT_AND_GO,
        name="Heads-up",
        description="Two players, and the winner takes all.",
        levels=blind_levels(2000, 4, entries=4),
        seats=2,
        max_players=2,
    ),
    "freezeout": _FREEZEOUT,
    "turbo": replace(
        _FREEZEOUT,
        name="Turbo",
        description="Short levels and steep blinds.",
        levels=blind_levels(10_000, 5, "fast", antes="big_blind"),
        late_levels=4,
    ),
    "deep_stack": replace(
        _FREEZEOUT,
        name="Deep stack",
        description="200 big blinds, long levels and up to two re-entries.",
        levels=blind_levels(40_000, 15, "slow", antes="big_blind"),
        starting_stack=40_000,
        late_levels=8,
        re_entries=2,
        buy_in=50,
        fee=5,
    ),
    "freeroll": replace(
        _FREEZEOUT,
        name="Freeroll",
        description="Free to enter. The house puts up the prizes.",
        late_levels=3,
        buy_in=0,
        fee=0,
        guarantee=100,
    ),
    "rebuy": replace(
        _FREEZEOUT,
        name="Rebuy and add-on",
        description="Rebuy in the first hour with a starting stack or less, and add on once.",
        rebuy=Extra(price=10, chips=10_000, last_level=6, stack_limit=10_000),
        add_on=Extra(price=10, chips=15_000, first_level=6, last_level=6, most=1),
    ),
    "bounty": replace(
        _FREEZEOUT, name="Bounty", description="Each knock-out pays the same bounty.", bounty=5
    ),
    "progressive_bounty": replace(
        _FREEZEOUT,
        name="Progressive bounty",
        description="A knock-out pays half the bounty, and adds the other half to your own.",
        bounty=10,
        bounties="progressive",
        fee=2,
    ),
    "mystery_bounty": replace(
        _FREEZEOUT,
        name="Mystery bounty",
        description="Bounties are drawn from envelopes: many small, a few large.",
        bounty=10,
        bounties="mystery",
        fee=2,
    ),
    "satellite": replace(
        _FREEZEOUT,
        name="Satellite",
        description="The pool is paid out in tickets to a bigger tournament.",
        ticket=55,
    ),
    "shootout": replace(
        _FREEZEOUT,
        name="Shootout",
        description="Win your table to reach the next round.",
        seats=6,
        max_players=36,
        late_levels=0,
        shootout=True,
    ),
    "home_game": Plan(
        name="Home game",
        description="An evening among friends, with no fee. The host starts it.",
        levels=blind_levels(5000, 15, entries=45),
        starting_stack=5000,
        rules=preset("home"),
        private=True,
        max_players=45,
        buy_in=20,
    ),
}
"""Prices are in major units (see `in_currency`), and none has a starting time."""
