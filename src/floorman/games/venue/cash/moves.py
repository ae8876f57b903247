"""Changing seats and tables by choice (CSH-12, CSH-16 to CSH-18, CSH-21)."""

from msgspec.structs import replace

from floorman.games.venue.cash import commands, seats
from floorman.games.venue.cash.log import Kind
from floorman.games.venue.cash.state import Sitting, Wish, WishKind
from floorman.games.venue.cash.turn import Turn, need_reason
from floorman.refusal import Refusal
from floorman.seating.rights import Claim, drawn, first_claim
from floorman.table.blinds import clockwise, cost_of_move
from floorman.table.events import Owes
from floorman.table.state import OWES_BLINDS

_ASKED: dict[WishKind, Kind] = {"seat": "asked_seat", "swap": "asked_swap", "table": "asked_table"}


def ask(turn: Turn, command: commands.Ask) -> None:
    """A player has one wish at a time: a new one replaces the old."""
    room, member, to = turn.room, command.member, command.to
    _, at = turn.seated(member)
    table = turn.table(at.table)
    if command.kind == "seat":
        if to is not None and (to == at.seat or to >= table.seats):
            raise Refusal("illegal", "Choose another of this table's seats.")
        facts = {} if to is None else {"table": at.table, "seat": to}
    elif command.kind == "swap":
        if to == member or to not in [each.member for each in room.seated_at(at.table).values()]:
            raise Refusal("illegal", "A swap needs another player at the same table.")
        facts = {"other": to or 0}
    else:
        others = set(room.tables_of(table.stake)) - {at.table}
        if not others or to not in (None, *others):
            raise Refusal("illegal", "This game has no such other table.")
        facts = {"table": to or 0}
    needs_floor = command.kind != "seat" and turn.terms(table.stake).rules.cash.floor_approves_moves
    turn.change(member, wish=Wish(command.kind, turn.now, to, command.approved or not needs_floor))
    turn.note(_ASKED[command.kind], member, by_room=False, **facts)
    if needs_floor and command.approved:
        turn.note("approved", member)


def _wish_of(turn: Turn, member: int) -> tuple[Sitting, Wish]:
    patron, at = turn.seated(member)
    if patron.wish is None:
        raise Refusal("stale", "They are not waiting to move.")
    return at, patron.wish


def _ripe_wish(turn: Turn, member: int) -> tuple[Sitting, Wish]:
    at, wish = _wish_of(turn, member)
    if not wish.approved:
        raise Refusal("illegal", "The floor must approve that move first (CSH-18).")
    if wish.kind != "swap" and wish.granted is None:
        raise Refusal("stale", "No seat is theirs to take yet (CSH-16).")
    return at, wish


def approve(turn: Turn, command: commands.Approve) -> None:
    _, wish = _wish_of(turn, command.member)
    if wish.approved:
        raise Refusal("stale", "That is approved already.")
    turn.change(command.member, wish=replace(wish, approved=True))
    turn.note("approved", command.member)


def drop_wish(turn: Turn, command: commands.DropWish) -> None:
    _wish_of(turn, command.member)
    turn.change(command.member, wish=None)
    turn.note("withdrawn", command.member)


def draw_to_move(turn: Turn, command: commands.DrawToMove) -> None:
    at, wish = _wish_of(turn, command.member)
    players = [each.member for _, each in sorted(turn.room.seated_at(at.table).items())]
    below = turn.room.terms_at(at.table).rules.cash.draw_to_move_below
    if wish.kind != "table" or len(players) >= below:
        raise Refusal("illegal", f"A draw is for a table change from a game of under {below}.")
    winner = drawn(players, turn.step.entropy)[0]
    turn.change(command.member, wish=None)
    turn.change(winner, wish=replace(wish, approved=True, stays=False))
    turn.note("drew", winner, table=at.table)


def _playing(turn: Turn, table: int) -> set[int]:
    return {
        at.seat
        for patron, at in turn.room.sittings()
        if at.table == table and at.away_since is None and not (patron.debt or patron.sanction)
    }


