"""What a cash game is: its stakes, its chips and the house rules in force."""

from functools import cached_property

from msgspec import Struct, structs

from floorman.games.commands import Changes
from floorman.money import MAX_AMOUNT
from floorman.money.amounts import format_amount
from floorman.money.transfers import MONEY, PLAY, Book, is_tab
from floorman.refusal import Refusal
from floorman.rules.loading import amended
from floorman.rules.settings import HouseRules, Limit
from floorman.table.mixes import game_name, legs_of, offer_fault, usual_limit
from floorman.table.stakes import Blinds, Stakes, stakes_for

MAX_TABLES = 2000
MAX_BLIND = MAX_AMOUNT // 100_000

# The changes that are house rules, by the section that holds them.
_SECTION_OF = {
    name: section
    for section in ("hand", "clock", "cash")
    for name in getattr(HouseRules(), section).__struct_fields__
    if name in Changes.__struct_fields__
}


class Terms(Struct, frozen=True, kw_only=True, dict=True):
    name: str
    small_blind: int
    big_blind: int
    rules: HouseRules = HouseRules()
    description: str = ""
    variant: str = "holdem"
    """A variant or a mix."""
    limit: Limit = "no_limit"
    hands_per_game: int = 0
    """In a mix; 0 for an orbit."""
    ante: int = 0
    unit: int = 1
    """The smallest chip (HND-17). It is fixed for the life of the game."""
    seats: int = 6
    book: Book = PLAY
    decimals: int = 2
    symbol: str = ""
    max_tables: int = 1
    private: bool = False
    approve_buy_ins: bool = False

    @property
    def game(self) -> str:
        return game_name(self.limit, self.variant)

    @cached_property
    def blinds(self) -> Blinds:
        return Blinds(self.small_blind, self.big_blind, self.ante, self.unit)

    @property
    def stakes(self) -> list[Stakes]:
        """For each game that is dealt."""
        legs = legs_of(self.variant, self.limit)
        return [stakes_for(leg, self.variant, self.blinds, self.rules.hand) for leg in legs]

    @cached_property
    def min_buy_in(self) -> int:
        return self.rules.cash.min_buy_in_bb * self.big_blind

    @cached_property
    def max_buy_in(self) -> int | None:
        return self.rules.cash.max_buy_in_bb * self.big_blind or None

    @property
    def raked(self) -> bool:
        return self.book == MONEY and self.rules.rake.percent > 0

    def text(self, amount: int) -> str:
        return format_amount(amount, self.decimals, self.symbol)

    def check(self) -> None:
        """Refuse terms under which no game can be dealt."""
        fault = offer_fault(self)
        if not 2 <= self.seats <= 9:
            fault = "A table seats 2 to 9."
        elif not 0 < self.small_blind <= self.big_blind:
            fault = "The small blind must be above nothing, and no more than the big blind."
        elif not (self.big_blind <= MAX_BLIND and 0 <= self.ante <= MAX_BLIND):
            fault = f"A blind or an ante is at most {self.text(MAX_BLIND)}."
        elif self.unit < 1:
            fault = "The smallest chip must be above nothing."
        elif any(bet % self.unit for bet in (self.small_blind, self.big_blind, self.ante)):
            fault = (
                f"Blinds and ante must be multiples of the smallest chip, {self.text(self.unit)}."
            )
        elif not 1 <= self.max_tables <= MAX_TABLES:
            fault = f"A game has 1 to {MAX_TABLES} tables."
        elif self.approve_buy_ins and not is_tab(self.book):
            fault = "Only a home game's buy-ins can wait for approval."
        if fault:
            raise Refusal("malformed", fault)

    def changed(self, changes: Changes) -> "Terms":
        given = {
            name: value for name, value in structs.asdict(changes).items() if value is not None
        }
        if not given:
            raise Refusal("malformed", "That changes nothing.")
        settings = {
            f"{_SECTION_OF[name]}.{name}": given.pop(name) for name in _SECTION_OF if name in given
        }
        terms = structs.replace(self, rules=amended(self.rules, settings), **given)
        terms.check()
        if terms.variant != self.variant and changes.limit is None:
            return structs.replace(terms, limit=usual_limit(terms.variant))
        return terms
