"""A bet, or a player's coming or going, changes little: the rest of the view before is reused."""

from msgspec.structs import replace

from floorman.hand.events import Called, Dealt, Folded, Raised, RoundClosed, RoundOpened, TurnGiven
from floorman.journal import Event
from floorman.table import play
from floorman.table.events import ClockSet, Connection
from floorman.table.state import Deal, Table
from floorman.views import wire
from floorman.views.narrator import Narrator, People
from floorman.views.table import add_own_hand, hand_view, options_view, put_in_hand

_OF_BETTING = frozenset(
    {Folded, Called, Raised, TurnGiven, ClockSet, RoundClosed, Dealt, RoundOpened}
)


def after_one_bet(
    before: wire.TableView, table: Table, events: list[Event], narrator: Narrator
) -> tuple[wire.TableView, tuple[int, int]] | None:
    """The new view, with the seats that had the turn and have it. None if more has happened."""
    deal, was = table.deal, before.hand
    if len(events) != 3 or not (deal and was and was.clock) or len(was.pots) > 1:
        return None
    bet, turn, clock = events
    if not (type(bet) is Folded or type(bet) is Called or type(bet) is Raised):
        return None
    if type(turn) is not TurnGiven or type(clock) is not ClockSet:
        return None
    hand, acted, to_act = deal.hand, deal.seats[bet.player], deal.seats[turn.player]
    if acted != was.to_act or clock.kind != "turn":
        return None
    seats = before.seats.copy()
    seat, player = seats[acted], bet.player
    if seat and type(bet) is not Folded and (stack := hand.stacks[player]):
        said = narrator.last_action[player]
        seats[acted] = replace(seat, stack=stack, bet=hand.bets[player], last_action=said)
    else:
        seats[acted] = _renewed(seat, deal, player, narrator)
    ticking = wire.Clock("turn", clock.ends_at, clock.length_ms)
    now = replace(was, turn=hand.turn, total=hand.pot, bet=hand.bet, to_act=to_act, clock=ticking)
    return replace(before, seats=seats, hand=now), (acted, to_act)


def after_betting(
    before: wire.TableView,
    table: Table,
    events: list[Event],
    kinds: set[type[Event]],
    narrator: Narrator,
) -> tuple[wire.TableView, list[int]] | None:
    """For a new street, or several turns. With the seats whose own views may have changed."""
    deal, was = table.deal, before.hand
    if not (deal and was and table.clock and kinds <= _OF_BETTING):
        return None
    if deal.hand.to_act is None or was.to_act is None:
        return None
    seats, changed, live = before.seats.copy(), [], deal.hand.live
    for player, number in enumerate(deal.seats):
        seat = seats[number]
        assert seat is not None
        if player in live or seat.state != "folded":
            changed.append(number)
        elif not (seat.bet or seat.last_action):
            # They folded on an earlier street, and have nothing left to clear away.
            continue
        seats[number] = _renewed(seat, deal, player, narrator)
    return replace(before, seats=seats, hand=hand_view(table, deal, narrator)), changed


def after_coming_or_going(
    before: wire.TableView, events: list[Event], people: People
) -> wire.TableView | None:
    """For a player's connection, which is in nobody's own view. None if more has happened."""
    if len(events) != 1 or type(event := events[0]) is not Connection:
        return None
    seats = before.seats.copy()
    seat = seats[event.seat]
    assert seat is not None
    # They may have left the page to change their name or picture.
    seats[event.seat] = replace(seat, person=people(seat.person.id), disconnected=event.lost)
    return replace(before, seats=seats)


def _renewed(
    seat: wire.SeatView | None, deal: Deal, player: int, narrator: Narrator
) -> wire.SeatView:
    assert seat is not None
    seat = replace(seat, state="playing", cards=None)
    put_in_hand(seat, deal, player, narrator)
    return seat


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