def stay(turn: Turn, command: commands.Stay) -> None:
    at, wish = _ripe_wish(turn, command.member)
    movers = {at.seat}
    if wish.kind == "swap" and wish.to:
        movers.add(turn.seated(wish.to)[1].seat)
    blinds = clockwise(_playing(turn, at.table) | {command.big_blind}, command.big_blind)[-2:]
    if wish.stays:
        raise Refusal("illegal", "They have stayed through the button once already (CSH-18).")
    if movers.isdisjoint(blinds):
        raise Refusal("illegal", "Only a player in the blinds may stay. They move now (CSH-18).")
    turn.change(command.member, wish=replace(wish, stays=True))
    turn.note("stays", command.member)


def move(turn: Turn, command: commands.Move) -> None:
    member = command.member
    at, wish = _ripe_wish(turn, member)
    if wish.kind == "table":
        assert wish.granted is not None
        _change_table(turn, command, at, wish.granted)
        return
    table, big_blind = turn.table(at.table), command.big_blind
    if table.first_button is None:
        big_blind = None
    elif big_blind is None or big_blind >= table.seats:
        raise Refusal("malformed", "Say which seat posted the big blind last.")
    if wish.kind == "swap":
        assert wish.to is not None
        seats_wanted = {member: turn.seated(wish.to)[1].seat, wish.to: at.seat}
    else:
        assert wish.granted is not None
        seats_wanted = {member: wish.granted}
    costs = {mover: _cost(turn, mover, seat, big_blind) for mover, seat in seats_wanted.items()}
    for mover, cost in costs.items():
        debt = cost.debt if cost.debt in OWES_BLINDS else ""
        turn.change_sitting(mover, seat=cost.seat)
        turn.change(mover, wish=None, debt=debt, hands_out=cost.hands_out)
        turn.note("moved", mover, table=at.table, seat=cost.seat, debt=debt, count=cost.hands_out)


def _cost(turn: Turn, member: int, new: int, big_blind: int | None) -> Owes:
    patron, at = turn.seated(member)
    if big_blind is None:
        return Owes(new, patron.debt)
    debt = patron.debt or ("small" if at.seat == big_blind else "")
    others = _playing(turn, at.table) - {at.seat}
    return cost_of_move(Owes(at.seat, debt, patron.hands_out), new, others, big_blind)


def _change_table(turn: Turn, command: commands.Move, at: Sitting, table: int) -> None:
    member, terms, seat = command.member, turn.room.terms_at(table), command.seat
    if seat is None:
        raise Refusal("malformed", f"Say which seat they take at table {table}.")
    seats.check_seat(turn, table, seat)
    turn.check_may_join(member, table)
    if command.waive:
        need_reason(command.why)
    elif command.stack < terms.min_buy_in:
        least = terms.text(terms.min_buy_in)
        raise Refusal("illegal", f"Moving by choice takes a full buy-in of {least} (CSH-12).")
    seats.vacate(turn, member)
    sitting = replace(at, table=table, seat=seat, since=turn.now, away_since=None, orbit="")
    debt = seats.take_seat(turn, member, sitting, "new")
    turn.note("moved", member, table=table, seat=seat, debt=debt, waived=command.waive)


def offer_seats(turn: Turn) -> None:
    """A free seat goes to those at its table, and only then to anyone else."""
    room = turn.room
    for table in sorted({at.table for _, at, _ in room.wishes("seat")}):
        for free in room.free_seats(table):
            claims = {
                Claim(member, at.since, wish.at): wish
                for member, at, wish in room.wishes("seat")
                if at.table == table and wish.granted is None and wish.to in (None, free)
            }
            if claims:
                first = first_claim(list(claims), turn.step.entropy)
                turn.change(first.member, wish=replace(claims[first], granted=free))
                turn.note("offered_seat", first.member, by_room=True, table=table, seat=free)


def grant_table_changes(turn: Turn) -> None:
    """Those with the floor's approval come before the list, in the order that they asked."""
    room = turn.room
    for member, at, wish in room.wishes("table"):
        if wish.approved and wish.granted is None:
            table = wish.to or turn.table_for(member, turn.table(at.table).stake, but=at.table)
            if table and room.room_at(table) > 0 and not turn.objection(member, table):
                turn.change(member, wish=replace(wish, granted=table))
                turn.note("offered_table", member, by_room=True, table=table)
