"""No table is stuck, and no seat stands empty while someone waits for it."""

from collections.abc import Iterator

from floorman.games.cash.state import CashGame, CashTable
from floorman.table.state import Seat


def wants_cards(seat: Seat) -> bool:
    return seat.stack > 0 and seat.away_since is None and not seat.penalty and not seat.leaving


def table_faults(table: CashTable, in_maintenance: bool) -> Iterator[str]:
    seated = [seat for seat in table.seats if seat]
    if not table.open:
        if seated or table.calls or table.incoming or table.requests:
            yield "is closed with people still at it, or on their way"
        return
    if len({seat.member for seat in seated}) < len(seated):
        yield "seats one member twice"
    if _spare_seats(table) < 0:
        yield "has promised more seats than it has"
    if table.deal:
        return
    is_deal_coming = table.clock is not None and table.clock.kind == "deal"
    if table.breaking:
        yield "is stuck: it is to break, and has no hand to wait for"
    elif (
        not (table.paused or in_maintenance or is_deal_coming) and sum(map(wants_cards, seated)) > 1
    ):
        yield "is stuck: two players are ready, and no deal is coming"
    if any(seat.leaving or seat.arriving for seat in seated):
        yield "is stuck: between hands, a player still waits to leave or to get their chips"


def list_faults(game: CashGame) -> Iterator[str]:
    waiting = game.stake.waiting
    if len(set(waiting)) < len(waiting):
        yield "has a member on its list twice"
    tables = [table for table in game.tables.values() if table.open]
    if len(tables) < game.terms.max_tables:
        yield "has a list, and a table that it could open"
    for table in tables:
        if not table.breaking and _spare_seats(table) > 0:
            there = {seat.member for seat in table.seats if seat} | {*table.calls, *table.incoming}
            if not there.issuperset(waiting):
                yield f"has a list, and a free seat at table {table.number}"


def _spare_seats(table: CashTable) -> int:
    kept = sum(r.kind == "seat" and r.granted is not None for r in table.requests.values())
    return table.seats.count(None) - len(table.calls) - len(table.incoming) - kept


def overdue(game: CashGame, now: int) -> Iterator[str]:
    """The room slept through a deadline."""
    for table in game.tables.values():
        deadlines = [*table.calls.values(), *(t.ends_at for t in (table.clock, table.poll) if t)]
        if min(deadlines, default=now) < now:
            yield f"table {game.id}-{table.number} is stuck: a deadline has passed unnoticed"
