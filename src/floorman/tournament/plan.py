"""All that is published about a tournament before it starts (TRN-4).

Money is in minor units, chips are tournament chips, and levels count from 1.
"""

from typing import Literal

from msgspec import Struct

from floorman.money.transfers import PLAY, Book
from floorman.rules.settings import HouseRules, Limit

MAX_PLAYERS = 100_000
MAX_BIG_BLIND = 10**13

Bounties = Literal["fixed", "progressive", "mystery"]


class Level(Struct, frozen=True, array_like=True, gc=False):
    small_blind: int
    big_blind: int
    ante: int
    minutes: int


class Extra(Struct, frozen=True, kw_only=True):
    """A rebuy or an add-on (TRN-13). The whole price goes to the pool."""

    price: int
    chips: int
    first_level: int = 1
    last_level: int
    stack_limit: int | None = None
    """The most that a player may hold at the start of the hand, and still buy."""
    most: int = 0
    """For each entry; 0 for no limit."""


class Night(Struct, frozen=True):
    """The gap between two days of play (TRN-25)."""

    after_level: int
    resumes_at: int


class Flight(Struct, frozen=True):
    """A first day whose survivors, and whose pool, go on to another tournament."""

    final: int
    """That tournament's game."""
    last_level: int


class Plan(Struct, frozen=True, kw_only=True):
    name: str
    levels: tuple[Level, ...]
    starting_stack: int
    rules: HouseRules = HouseRules()
    description: str = ""
    variant: str = "holdem"
    """A variant or a mix."""
    limit: Limit = "no_limit"
    hands_per_game: int = 0
    """In a mix; 0 for an orbit."""
    seats: int = 9
    big_blind_ante: bool = False
    """The big blind pays a level's ante for the table; otherwise everyone pays it."""
    private: bool = False
    series: int = 0
    """The standing order that opened it, if one did."""

    starts_at: int | None = None
    """None starts when it is full, or when the host or the floor says so (TRN-1)."""
    min_players: int = 2
    max_players: int = MAX_PLAYERS
    late_levels: int = 0
    """Late entry and re-entry run to the end of this level."""
    re_entries: int = 0

    book: Book = PLAY
    decimals: int = 0
    symbol: str = ""
    buy_in: int = 0
    fee: int = 0
    bounty: int = 0
    """Paid on top of the buy-in, and put on the player's head or into the mystery pool."""
    bounties: Bounties = "fixed"
    rebuy: Extra | None = None
    add_on: Extra | None = None

    guarantee: int = 0
    prize_unit: int = 1
    """Prizes are multiples of it, as far as the pool allows."""
    prize_shares: tuple[int, ...] = ()
    """In hundredths of a percent, from first place. Empty for the house's table (TRN-22)."""
    ticket: int = 0
    """A satellite pays tickets of this value: each enters any tournament of that price."""

    shootout: bool = False
    nights: tuple[Night, ...] = ()
    flight: Flight | None = None
    flights: int = 0
    """For the final of several flights: how many. Nobody enters it directly."""
    first_level: int = 1

    @property
    def price(self) -> int:
        return self.buy_in + self.bounty + self.fee

    @property
    def last_paying_level(self) -> int:
        """When it ends, no more money can come in, and the prizes are known."""
        extras = [extra.last_level for extra in (self.rebuy, self.add_on) if extra]
        return max([self.late_levels, *extras])

    @property
    def withdraws_no_shows(self) -> bool:
        """TRN-4. A finalist has won their stack, and keeps it."""
        return self.rules.tournament.absent_at_start == "no_stack" and not self.flights

    def level(self, number: int) -> Level:
        """Past the published levels the blinds double each time, so that play must end."""
        if number <= len(self.levels):
            return self.levels[number - 1]
        last = self.levels[-1]
        times = min(
            2 ** min(number - len(self.levels), 50), max(1, MAX_BIG_BLIND // last.big_blind)
        )
        return Level(
            last.small_blind * times, last.big_blind * times, last.ante * times, last.minutes
        )
