"""What can happen to a tournament, apart from its tables."""

from copy import copy
from typing import Literal

from floorman.journal import Event
from floorman.tournament.plan import Plan
from floorman.tournament.state import (
    Alarm,
    Bust,
    Director,
    FlightReport,
    Form,
    Hold,
    Payment,
    Player,
    Stage,
    Talk,
)

Winnings = Literal["prize", "bounty", "refund"]


class Planned(Event, frozen=True, tag="plan"):
    plan: Plan

    def apply(self, director: Director) -> None:
        if director.planned and director.planned.guarantee > self.plan.guarantee:
            director.withdrawn_guarantee = director.planned.guarantee
        director.planned = self.plan


class StageSet(Event, frozen=True, tag="stage"):
    stage: Stage
    at: int
    refund_option: int = 0

    def apply(self, director: Director) -> None:
        director.stage, director.refund_option = self.stage, self.refund_option
        director.alarms, director.holds, director.talk = {}, [], None
        director.hand_for_hand = director.last_hands = False
        if self.stage == "running":
            director.started_at = self.at


# Money in and out of the tournament's account. These alone give rise to transfers.


class PaidIn(Event, frozen=True, tag="paid_in"):
    member: int
    payment: Payment

    def apply(self, director: Director) -> None:
        player, payment = director.players[self.member], self.payment
        director.held += payment.amount
        player.payments += (payment,)
        if payment.purchase != "entry":
            director.ordered[self.member] = director.ordered.get(self.member, 0) + payment.amount
            player.rebuys += payment.purchase == "rebuy"
            player.add_ons += payment.purchase == "add_on"


class PaidOut(Event, frozen=True, tag="paid_out"):
    member: int
    amount: int
    form: Form
    why: Winnings

    def apply(self, director: Director) -> None:
        director.held -= self.amount
        if self.why == "prize":
            director.prizes_paid += self.amount
            director.players[self.member].prize += self.amount
        elif self.why == "bounty":
            director.players[self.member].bounties += self.amount


class OverlayPaid(Event, frozen=True, tag="overlay"):
    amount: int

    def apply(self, director: Director) -> None:
        director.held += self.amount
        director.pool += self.amount


class FeesTaken(Event, frozen=True, tag="fees"):
    amount: int

    def apply(self, director: Director) -> None:
        director.held -= self.amount


class PoolSent(Event, frozen=True, tag="pool_sent"):
    game: int
    amount: int

    def apply(self, director: Director) -> None:
        director.held -= self.amount


class PoolReceived(Event, frozen=True, tag="pool_received"):
    amount: int

    def apply(self, director: Director) -> None:
        director.held += self.amount


# Entries and chips.


class Entered(Event, frozen=True, tag="entered"):
    """For the first time, or again."""

    member: int
    to_pool: int
    fee: int
    head: int

    def apply(self, director: Director) -> None:
        player = director.players.get(self.member)
        if player is None:
            player = director.players[self.member] = Player(self.member)
            director.places_to_give += 1
        else:
            _forget_knockout(director.unplaced, self.member)
        player.out, player.rebuys, player.add_ons = False, 0, 0
        player.entries += 1
        player.head += self.head
        director.entries += 1
        director.left += 1
        director.pool += self.to_pool
        director.fees += self.fee


def _forget_knockout(unplaced: list[tuple[int, ...]], member: int) -> None:
    """From the end, because most who re-enter have only just gone out."""
    for turn in reversed(range(len(unplaced))):
        if member in unplaced[turn]:
            others = tuple(other for other in unplaced[turn] if other != member)
            unplaced[turn : turn + 1] = [others] if others else []
            return


class Withdrew(Event, frozen=True, tag="withdrew"):
    member: int
    from_pool: int
    fee: int

    def apply(self, director: Director) -> None:
        del director.players[self.member]
        director.places_to_give -= 1
        director.entries -= 1
        director.left -= 1
        director.pool -= self.from_pool
        director.fees -= self.fee


class FlightMerged(Event, frozen=True, tag="flight"):
    """Whoever gets through several flights plays their best stack, unless one disqualified them."""

    report: FlightReport

    def apply(self, director: Director) -> None:
        director.flights_in += 1
        director.pool += self.report.pool
        director.fees += self.report.fees
        for flown in self.report.players:
            known = director.players.get(flown.member)
            director.entries += flown.entries
            player = director.players[flown.member] = copy(flown)
            if known:
                player.payments = known.payments + flown.payments
                player.disqualified |= known.disqualified
                player.out = player.disqualified or (player.out and known.out)
                player.bagged = max(known.bagged, flown.bagged)
                player.short_by = min(filter(None, (known.short_by, flown.short_by)), default=0)
                for total in "entries", "head", "bounties", "knockouts":
                    setattr(player, total, getattr(known, total) + getattr(flown, total))
            joining = (not player.out) - (known is not None and not known.out)
            director.left += joining
            director.places_to_give += joining


class SeatNeeded(Event, frozen=True, tag="needs_seat"):
    member: int
    seat: int | None

    def apply(self, director: Director) -> None:
        director.players[self.member].seat = self.seat


class ChipsIssued(Event, frozen=True, tag="issued"):
    chips: int
    """Negative when they leave play."""

    def apply(self, director: Director) -> None:
        director.chips += self.chips


class OrderFilled(Event, frozen=True, tag="filled"):
    member: int

    def apply(self, director: Director) -> None:
        director.pool += director.ordered.pop(self.member)


