"""What live tournaments and live cash floors share: their commands' form, and their money."""

from typing import Annotated, Any, Never, TypeVar

from msgspec import Meta

from floorman.games.commands import Command, FloorCommand
from floorman.games.game import Game
from floorman.games.machine import Step
from floorman.journal import Event, Head
from floorman.money.transfers import (
    Book,
    Reason,
    Transfer,
    hold_account,
    is_tab,
    pool_account,
    purse_for,
    reserved_in,
    till_account,
)
from floorman.tournament.state import Form


class VenueCommand(FloorCommand, frozen=True, kw_only=True):
    slip: Annotated[str, Meta(max_length=40)] = ""
    """Made by the page, so that one tap counts once however often it is sent."""


class VenueHead(Head, kw_only=True):
    book: Book = ""
    held: int = 0
    """All the money in the game's account."""
    wake_at: int | None = None

    def deadline(self) -> int | None:
        return None if self.frozen else self.wake_at


class Booked(Event, frozen=True, tag="booked"):
    """Money into the game's account, or out of it if the amount is negative."""

    account: str
    amount: int
    reason: Reason

    def apply(self, head: VenueHead) -> None:
        head.held += self.amount

    def transfer(self, book: Book, game: int) -> Transfer:
        ends = (self.account, pool_account(game))
        source, target = ends if self.amount > 0 else ends[::-1]
        return Transfer(book, source, target, abs(self.amount), self.reason)


class WakeSet(Event, frozen=True, tag="wake_at"):
    at: int | None

    def apply(self, head: VenueHead) -> None:
        head.wake_at = self.at


H = TypeVar("H", bound=VenueHead)


class VenueGame(Game[H, Never]):
    @property
    def book(self) -> Book:
        return self.head.book

    def decide(self, command: Command, step: Step) -> None:
        raise NotImplementedError

    def charge_for(self, command: Command) -> tuple[int, int, Form] | None:
        """The member, amount and form of what the command will `take` if it is accepted."""
        raise NotImplementedError

    def hold_for(self, command: Command) -> Transfer | None:
        member, amount, form = self.charge_for(command) or (0, 0, "cash")
        if form == "cash" or not amount or is_tab(self.book):
            return None
        purse = purse_for(member, amount, form)
        return Transfer(self.book, purse, hold_account(self.id, purse), amount, "hold")

    def take(self, member: int, amount: int, form: Form, cashier: int, reason: Reason) -> None:
        reserved = reserved_in(self.book, self.id, purse_for(member, amount, form))
        self.post(till_account(cashier) if form == "cash" else reserved, amount, reason)

    def give(self, member: int, amount: int, form: Form, cashier: int, reason: Reason) -> None:
        purse = purse_for(member, amount, form)
        self.post(till_account(cashier) if form == "cash" else purse, -amount, reason)

    def post(self, account: str, amount: int, reason: Reason) -> None:
        if amount:
            self.head.record(Booked(account, amount, reason))


AnyVenueGame = VenueGame[Any]
