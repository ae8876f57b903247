"""Changing seats and tables by choice (CSH-12, CSH-16 to CSH-18, CSH-21)."""

from msgspec.structs import replace

from floorman.games.cash import barring, seats, waiting
from floorman.games.cash.events import Carried, Expected, Requested
from floorman.games.cash.state import CashGame, CashTable, Request
from floorman.games.commands import AskSeat, AskSwap, AskTable, Withdraw
from floorman.games.events import Announced
from floorman.games.machine import Step
from floorman.games.playing import named_seat, own_seat
from floorman.refusal import Refusal
from floorman.seating.rights import Claim, drawn, first_claim
from floorman.table import rotation
from floorman.table.blinds import debt_at_another_table, owes_after_move
from floorman.table.events import SeatChanged
from floorman.table.state import Debt

MOVES = ("seat", "swap", "table")


def ask_seat(game: CashGame, table: CashTable, command: AskSeat, step: Step) -> None:
    number = own_seat(table, step)
    if command.seat is not None and (command.seat == number or command.seat >= len(table.seats)):
        raise Refusal("illegal", "Choose another of this table's seats.")
    member = step.actor.member
    _ask(game, table, Request(table.last_id + 1, "seat", member, step.now, seat=command.seat))


def ask_swap(game: CashGame, table: CashTable, command: AskSwap, step: Step) -> None:
    number, member = own_seat(table, step), step.actor.member
    other = dict(table.taken()).get(command.seat)
    if other is None or command.seat == number:
        raise Refusal("illegal", "A swap needs another player in that seat.")
    request = Request(
        table.last_id + 1, "swap", member, step.now, seat=command.seat, partner=other.member
    )
    for offer in table.requests.values():
        if (offer.member, offer.partner) == (other.member, member):
            if offer.agreed:
                raise Refusal("illegal", "That swap is agreed already.")
            needs_floor = game.terms.rules.cash.floor_approves_moves
            request = replace(offer, agreed=True, needs_floor=needs_floor)
    _ask(game, table, request)


def ask_table(game: CashGame, table: CashTable, command: AskTable, step: Step) -> None:
    seat, terms = table.seat(own_seat(table, step)), game.terms
    others = game.open_tables - game.tables_of(seat.member)
    if not others or command.table not in (None, *others):
        raise Refusal("illegal", "There is no such other table to move to.")
    if command.table is not None:
        barring.check_may_join(game, game.tables[command.table], seat.member, step)
    if seat.stack + seat.arriving < terms.min_buy_in:
        least = terms.text(terms.min_buy_in)
        raise Refusal("illegal", f"Moving takes a full buy-in: top up to {least} first (CSH-12).")
    request = Request(
        table.last_id + 1,
        "table",
        seat.member,
        step.now,
        terms.rules.cash.floor_approves_moves,
        table=command.table,
        through_button=command.through_button,
    )
    _ask(game, table, request)


def _ask(game: CashGame, table: CashTable, request: Request) -> None:
    """A player has one move in hand at a time: a new wish replaces the old."""
    movers = {request.member, request.partner} if request.agreed else {request.member}
    for old in list(table.requests.values()):
        involved = {old.member, old.partner} if old.agreed else {old.member}
        if old.kind in MOVES and old.id != request.id and movers & involved:
            seats.end_request(game, table, old)
    table.record(Requested(request))


def withdraw(game: CashGame, table: CashTable, command: Withdraw, step: Step) -> None:
    request = table.requests.get(command.request)
    if request is None or step.actor.member not in (request.member, request.partner):
        raise Refusal("stale", "You have no such request.")
    seats.end_request(game, table, request)


def draw_to_move(game: CashGame, table: CashTable, request: Request, step: Step) -> None:
    """CSH-21: in a short game, everyone draws for the seat that one asked for."""
    below = game.terms.rules.cash.draw_to_move_below
    if request.kind != "table" or table.players() >= below:
        raise Refusal("illegal", f"A draw is for a table change from a game of under {below}.")
    member = drawn((seat.member for _, seat in table.taken()), step.entropy)[0]
    seats.end_request(game, table, request)
    _ask(game, table, replace(request, id=table.last_id + 1, member=member, needs_floor=False))
    table.record(Announced("drew", step.actor.member, member))