class EntriesClosed(Event, frozen=True, tag="entries_closed"):
    def apply(self, director: Director) -> None:
        director.entries_closed = True


class Bagged(Event, frozen=True, tag="bagged"):
    stacks: dict[int, int]

    def apply(self, director: Director) -> None:
        for member, player in director.players.items():
            player.bagged = self.stacks.get(member, 0)


# The clock, and why tables wait.


class LevelSet(Event, frozen=True, tag="level"):
    level: int
    left_ms: int

    def apply(self, director: Director) -> None:
        if self.level != director.level:
            director.offered_deal, director.last_hands = [], False
        director.level, director.level_left_ms = self.level, self.left_ms
        director.alarms.pop("level", None)
        director.alarms.pop("last_hands", None)


class AlarmSet(Event, frozen=True, tag="alarm"):
    alarm: Alarm
    at: int | None

    def apply(self, director: Director) -> None:
        if self.at is None:
            del director.alarms[self.alarm]
        else:
            director.alarms[self.alarm] = self.at


class Held(Event, frozen=True, tag="held"):
    hold: Hold
    on: bool
    break_ms: int = 0

    def apply(self, director: Director) -> None:
        director.holds = [hold for hold in director.holds if hold != self.hold]
        director.alarms = {name: at for name, at in director.alarms.items() if name != self.hold}
        director.break_ms = self.break_ms or director.break_ms
        if self.on:
            director.holds.append(self.hold)


class LastHandsCalled(Event, frozen=True, tag="last_hands"):
    def apply(self, director: Director) -> None:
        director.last_hands = True


class HandForHand(Event, frozen=True, tag="hand_for_hand"):
    on: bool

    def apply(self, director: Director) -> None:
        director.hand_for_hand = self.on


class BreakOrderSet(Event, frozen=True, tag="break_order"):
    tables: tuple[int, ...]

    def apply(self, director: Director) -> None:
        director.break_order = list(self.tables)


class SeatsDrawn(Event, frozen=True, tag="seats_drawn"):
    button: int
    """The seat that has it at every table, where the rules draw once for all."""

    def apply(self, director: Director) -> None:
        director.drawn_button = self.button


# Places and prizes.


class BustsNoted(Event, frozen=True, tag="busts"):
    """They wait for their round to end. None at all starts the next round's list."""

    busts: tuple[Bust, ...]

    def apply(self, director: Director) -> None:
        director.busts = [*director.busts, *self.busts] if self.busts else []


class KnockedOut(Event, frozen=True, tag="knocked_out"):
    members: tuple[int, ...]
    """They are tied."""
    at: int = 0
    """When they lost their chips, which may be a rebuy window ago. 0 puts them after all others."""

    def apply(self, director: Director) -> None:
        players, unplaced = director.players, director.unplaced
        for member in self.members:
            players[member].out, players[member].out_at = True, self.at
        director.left -= len(self.members)
        turn = len(unplaced)
        while turn and players[unplaced[turn - 1][0]].out_at > self.at > 0:
            turn -= 1
        unplaced.insert(turn, self.members)


class Placed(Event, frozen=True, tag="placed"):
    """The first out of those who have no place yet."""

    members: tuple[int, ...]
    place: int
    forfeited: int = 0

    def apply(self, director: Director) -> None:
        director.unplaced.remove(self.members)
        director.places_to_give -= len(self.members)
        director.forfeited += self.forfeited
        for member in self.members:
            player = director.players[member]
            player.place, player.tied = self.place, len(self.members) - 1


class PlacedFromFlights(Event, frozen=True, tag="placed_from_flights"):
    """They did not reach the final, and win no prize."""

    members: tuple[int, ...]
    place: int

    def apply(self, director: Director) -> None:
        for member in self.members:
            player = director.players[member]
            player.place, player.tied = self.place, len(self.members) - 1


class Disqualified(Event, frozen=True, tag="disqualified"):
    member: int

    def apply(self, director: Director) -> None:
        director.players[self.member].disqualified = True


class PrizesSet(Event, frozen=True, tag="prizes"):
    prizes: tuple[int, ...]

    def apply(self, director: Director) -> None:
        director.prizes = list(self.prizes)


class BountyTaken(Event, frozen=True, tag="bounty"):
    member: int
    by: tuple[int, ...]
    to_heads: tuple[int, ...]
    envelope: int | None = None

    def apply(self, director: Director) -> None:
        director.players[self.member].head = 0
        for hunter, amount in zip(self.by, self.to_heads, strict=True):
            director.players[hunter].head += amount
            director.players[hunter].knockouts += 1
        if director.envelopes and self.envelope is not None:
            del director.envelopes[self.envelope]


class EnvelopesFilled(Event, frozen=True, tag="envelopes"):
    amounts: tuple[int, ...]

    def apply(self, director: Director) -> None:
        director.envelopes = list(self.amounts)


class Talked(Event, frozen=True, tag="talk"):
    talk: Talk | None
    opened_by: int = 0

    def apply(self, director: Director) -> None:
        director.talk = self.talk
        if self.opened_by:
            director.talks += 1
            director.offered_deal.append(self.opened_by)


class DealMade(Event, frozen=True, tag="deal_made"):
    deal: Talk

    def apply(self, director: Director) -> None:
        director.deal, director.talk, director.forfeited = self.deal, None, 0
