"""What can happen to a cash game, besides what happens at any table."""

from floorman.games.cash.state import CashTable, Request, Sanctions, Stake
from floorman.games.terms import Terms
from floorman.journal import Event

RECENT_HANDS = 20


# Money. These alone give rise to transfers, with a hand's `Raked`.


class BoughtIn(Event, frozen=True, tag="bought"):
    seat: int
    member: int
    amount: int
    short: bool = False
    first: bool = False

    def apply(self, table: CashTable) -> None:
        seat = table.seat(self.seat)
        seat.buy_ins += 1
        seat.bought_short |= self.short


class CashedOut(Event, frozen=True, tag="cashed"):
    member: int
    amount: int


class Carried(Event, frozen=True, tag="carried"):
    """A stack goes to another table of this game or, with table 0, toward another game."""

    member: int
    amount: int
    game: int
    table: int


class Arrived(Event, frozen=True, tag="arrived"):
    """A stack comes from another game: to this table or, at the stake, back to its owner."""

    member: int
    amount: int
    left: tuple[int, int]


# At a table.


class TableOpened(Event, frozen=True, tag="opened"):
    seats: int
    paused: bool

    def apply(self, table: CashTable) -> None:
        table.seats = [None] * self.seats
        table.open, table.paused = True, self.paused


class Breaking(Event, frozen=True, tag="breaking"):
    refused_to_post: int | None

    def apply(self, table: CashTable) -> None:
        table.breaking, table.refused_to_post = True, self.refused_to_post


class TableClosed(Event, frozen=True, tag="closed"):
    def apply(self, table: CashTable) -> None:
        table.open = table.breaking = table.bomb_pot_due = False
        table.stint = None
        table.button = table.small_blind = table.big_blind = table.clock = table.poll = None


class Paused(Event, frozen=True, tag="paused"):
    paused: bool

    def apply(self, table: CashTable) -> None:
        table.paused = self.paused


class CalledToSeat(Event, frozen=True, tag="called"):
    member: int
    until: int

    def apply(self, table: CashTable) -> None:
        table.calls[self.member] = self.until


class CallEnded(Event, frozen=True, tag="uncalled"):
    member: int

    def apply(self, table: CashTable) -> None:
        del table.calls[self.member]


class Expected(Event, frozen=True, tag="expected"):
    member: int
    coming: bool

    def apply(self, table: CashTable) -> None:
        if self.coming:
            table.incoming.append(self.member)
        else:
            table.incoming.remove(self.member)


class Requested(Event, frozen=True, tag="request"):
    """A new request, or a new state of one."""

    request: Request

    def apply(self, table: CashTable) -> None:
        table.requests[self.request.id] = self.request
        table.last_id = max(table.last_id, self.request.id)


class RequestEnded(Event, frozen=True, tag="unrequest"):
    id: int

    def apply(self, table: CashTable) -> None:
        del table.requests[self.id]


class OrbitGiven(Event, frozen=True, tag="orbit"):
    seat: int
    back_by_hand: int

    def apply(self, table: CashTable) -> None:
        table.seat(self.seat).back_by_hand = self.back_by_hand


class BombPotDue(Event, frozen=True, tag="bomb"):
    due: bool

    def apply(self, table: CashTable) -> None:
        table.bomb_pot_due = self.due
        if not self.due:
            table.last_bomb_pot = table.hands + 1


class HandCounted(Event, frozen=True, tag="counted"):
    pot: int
    dealt_in: int
    saw_flop: int

    def apply(self, table: CashTable) -> None:
        table.recent.append((self.pot, self.dealt_in, self.saw_flop))
        del table.recent[:-RECENT_HANDS]


# At the stake.


class TermsSet(Event, frozen=True, tag="terms"):
    version: int
    terms: Terms

    def apply(self, stake: Stake) -> None:
        stake.terms_version, stake.terms = self.version, self.terms


class Listed(Event, frozen=True, tag="listed"):
    member: int
    place: int

    def apply(self, stake: Stake) -> None:
        stake.waiting.insert(self.place, self.member)


class Unlisted(Event, frozen=True, tag="unlisted"):
    member: int

    def apply(self, stake: Stake) -> None:
        stake.waiting.remove(self.member)


class SweepSet(Event, frozen=True, tag="sweep"):
    at: int

    def apply(self, stake: Stake) -> None:
        stake.sweep_at = self.at


class LeftWith(Event, frozen=True, tag="left"):
    """A stack of 0 ends the duty to bring one back."""

    member: int
    stack: int
    at: int
    until: int

    def apply(self, stake: Stake) -> None:
        left = stake.left_with
        left.pop(self.member, None)
        while left and left[oldest := next(iter(left))][1] <= self.at:
            del left[oldest]
        if self.stack:
            left[self.member] = (self.stack, self.until)


class LeftUnserved(Event, frozen=True, tag="unserved"):
    """It adds to what the member left before. None once it is back on a seat."""

    member: int
    sanctions: Sanctions | None

    def apply(self, stake: Stake) -> None:
        before = stake.unserved.pop(self.member, Sanctions())
        if more := self.sanctions:
            stake.unserved[self.member] = Sanctions(
                before.penalty + more.penalty,
                before.fine_to_pot + more.fine_to_pot,
                before.fine_to_each + more.fine_to_each,
            )


class Removed(Event, frozen=True, tag="removed"):
    """A player whom the host removed sits again only with approval."""

    member: int
    on: bool

    def apply(self, stake: Stake) -> None:
        stake.removed = [other for other in stake.removed if other != self.member]
        if self.on:
            stake.removed.append(self.member)


class GameClosing(Event, frozen=True, tag="closing"):
    move_to: int | None

    def apply(self, stake: Stake) -> None:
        stake.closing, stake.move_to = True, self.move_to
