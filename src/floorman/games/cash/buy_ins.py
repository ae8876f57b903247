"""Bringing chips to a table: the limits, the host's approval, and chips bought during a hand."""

from floorman.games.cash import barring, seats
from floorman.games.cash.events import BoughtIn, CashedOut, LeftWith, Requested
from floorman.games.cash.state import CashGame, CashTable, Request, RequestKind
from floorman.games.commands import Sit, TopUp
from floorman.games.machine import Step
from floorman.games.playing import own_seat
from floorman.money import MAX_AMOUNT
from floorman.money.transfers import is_tab
from floorman.refusal import Refusal
from floorman.seating.buy_ins import Limits, check_amount, first_limits, later_limits
from floorman.table.events import SatIn, StackSet
from floorman.table.state import Seat

MAX_REQUESTS = 40


def first_buy_in(game: CashGame, member: int, now: int) -> Limits:
    return first_limits(game.terms, seats.stack_to_bring_back(game, member, now))


def later_buy_in(game: CashGame, seat: Seat) -> Limits | None:
    if seat.leaving:
        return None
    return later_limits(game.terms, seat.stack + seat.arriving, seat.bought_short)


def has_room_for(table: CashTable, member: int) -> bool:
    return table.room() > 0 or (member in table.calls and not table.breaking)


def sit(game: CashGame, table: CashTable, command: Sit, step: Step) -> None:
    member = step.actor.member
    if command.seat is not None and command.seat not in table.free_seats():
        exists = command.seat < len(table.seats)
        raise Refusal("stale", "That seat is taken." if exists else "There is no such seat.")
    check_sitting(game, table, member, command.amount, step)
    if _needs_approval(game, step):
        _ask_host(game, table, "sit", command.amount, command.seat, step)
    else:
        sit_down(game, table, member, command.seat, command.amount, step.now)


def check_sitting(game: CashGame, table: CashTable, member: int, amount: int, step: Step) -> None:
    barring.check_may_join(game, table, member, step)
    if table.seat_of(member) is not None:
        raise Refusal("illegal", "One player takes one seat at a table.")
    if not has_room_for(table, member):
        kept = table.players() < len(table.seats) and not table.breaking
        raise Refusal(
            "stale", "The free seats are kept for others." if kept else "No seat is free."
        )
    check_amount(game.terms, amount, *first_buy_in(game, member, step.now))


def sit_down(
    game: CashGame, table: CashTable, member: int, wanted: int | None, amount: int, now: int
) -> None:
    free = table.free_seats()
    number = wanted if wanted is not None and wanted in free else free[0]
    _drop_requests(game, table, member, "sit")
    seats.leave_the_list(game, member)
    seats.take_seat(game, table, number, seats.newcomer(game, member, amount, now))
    table.record(BoughtIn(number, member, amount, first=True))
    if member in game.stake.left_with:
        game.stake.record(LeftWith(member, 0, now, now))


def top_up(game: CashGame, table: CashTable, command: TopUp, step: Step) -> None:
    number = own_seat(table, step)
    if command.buy_ins != table.seat(number).buy_ins:
        raise Refusal("stale", "You have just bought chips. Check your stack before buying more.")
    check_top_up(game, table.seat(number), command.amount)
    if _needs_approval(game, step):
        _ask_host(game, table, "top_up", command.amount, None, step)
    else:
        buy_chips(game, table, number, command.amount)


def check_top_up(game: CashGame, seat: Seat, amount: int) -> None:
    limits = later_buy_in(game, seat)
    if limits is None:
        cause = "the player is leaving" if seat.leaving else "the stack is at the table's maximum"
        raise Refusal("illegal", f"No chips can be added: {cause}.")
    least, most = limits
    # Where the rules set no maximum, a stack must still be an amount that can be bet.
    check_amount(game.terms, amount, least, most or max(0, MAX_AMOUNT - seat.stack - seat.arriving))


def buy_chips(game: CashGame, table: CashTable, number: int, amount: int) -> None:
    seat = table.seat(number)
    busted = not seat.stack + seat.arriving
    _drop_requests(game, table, seat.member, "top_up")
    table.record(BoughtIn(number, seat.member, amount, busted and amount < game.terms.min_buy_in))
    table.record(StackSet(number, seat.stack, seat.arriving + amount))
    if busted and seat.away_since is not None:
        table.record(SatIn(number, seat.member))


def deliver_chips(game: CashGame, table: CashTable, number: int) -> None:
    """Bought chips join the stack (CSH-3). What a win has left no room for goes back."""
    seat, most = table.seat(number), game.terms.max_buy_in
    added = seat.arriving if most is None else max(0, min(seat.arriving, most - seat.stack))
    if spare := seat.arriving - added:
        table.record(CashedOut(seat.member, spare))
    table.record(StackSet(number, seat.stack + added, 0))


def ask_for_top_ups(game: CashGame, table: CashTable, step: Step) -> None:
    for _, seat in table.taken():
        short_by = seat.preferences.top_up_to - seat.stack - seat.arriving
        if short_by > 0 and seat.away_since is None and (limits := later_buy_in(game, seat)):
            least, most = limits
            amount = min(max(short_by, least), most or short_by + least)
            step.asks.append((table.number, seat.member, TopUp(amount, seat.buy_ins)))


def _needs_approval(game: CashGame, step: Step) -> bool:
    watched = game.terms.approve_buy_ins or step.actor.member in game.stake.removed
    return watched and is_tab(game.terms.book) and step.actor.member != game.host


def _ask_host(
    game: CashGame, table: CashTable, kind: RequestKind, amount: int, seat: int | None, step: Step
) -> None:
    if len(table.requests) >= MAX_REQUESTS:
        raise Refusal("too_fast", "Too many requests are waiting for the host.")
    member = step.actor.member
    _drop_requests(game, table, member, kind)
    table.record(Requested(Request(table.last_id + 1, kind, member, step.now, True, amount, seat)))


def _drop_requests(game: CashGame, table: CashTable, member: int, kind: RequestKind) -> None:
    for request in list(table.requests.values()):
        if (request.member, request.kind) == (member, kind):
            seats.end_request(game, table, request)
