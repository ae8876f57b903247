"""Sharing the pool of a tournament that cannot be finished."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from floorman.money.amounts import format_amount
from floorman.money.division import apportion
from floorman.refusal import Refusal
from floorman.rules.settings import TournamentRules
from floorman.tournament.prizes import check_prizes

Option = Literal[1, 2, 3]
OPTIONS: dict[str, Option] = {"1": 1, "2": 2, "3": 3}
"""By how they are typed."""


def share_pool(
    option: Literal[2, 3], pool_left: int, stacks: Sequence[int], next_prize: int
) -> list[int]:
    """What each player left gets, apart from their fee. It adds up to `pool_left`.

    Half goes equally and half by chips (FLT-5). Under option 3 each first takes the next prize
    due (FLT-6); a pool too small for that is shared equally.
    """
    players, chips = len(stacks), sum(stacks)
    if pool_left < 0 or (pool_left and not players):
        raise ValueError(f"cannot share {pool_left} among {players} players")
    sure = next_prize if option == 3 else 0
    if not chips or sure * players > pool_left:
        return apportion(pool_left, [1] * players)
    weights = [chips + players * stack for stack in stacks]
    return [sure + share for share in apportion(pool_left - sure * players, weights)]


class Unfinished(NamedTuple):
    """A tournament as someone types it into a calculator."""

    entries: int
    buy_in: int
    fee: int
    stacks: Sequence[int]
    prizes: Sequence[int] = ()
    """The whole table. A guarantee may have lifted it above the pool."""

    @property
    def pool(self) -> int:
        return self.entries * self.buy_in

    @property
    def won(self) -> int:
        return sum(self.prizes[len(self.stacks) :])

    def check_stacks(self) -> None:
        if (left := len(self.stacks)) > self.entries:
            raise Refusal("malformed", f"That is {left:,} players, from {self.entries:,} entries.")
        if not any(self.stacks):
            raise Refusal("malformed", "Nobody has any chips.")

    def with_prizes(self, typed: Sequence[int], decimals: int) -> "Unfinished":
        """Places at the end that pay nothing are left out. `decimals` is for wording a refusal."""
        prizes = list(typed)
        while prizes and not prizes[-1]:
            prizes.pop()
        check_prizes(prizes, max(self.pool, sum(prizes)), self.entries, decimals)
        event = self._replace(prizes=prizes)
        if event.won > self.pool:
            won, pool = (format_amount(amount, decimals) for amount in (event.won, self.pool))
            raise Refusal("malformed", f"{won} is already won, but only {pool} was collected.")
        return event

    def to_those_left(self, option: Option) -> list[int]:
        left = len(self.stacks)
        if option == 1:
            return [self.buy_in + self.fee] * left
        next_prize = self.prizes[left - 1] if left <= len(self.prizes) else 0
        shares = share_pool(option, self.pool - self.won, self.stacks, next_prize)
        return [self.fee + share for share in shares]

    def to_each_out(self, option: Option, rules: TournamentRules) -> int:
        """Beyond any prize."""
        return self.buy_in + self.fee if option == 1 and rules.refund_knocked_out else 0
