"""Opening a table, its first button, and breaking it (CSH-12, CSH-13, CSH-19, CSH-22, CSH-23)."""

from msgspec.structs import replace

from floorman.games.venue.cash import commands, seats
from floorman.games.venue.cash.state import PlaceInList, Table, TableSet
from floorman.games.venue.cash.turn import Turn
from floorman.hand.variants import VARIANTS
from floorman.refusal import Refusal
from floorman.seating.rights import Displaced, draw_for_seats, drawn
from floorman.table.mixes import MOST_SEATS, legs_of

MOST_LIVE_SEATS = 10


def most_live_seats(variant: str) -> int:
    """HND-1: a tenth seat, unless the game has a limit of its own."""
    most = min(VARIANTS[leg.variant].most_players for leg in legs_of(variant, "no_limit"))
    return most if most < MOST_SEATS else MOST_LIVE_SEATS


def open_table(turn: Turn, command: commands.OpenTable) -> None:
    terms = turn.terms(command.stake)
    if command.table in turn.room.in_use:
        raise Refusal("stale", f"Table {command.table} is open already.")
    if command.seats > (most := most_live_seats(terms.variant)):
        raise Refusal("illegal", f"{terms.game} seats at most {most}.")
    turn.room.record(TableSet(command.table, Table(command.stake, command.seats)))
    turn.note("table", stake=command.stake, table=command.table)


def draw_button(turn: Turn, command: commands.DrawButton) -> None:
    table, seated = turn.table(command.table), turn.room.seated_at(command.table)
    present = [s for s, p in sorted(seated.items()) if p.sitting and p.sitting.away_since is None]
    if table.first_button is not None:
        raise Refusal("stale", f"The button has been drawn: seat {table.first_button + 1}.")
    if len(present) < 2:
        raise Refusal("illegal", "A game needs two players at the table.")
    button = drawn(present, turn.step.entropy)[0]
    turn.room.record(TableSet(command.table, replace(table, first_button=button)))
    turn.note("button", seated[button].member, table=command.table, seat=button)


def break_table(turn: Turn, command: commands.BreakTable) -> None:
    room, number = turn.room, command.table
    stake = turn.table(number).stake
    terms, others = turn.terms(stake), [n for n in room.tables_of(stake) if n != number]
    here = {each.member: (each, at) for each, at in room.sittings() if at.table == number}
    if command.refused_to_post not in (None, *here):
        raise Refusal("stale", "The player who refused to post is not at that table.")
    if busy := next((other for other in others if here and room.offered_at(other)), None):
        raise Refusal("illegal", f"A seat at table {busy} is on offer there. Settle that first.")

    turn.note("broken", stake=stake, table=number, other=command.refused_to_post or 0)
    for member in here:
        seats.vacate(turn, member)
    players = [
        Displaced(member, at.away_since is not None, bool(patron.debt))
        for member, (patron, at) in here.items()
        if at.away_since is None or not room.lists[stake]
    ]
    free = sum(map(room.room_at, others))
    rules, entropy = terms.rules.cash, turn.step.entropy
    winners, losers = draw_for_seats(players, free, command.refused_to_post, rules, entropy)
    for member in winners.copy():
        if (table := turn.table_for(member, stake, but=number)) is None:
            winners.remove(member)
            losers.insert(0, member)
            continue
        seat = drawn(room.free_seats(table), entropy)[0]
        sitting = replace(here[member][1], table=table, seat=seat, since=turn.now, orbit="")
        debt = seats.take_seat(turn, member, sitting, "moved")
        turn.note("moved", member, by_room=True, table=table, seat=seat, debt=debt)
    for member, (_, at) in here.items():
        if member not in winners:
            stranded_in = 0 if at.away_since is None else stake
            displaced_from = terms.big_blind if at.bought_in else 0
            turn.change(member, displaced_from=displaced_from, stranded_in=stranded_in)
            turn.note("displaced", member, by_room=True, table=number)
    _close(turn, number, losers if others else [])


def _close(turn: Turn, number: int, losers: list[int]) -> None:
    """Those who lost the draw head the list, and then those who had been called here."""
    room, stake = turn.room, turn.table(number).stake
    called = [patron.member for patron in room.called_to(number)]
    for member in called:
        turn.change(member, call=None)
    for place, member in enumerate(losers + called):
        room.record(PlaceInList(stake, member, place))
        turn.note("listed", member, by_room=True, stake=stake)
    for member, _, wish in room.wishes("table"):
        if number in (wish.to, wish.granted):
            still = None if wish.to else replace(wish, granted=None, stays=False)
            turn.change(member, wish=still)
    room.record(TableSet(number, None))
