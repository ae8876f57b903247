"""Keeping barred players off a table, and named players from sharing one (FPL-7)."""

from collections.abc import Iterator

from floorman.games.cash import seats
from floorman.games.cash.events import CallEnded, Listed
from floorman.games.cash.state import CashGame, CashTable
from floorman.games.machine import Enforce, Step
from floorman.games.playing import named_seat
from floorman.table.events import GettingUp


def _company(table: CashTable) -> Iterator[int]:
    yield from (seat.member for _, seat in table.taken())
    yield from table.calls
    yield from table.incoming


def may_join(game: CashGame, table: CashTable, member: int, step: Step) -> bool:
    return not step.room.bars.objection(member, game.id, step.now, table.number, _company(table))


def check_may_join(game: CashGame, table: CashTable, member: int, step: Step) -> None:
    step.room.bars.check(member, game.id, step.now, table.number, _company(table))


def enforce(game: CashGame, command: Enforce, step: Step) -> None:
    """Whoever must go gets up after the hand. Of two who are kept apart, it is the later comer."""
    member, bars = command.member, step.room.bars
    for table in (game.tables[number] for number in sorted(game.open_tables)):
        for called in [each for each in table.calls if not may_join(game, table, each, step)]:
            # Of two who were both called, the second may stay once the first has gone.
            if not may_join(game, table, called, step):
                table.record(CallEnded(called))
                seats.leave_the_list(game, called)
                game.stake.record(Listed(called, 0))
        if table.seat_of(member) is None:
            continue
        own = table.seat(named_seat(table, member))
        if bars.against(member, game.id, step.now, table.number):
            _show_out(table, member)
        for _, seat in table.taken():
            if seat.member in bars.rivals(member) and "removed" not in (own.leaving, seat.leaving):
                _show_out(table, member if own.since >= seat.since else seat.member)
    if bars.against(member, game.id, step.now):
        seats.leave_the_list(game, member)


def _show_out(table: CashTable, member: int) -> None:
    number = named_seat(table, member)
    if table.seat(number).leaving != "removed":
        table.record(GettingUp(number, "removed"))