def carry_out(game: CashGame, table: CashTable, step: Step) -> None:
    """Offer free seats to those at the table, and move whoever is not in a hand."""
    while _offer_seat(table, step) or _move_one(game, table, step):
        pass


def _offer_seat(table: CashTable, step: Step) -> bool:
    wishes = [r for r in table.requests.values() if r.kind == "seat" and r.granted is None]
    for free in table.free_seats() if wishes and table.room() > 0 else ():
        claims = {
            Claim(wish.member, table.seat(named_seat(table, wish.member)).since, wish.at): wish
            for wish in wishes
            if wish.seat in (None, free)
        }
        if claims:
            winner = claims[first_claim(list(claims), step.entropy)]
            table.record(Requested(replace(winner, granted=free)))
            return True
    return False


def _move_one(game: CashGame, table: CashTable, step: Step) -> bool:
    for request in table.requests.values():
        if request.needs_floor or not (request.agreed or request.granted is not None):
            continue
        number = named_seat(table, request.member)
        if table.is_dealt_in(number):
            continue
        if request.kind == "table":
            if _change_table(game, table, number, request, step):
                return True
            continue
        to = named_seat(table, request.partner) if request.partner else request.granted
        assert to is not None
        if not table.is_dealt_in(to):
            debts = [owes_after_move(table, number, to)]
            if request.partner:
                debts.append(owes_after_move(table, to, number))
            seats.end_request(game, table, request)
            table.record(SeatChanged(number, request.member, to))
            for debt in debts:
                table.record(debt)
            return True
    return False


def _change_table(
    game: CashGame, table: CashTable, number: int, request: Request, step: Step
) -> bool:
    assert request.granted is not None
    seat, target = table.seat(number), game.tables[request.granted]
    in_blinds = seat.due_small or number == table.small_blind
    in_blinds = in_blinds and rotation.has_blinds_next(table, game.terms)
    plays_on = request.through_button and in_blinds and seat.is_ready and len(table.ready()) > 2
    if plays_on or seat.arriving or seat.fine_to_each or target.frozen:
        return False
    welcome = target.seat_of(seat.member) is None and barring.may_join(
        game, target, seat.member, step
    )
    if seat.stack < game.terms.min_buy_in or not welcome:
        seats.end_request(game, table, request)
        table.record(Announced("declined", 0, seat.member))
    else:
        carry(game, table, number, target, "moved" if table.breaking else "new", step.now)
    return True


def carry(
    game: CashGame, table: CashTable, number: int, target: CashTable, entry: Debt, now: int
) -> None:
    """Move a player with their stack. Blinds that they owe go with them."""
    seat = seats.vacate(game, table, number, "moved")
    table.record(Carried(seat.member, seat.stack, game.id, target.number))
    debt = debt_at_another_table(seat.debt, entry, game.terms.rules.cash)
    moved = replace(seat, since=now, debt=debt, due_small=False, hands_out=0, back_by_hand=0)
    seats.take_seat(game, target, target.free_seats()[0], moved)


def grant_table_changes(game: CashGame, step: Step) -> None:
    """Those with the floor's approval come before the list, in the order that they asked."""
    wishes = [
        (request.at, number, request.id)
        for number in game.with_movers
        for request in game.tables[number].requests.values()
        if request.kind == "table" and not request.needs_floor and request.granted is None
    ]
    for _, number, request_id in sorted(wishes):
        table = game.tables[number]
        request = table.requests[request_id]
        member = request.member
        target = game.tables.get(request.table or 0) or waiting.table_for(game, member, step)
        if not target or target.room() <= 0 or table.frozen:
            continue
        if barring.may_join(game, target, member, step):
            target.record(Expected(member, coming=True))
            table.record(Requested(replace(request, granted=target.number)))
            game.index(target)
