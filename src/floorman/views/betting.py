"""Most updates are one bet, which changes little: they reuse the rest of the view before."""

from msgspec.structs import replace

from floorman.hand.events import Called, Dealt, Folded, Raised, RoundClosed, RoundOpened, TurnGiven
from floorman.journal import Event
from floorman.table.events import ClockSet
from floorman.table.state import Table
from floorman.views import wire
from floorman.views.narrator import Narrator
from floorman.views.table import hand_view, put_in_hand

_ON_A_STREET = frozenset({Folded, Called, Raised, TurnGiven, ClockSet})
_ACROSS_STREETS = _ON_A_STREET | {RoundClosed, Dealt, RoundOpened}


def after_betting(
    before: wire.TableView, table: Table, events: list[Event], narrator: Narrator
) -> tuple[wire.TableView, tuple[int, ...]] | None:
    """The new view, and the seats whose own views may have changed. None if more has happened."""
    deal, was = table.deal, before.hand
    if deal is None or deal.hand.to_act is None or was is None or was.to_act is None:
        return None
    kinds = set(map(type, events))
    if not kinds <= _ACROSS_STREETS:
        return None
    view = replace(before)
    seats = view.seats = before.seats.copy()
    view.hand = hand_view(table, deal, narrator)
    on_a_street = kinds <= _ON_A_STREET
    # A player who is leaving folds unasked, so one command may hold several turns.
    acted = [deal.seats[e.player] for e in events if type(e) is TurnGiven]
    changed = (was.to_act, *acted) if on_a_street else deal.seats
    for number in changed[:-1] if on_a_street and acted else changed:
        seat = seats[number]
        assert seat is not None
        seat = seats[number] = replace(seat, state="playing", cards=None)
        put_in_hand(seat, deal, deal.player_at[number], narrator)
    return view, changed
