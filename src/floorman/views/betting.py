"""Most updates are one bet, which changes little: they reuse the rest of the view before."""

from msgspec.structs import replace

from floorman.hand.events import Called, Dealt, Folded, Raised, RoundClosed, RoundOpened, TurnGiven
from floorman.journal import Event
from floorman.table import play
from floorman.table.events import ClockSet
from floorman.table.state import Table
from floorman.views import wire
from floorman.views.narrator import Narrator
from floorman.views.table import add_own_hand, hand_view, options_view, put_in_hand

_ON_A_STREET = frozenset({Folded, Called, Raised, TurnGiven, ClockSet})
_ACROSS_STREETS = _ON_A_STREET | {RoundClosed, Dealt, RoundOpened}


def after_betting(
    before: wire.TableView,
    table: Table,
    events: list[Event],
    kinds: set[type[Event]],
    narrator: Narrator,
) -> tuple[wire.TableView, list[int]] | None:
    """The new view, and the seats whose own views may have changed. None if more has happened."""
    deal, was, clock = table.deal, before.hand, table.clock
    if not (deal and was and clock) or deal.hand.to_act is None or was.to_act is None:
        return None
    # A player who is leaving folds unasked, so one command may hold several turns.
    hand, turns = deal.hand, [was.to_act]
    for event in events:
        if type(event) is TurnGiven:
            turns.append(deal.seats[event.player])
    if kinds <= _ON_A_STREET and was.clock and clock.kind == "turn" and len(was.pots) < 2:
        ticking = wire.Clock("turn", clock.ends_at, clock.length_ms)
        now = replace(
            was, turn=hand.turn, total=hand.pot, bet=hand.bet, to_act=turns[-1], clock=ticking
        )
        acted, changed = turns[:-1], turns
    elif kinds <= _ACROSS_STREETS:
        now, changed = hand_view(table, deal, narrator), [deal.seats[p] for p in hand.live]
        changed += set(turns).difference(changed)
        # Those who folded on an earlier street have nothing left to clear away.
        acted = [
            number
            for number in deal.seats
            if number in changed
            or ((seat := before.seats[number]) and (seat.bet or seat.last_action))
        ]
    else:
        return None
    seats = before.seats.copy()
    for number in acted:
        seat = seats[number]
        assert seat is not None
        seat = seats[number] = replace(seat, state="playing", cards=None)
        put_in_hand(seat, deal, deal.player_at[number], narrator)
    return replace(before, seats=seats, hand=now), changed


def own_after_betting(before: wire.You, table: Table, on_new_street: bool) -> wire.You:
    """For a player in one of those seats."""
    deal = table.deal
    assert deal is not None
    assert before.seat is not None
    hand, player = deal.hand, deal.player_at[before.seat]
    you = replace(before, options=None)
    if player not in hand.live:
        you.hand_name, you.may_show = "", play.may_show(deal, player)
    elif on_new_street:
        add_own_hand(you, table, deal, player)
    elif player == hand.to_act and not table.frozen:
        you.options = options_view(hand)
    return you
