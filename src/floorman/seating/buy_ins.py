"""How much may be brought to a cash table, online or with real cards."""

from typing import Protocol

from floorman.refusal import Refusal
from floorman.rules.settings import HouseRules

Limits = tuple[int, int | None]


class Stake(Protocol):
    @property
    def min_buy_in(self) -> int: ...

    @property
    def max_buy_in(self) -> int | None: ...

    @property
    def unit(self) -> int: ...

    @property
    def rules(self) -> HouseRules: ...

    def text(self, amount: int) -> str: ...


def first_limits(stake: Stake, left_with: int) -> Limits:
    """CSH-2, CSH-14."""
    least = max(stake.min_buy_in, left_with)
    return least, stake.max_buy_in and max(stake.max_buy_in, least)


def later_limits(stake: Stake, chips: int, bought_short: bool) -> Limits | None:
    """Any amount may be added to a stack. An empty one takes a buy-in, short once (CSH-10)."""
    unit, most = stake.unit, stake.max_buy_in
    least = unit if chips else stake.min_buy_in
    if not chips and stake.rules.cash.short_buy and not bought_short:
        least = -(-least // (2 * unit)) * unit
    if most is not None and most - chips < least:
        return None
    return least, most and most - chips


def check_amount(stake: Stake, amount: int, least: int, most: int | None, who: str = "you") -> None:
    if amount < least:
        raise Refusal("illegal", f"The least {who} can bring is {stake.text(least)}.")
    if most is not None and amount > most:
        raise Refusal("illegal", f"The most {who} can bring is {stake.text(most)}.")
    if amount % stake.unit:
        raise Refusal("illegal", f"Chips come in steps of {stake.text(stake.unit)}.")
