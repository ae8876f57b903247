"""The stake's list, its calls, and opening a table when the others are full (CSH-15)."""

from floorman.games.cash import barring, seats
from floorman.games.cash.events import (
    CalledToSeat,
    CallEnded,
    Listed,
    SweepSet,
    TableOpened,
    Unlisted,
)
from floorman.games.cash.state import CashGame, CashTable
from floorman.games.commands import JoinList, LeaveList
from floorman.games.machine import Step
from floorman.refusal import Refusal

MAX_WAITING = 1000


def join_list(game: CashGame, command: JoinList, step: Step) -> None:
    member, waiting = step.actor.member, game.stake.waiting
    if game.stake.closing:
        raise Refusal("stale", "This game is closing.")
    step.room.bars.check(member, game.id, step.now)
    if member in waiting or _calling(game, member):
        raise Refusal("illegal", "You are on the list already.")
    if len(game.tables_of(member)) >= game.terms.max_tables:
        raise Refusal("illegal", "You have a seat at every table of this game.")
    if len(waiting) >= MAX_WAITING:
        raise Refusal("too_large", "The waiting list is full.")
    game.stake.record(Listed(member, len(waiting)))


def leave_list(game: CashGame, command: LeaveList, step: Step) -> None:
    member = step.actor.member
    if table := _calling(game, member):
        table.record(CallEnded(member))
    elif member in game.stake.waiting:
        game.stake.record(Unlisted(member))
    else:
        raise Refusal("illegal", "You are not on the list.")


def _calling(game: CashGame, member: int) -> CashTable | None:
    return next((table for table in game.tables.values() if member in table.calls), None)


def table_for(game: CashGame, member: int, step: Step) -> CashTable | None:
    """The fullest table with room, of those where the member has no seat yet and may sit."""
    tables = [game.tables[number] for number in game.with_room - game.tables_of(member)]
    tables = [table for table in tables if member not in (*table.calls, *table.incoming)]
    tables = [table for table in tables if barring.may_join(game, table, member, step)]
    return min(tables, key=lambda table: (table.room(), table.number), default=None)


def find_or_open_table(game: CashGame, member: int, step: Step) -> CashTable | None:
    if step.room.bars.against(member, game.id, step.now):
        return None
    table = table_for(game, member, step) or open_table(game)
    return table if table and barring.may_join(game, table, member, step) else None


def fill_seats(game: CashGame, step: Step) -> None:
    for member in game.stake.waiting.copy():
        if table := find_or_open_table(game, member, step):
            game.stake.record(Unlisted(member))
            call_to_seat(game, table, member, step.now)
            game.index(table)
        elif not game.with_room:
            return
    if not game.with_room:
        open_table(game)


def call_to_seat(game: CashGame, table: CashTable, member: int, now: int) -> None:
    table.record(CalledToSeat(member, now + game.terms.rules.cash.call_minutes * 60_000))


def open_table(game: CashGame) -> CashTable | None:
    if game.stake.closing or len(game.open_tables) >= game.terms.max_tables:
        return None
    table = game.spare_table()
    table.record(TableOpened(game.terms.seats, paused=bool(game.host)))
    game.index(table)
    return table


def end_late_calls(table: CashTable, now: int) -> None:
    for member, until in list(table.calls.items()):
        if until <= now:
            table.record(CallEnded(member))


def sweep(game: CashGame, step: Step) -> None:
    """Pick up those who have been away too long, and note when the next could be."""
    limit_ms = game.terms.rules.cash.away_minutes * 60_000
    earliest = step.now
    for table in game.tables.values():
        if not table.frozen:
            seats.pick_up_absent(game, table, step.now)
            for _, seat in table.taken():
                if seat.away_since is not None and not seat.leaving:
                    earliest = min(earliest, seat.away_since)
    game.stake.record(SweepSet(earliest + limit_ms))
