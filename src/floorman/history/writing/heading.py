"""What a history says about a hand besides its play: where, when, who, and in which chips."""

from typing import NamedTuple

from msgspec import Struct

from floorman.money.amounts import decimal_text


class Moment(NamedTuple):
    year: int
    month: int
    day: int
    hour: int
    minute: int
    second: int

    def date(self, between: str) -> str:
        return f"{self.year}{between}{self.month:02}{between}{self.day:02}"

    def time(self) -> str:
        return f"{self.hour:02}:{self.minute:02}:{self.second:02}"


class Currency(Struct, frozen=True):
    decimals: int = 0
    code: str = ""
    """ISO 4217. Empty for chips that are not money."""
    symbol: str = ""

    def number(self, amount: int) -> str:
        return decimal_text(amount, self.decimals)


class Tournament(Struct, frozen=True, kw_only=True):
    number: int
    started: Moment
    currency: Currency
    buy_in: int
    bounty: int
    fee: int
    starting_stack: int
    level_minutes: int
    single_table: bool
    formats: tuple[str, ...]
    """In the words of Open Hand History: "SNG", "Bounty", "Re-Entry"."""


class Heading(Struct, frozen=True, kw_only=True):
    """Its texts are whatever people typed. Each writer must make them harmless."""

    number: int
    utc: Moment
    new_york: Moment
    room: str
    game: str
    table: int
    seat_count: int
    button: int
    seats: tuple[int, ...]
    """By player. Like the button, they count from 1."""
    names: tuple[str, ...]
    small_blind: int
    """Of the stakes, whether or not anyone posted it."""
    currency: Currency
    tournament: Tournament | None = None
    level: int = 0

    @property
    def table_name(self) -> str:
        return f"{self.game} {self.table}"
