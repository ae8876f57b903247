"""What a hand's record says about a player's claim that a fault cut it (FLT-10)."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from floorman.games.events import Frozen
from floorman.games.machine import ROOM
from floorman.hand import betting, dealer
from floorman.hand.events import Called, CalledOff, Discarded, Ended, Folded, Raised
from floorman.hand.state import HandEvent, HandState
from floorman.office import downtime
from floorman.office.cases.exhibits import Place
from floorman.store.codec import Entry
from floorman.store.hands import hand_at, record_at
from floorman.table import events
from floorman.table.filed import FiledHand

Cause = Literal["stop", "frozen", "void", "maintenance", "connection"]

_ACTIONS = (Called, Raised, Folded, Discarded)


class Cut(NamedTuple):
    cause: Cause
    after: int
    """The number of entries before it."""
    from_at: int
    at: int


class Inquest(NamedTuple):
    cut: Cut | None
    """None if nothing cut the hand while the claimant was in it."""
    void: bool
    played_on: bool
    """They acted after the cut, so it did not decide their hand."""
    staked: int
    """In the pot at the cut, or in the end if there was none."""
    lost: int
    would_win: bool | None
    """Had all who were in at the cut called to a showdown. None if nobody can know."""

    @property
    def is_the_rooms_fault(self) -> bool:
        return self.cut is not None and self.cut.cause in ("stop", "frozen", "void")

    @property
    def refund(self) -> int:
        return self.lost if self.is_the_rooms_fault and self.would_win and not self.played_on else 0


def inquest(connection: Connection, place: Place, member: int) -> Inquest:
    """`member` was dealt in."""
    filed = hand_at(connection, *place)
    assert filed is not None
    player = filed.start.members.index(member)
    entries = list(_while_in_hand(record_at(connection, *place)[1], player))
    cuts = list(_cuts(connection, entries, filed.start.seats[player]))
    cut = min(cuts, key=lambda cut: cut.cause == "connection", default=None)
    before = cut.after if cut else len(entries)
    hand = _played(filed, entries[:before])
    staked = hand.put_in[player] + hand.dead[player]
    void = CalledOff("void") in filed.events
    lost = max(0, -filed.results()[player][1])
    own = (e for entry in entries[before:] if entry.by == member for e in entry.events)
    played_on = any(isinstance(e, _ACTIONS) and e.player == player for e in own)
    would_win = _wins(hand, player) if cut and filed.seed else None
    return Inquest(cut, void, played_on, staked, lost, would_win)


def _while_in_hand(entries: list[Entry], player: int) -> Iterator[Entry]:
    started = False
    for entry in entries:
        started = started or any(type(event) is events.HandStarted for event in entry.events)
        if started:
            yield entry
            if Folded(player) in entry.events or Ended() in entry.events:
                return


def _cuts(connection: Connection, entries: list[Entry], seat: int) -> Iterator[Cut]:
    starts = downtime.starts_between(connection, entries[0].at, entries[-1].at)
    for after, (before, entry) in enumerate(pairwise(entries), 1):
        lost = [e.seat for e in entry.events if type(e) is events.Connection and e.lost]
        restarted = any(before.at < start <= entry.at for start in starts)
        cause: Cause
        # The room marks players as gone only when it has reloaded its games.
        if restarted or (lost and entry.by == ROOM.member):
            cause = "maintenance" if downtime.was_maintenance(connection, before.at) else "stop"
        elif Frozen(True) in entry.events:
            cause = "frozen"
        elif CalledOff("void") in entry.events:
            cause = "void"
        elif seat in lost:
            cause = "connection"
        else:
            continue
        yield Cut(cause, after, before.at, entry.at)


def _played(filed: FiledHand, entries: list[Entry]) -> HandState:
    hand = HandState(filed.start.setup, filed.deck())
    for entry in entries:
        for event in entry.events:
            if isinstance(event, HandEvent):
                event.apply(hand)
    return hand


def _wins(hand: HandState, player: int) -> bool:
    dealer.play_on(hand)
    while not hand.over:
        if hand.drawing:
            dealer.discard(hand, ())
        else:
            betting.check_or_call(hand)
        dealer.play_on(hand)
    return hand.won[player] > 0
