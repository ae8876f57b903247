"""Sitting down, sitting out and getting up."""

from msgspec import structs

from floorman.games.cash.events import (
    CallEnded,
    CashedOut,
    Expected,
    LeftUnserved,
    LeftWith,
    OrbitGiven,
    RequestEnded,
    Unlisted,
)
from floorman.games.cash.state import CashGame, CashTable, Request, Sanctions
from floorman.games.commands import Leave, Prefer, SitIn
from floorman.games.machine import Presence, Step
from floorman.games.playing import own_seat
from floorman.refusal import Refusal
from floorman.seating.buy_ins import check_amount
from floorman.table import play
from floorman.table.events import Connection, GettingUp, Preferred, SatIn, Seated, Unseated
from floorman.table.state import Debt, Leaving, Seat


def newcomer(game: CashGame, member: int, stack: int, now: int, debt: Debt = "new") -> Seat:
    return Seat(member, stack, now, game.terms.rules.clock.time_bank_seconds * 1000, debt)


def take_seat(game: CashGame, table: CashTable, number: int, seat: Seat) -> None:
    if seat.member in table.calls:
        table.record(CallEnded(seat.member))
    if unserved := game.stake.unserved.get(seat.member):
        seat.penalty += unserved.penalty
        seat.fine_to_pot += unserved.fine_to_pot
        seat.fine_to_each += unserved.fine_to_each
        game.stake.record(LeftUnserved(seat.member, None))
    table.record(Seated(number, seat))
    game.index(table)


def leave_the_list(game: CashGame, member: int) -> None:
    if member in game.stake.waiting:
        game.stake.record(Unlisted(member))


def vacate(game: CashGame, table: CashTable, number: int, why: Leaving) -> Seat:
    """Free the seat. The caller says where its chips go."""
    seat = table.seat(number)
    for request in list(table.requests.values()):
        if seat.member in (request.member, request.partner):
            end_request(game, table, request)
    table.record(Unseated(number, seat.member, seat.stack, why))
    game.index(table)
    return seat


def cash_out(game: CashGame, table: CashTable, number: int, why: Leaving, now: int) -> None:
    seat = vacate(game, table, number, why)
    if seat.stack:
        table.record(CashedOut(seat.member, seat.stack))
    if (unserved := Sanctions(seat.penalty, seat.fine_to_pot, seat.fine_to_each)) != Sanctions():
        game.stake.record(LeftUnserved(seat.member, unserved))
    window_ms = game.terms.rules.cash.return_with_stack_minutes * 60_000
    if window_ms and seat.stack > game.terms.min_buy_in and not game.stake.closing:
        # Leaving a second table with less must not excuse the larger stack.
        stack = max(seat.stack, stack_to_bring_back(game, seat.member, now))
        game.stake.record(LeftWith(seat.member, stack, now, now + window_ms))


def stack_to_bring_back(game: CashGame, member: int, now: int) -> int:
    """CSH-14."""
    stack, until = game.stake.left_with.get(member, (0, 0))
    return stack if now < until else 0


def end_request(game: CashGame, table: CashTable, request: Request) -> None:
    if request.kind == "table" and request.granted is not None:
        game.tables[request.granted].record(Expected(request.member, coming=False))
    table.record(RequestEnded(request.id))


def leave(game: CashGame, table: CashTable, command: Leave, step: Step) -> None:
    """Chips in the pot stay there: the player checks or folds in turn, and goes after the hand."""
    number = own_seat(table, step)
    if table.seat(number).leaving:
        raise Refusal("illegal", "You are leaving when this hand ends.")
    table.record(GettingUp(number, "left"))
    if play.seat_to_act(table) == number:
        play.move_on(table, step.now)


def sit_in(game: CashGame, table: CashTable, command: SitIn, step: Step) -> None:
    number = own_seat(table, step)
    seat = table.seat(number)
    if seat.leaving == "left":
        table.record(GettingUp(number, ""))
    elif seat.away_since is None:
        raise Refusal("illegal", "You are not sitting out.")
    elif not seat.stack + seat.arriving:
        raise Refusal("illegal", "Buy chips to play on.")
    if seat.away_since is not None:
        table.record(SatIn(number, seat.member))


def prefer(game: CashGame, table: CashTable, command: Prefer, step: Step) -> None:
    number = own_seat(table, step)
    terms, rules = game.terms, game.terms.rules.cash
    for wanted, allowed, name in (
        (command.straddle, rules.straddle, "Straddling"),
        (command.chop, rules.chop, "Chopping the blinds"),
        (command.entry == "buy_button", rules.buy_button, "Buying the button"),
    ):
        if wanted and not allowed:
            raise Refusal("illegal", f"{name} is not allowed at this table.")
    if target := command.top_up_to:
        check_amount(terms, target, terms.min_buy_in, terms.max_buy_in)
    given = {name: value for name, value in structs.asdict(command).items() if value is not None}
    table.record(Preferred(number, structs.replace(table.seat(number).preferences, **given)))
    play.chop_if_agreed(table, step.now)


def presence(game: CashGame, table: CashTable, command: Presence, step: Step) -> None:
    number = own_seat(table, step)
    seat = table.seat(number)
    if seat.disconnected != command.connected:
        return
    table.record(Connection(number, lost=not command.connected))
    if command.connected and seat.timed_out and play.seat_to_act(table) == number:
        assert table.clock is not None
        if table.clock.length_ms == play.ABSENT_TURN_MS:
            play.restart_clock(table, step.now)


def pick_up_absent(game: CashGame, table: CashTable, now: int) -> None:
    """While others wait: an hour away (CSH-19), or an orbit for one walker too many (CSH-20)."""
    rules = game.terms.rules.cash
    away = sorted(
        (seat.away_since, number)
        for number, seat in table.taken()
        if seat.away_since is not None and not seat.leaving
    )
    for order, (since, number) in enumerate(away):
        seat = table.seat(number)
        orbit_is_over = table.deal is None and 0 < seat.back_by_hand <= table.hands
        if orbit_is_over or now >= since + rules.away_minutes * 60_000:
            table.record(GettingUp(number, "away"))
        elif order >= rules.walkers_allowed and not seat.back_by_hand:
            table.record(OrbitGiven(number, table.hands + max(2, len(table.ready()))))
