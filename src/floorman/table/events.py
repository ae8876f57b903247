"""What can happen at a table, around its hands."""

from copy import copy

from floorman.cards.deck import DECK, UNKNOWN, Card
from floorman.cards.secret import Secret, shuffled
from floorman.hand.events import HAND_EVENTS
from floorman.hand.setup import Setup
from floorman.hand.state import HandState
from floorman.journal import Event
from floorman.table.state import (
    Clock,
    ClockKind,
    Customs,
    Deal,
    Debt,
    Leaving,
    Preferences,
    Seat,
    Stint,
    Table,
)


class Seated(Event, frozen=True, tag="seated"):
    seat: int
    player: Seat

    def apply(self, table: Table) -> None:
        table.seats[self.seat] = copy(self.player)


class Unseated(Event, frozen=True, tag="unseated"):
    seat: int
    member: int
    stack: int
    why: Leaving

    def apply(self, table: Table) -> None:
        table.seats[self.seat] = None


class SeatChanged(Event, frozen=True, tag="reseated"):
    """The two seats change places. The second may be empty."""

    seat: int
    member: int
    to: int

    def apply(self, table: Table) -> None:
        seats = table.seats
        seats[self.seat], seats[self.to] = seats[self.to], seats[self.seat]


class StackSet(Event, frozen=True, tag="stack"):
    seat: int
    stack: int
    arriving: int

    def apply(self, table: Table) -> None:
        seat = table.seat(self.seat)
        seat.stack, seat.arriving = self.stack, self.arriving


class SatOut(Event, frozen=True, tag="out"):
    seat: int
    member: int
    since: int
    timed_out: bool = False

    def apply(self, table: Table) -> None:
        seat = table.seat(self.seat)
        seat.away_since, seat.timed_out = self.since, self.timed_out


class SatIn(Event, frozen=True, tag="in"):
    seat: int
    member: int

    def apply(self, table: Table) -> None:
        seat = table.seat(self.seat)
        seat.away_since, seat.timed_out, seat.back_by_hand = None, False, 0


class GettingUp(Event, frozen=True, tag="leaving"):
    seat: int
    why: Leaving

    def apply(self, table: Table) -> None:
        table.seat(self.seat).leaving = self.why


class Connection(Event, frozen=True, tag="line"):
    seat: int
    lost: bool

    def apply(self, table: Table) -> None:
        table.seat(self.seat).disconnected = self.lost


class Preferred(Event, frozen=True, tag="prefer"):
    seat: int
    preferences: Preferences

    def apply(self, table: Table) -> None:
        table.seat(self.seat).preferences = self.preferences


class Owes(Event, frozen=True, tag="owes"):
    seat: int
    debt: Debt
    hands_out: int = 0

    def apply(self, table: Table) -> None:
        seat = table.seat(self.seat)
        seat.debt, seat.hands_out, seat.due_small = self.debt, self.hands_out, False


class PenaltySet(Event, frozen=True, tag="penalty"):
    seat: int
    hands: int

    def apply(self, table: Table) -> None:
        table.seat(self.seat).penalty = self.hands


class BankSet(Event, frozen=True, tag="bank"):
    seat: int
    left_ms: int

    def apply(self, table: Table) -> None:
        table.seat(self.seat).bank_ms = self.left_ms


class ClockSet(Event, frozen=True, tag="clock"):
    kind: ClockKind
    ends_at: int
    length_ms: int

    def apply(self, table: Table) -> None:
        table.clock = Clock(self.kind, self.ends_at, self.length_ms)
        if (deal := table.deal) is None:
            return
        if self.kind in ("turn", "extra"):
            deal.extra_used = self.kind == "extra"
        elif self.kind == "run_twice" and deal.answers is None:
            deal.answers = {}


class ClockStopped(Event, frozen=True, tag="stop"):
    def apply(self, table: Table) -> None:
        table.clock = None


class ButtonDrawn(Event, frozen=True, tag="drawn"):
    cards: tuple[tuple[int, int, Card], ...]
    """Each seat, its member, and the card they drew."""


class ButtonMoved(Event, frozen=True, tag="button"):
    button: int
    small_blind: int
    big_blind: int
    due_small: tuple[int, ...]
    heads_up: bool
    bought: bool = False

    def apply(self, table: Table) -> None:
        table.button, table.heads_up = self.button, self.heads_up
        table.bought_button = self.bought
        table.small_blind, table.big_blind = self.small_blind, self.big_blind
        for number, seat in table.taken():
            seat.due_small = number in self.due_small


class GameBroke(Event, frozen=True, tag="broke"):
    """Too few are seated to play, so the next hand starts a new game."""

    def apply(self, table: Table) -> None:
        table.button = table.small_blind = table.big_blind = None


class StintSet(Event, frozen=True, tag="stint"):
    stint: Stint

    def apply(self, table: Table) -> None:
        table.stint = self.stint


class HandStarted(Event, frozen=True, tag="hand"):
    number: int
    button: int
    """Stud has none, and this is the last seat dealt to."""
    seats: tuple[int, ...]
    members: tuple[int, ...]
    setup: Setup
    customs: Customs
    terms_version: int
    commitment: bytes
    secret: Secret

    def apply(self, table: Table) -> None:
        seed = self.secret.seed
        hand = HandState(self.setup, shuffled(seed) if seed else [UNKNOWN] * len(DECK))
        # One journal keeps the hand's events in order among the table's.
        hand.events = table.journal.events
        table.deal = Deal(hand, self.seats, self.members, self.customs, self.secret)
        table.hands = self.number
        for number in self.seats:
            seat = table.seat(number)
            seat.bank_ms = min(self.customs.bank_ms, seat.bank_ms + self.customs.bank_refill_ms)


class CustomsChanged(Event, frozen=True, tag="customs"):
    customs: Customs

    def apply(self, table: Table) -> None:
        table.dealt().customs = self.customs


class TwiceAnswered(Event, frozen=True, tag="answer"):
    player: int
    agree: bool

    def apply(self, table: Table) -> None:
        deal = table.dealt()
        deal.answers = (deal.answers or {}) | {self.player: self.agree}


class HandSettled(Event, frozen=True, tag="settled"):
    stacks: tuple[int, ...]

    def apply(self, table: Table) -> None:
        for number, stack in zip(table.dealt().seats, self.stacks, strict=True):
            table.seat(number).stack = stack


class HandFiled(Event, frozen=True, tag="filed"):
    """The hand leaves the table, and only now are its cards written down in clear."""

    holes: tuple[tuple[Card, ...], ...]
    seed: bytes | None

    def apply(self, table: Table) -> None:
        table.deal = table.clock = None


OF_EVERY_HAND = HAND_EVENTS | {ButtonMoved, Owes, HandStarted, ClockSet, HandSettled, HandFiled}
"""These move cards, chips, the button and the clock, and leave the players where they are."""
