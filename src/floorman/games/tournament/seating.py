"""Drawing seats, balancing tables and breaking them (TRN-5, TRN-11, TRN-14 to TRN-16)."""

from collections.abc import Container, Iterator
from itertools import chain

from msgspec.structs import replace

from floorman.games.machine import Step
from floorman.games.tournament.events import CameFrom, HandsLeft, TableLaid
from floorman.games.tournament.state import TournamentGame, TournamentTable
from floorman.seating.rights import drawn
from floorman.table.events import Seated, Unseated
from floorman.table.state import Leaving, Seat
from floorman.tournament import balancing
from floorman.tournament.events import BreakOrderSet, ChipsIssued, SeatsDrawn

Mover = tuple[Seat, int]
"""A player, and the table that they come from."""


def _numbers(step: Step) -> Iterator[int]:
    while True:
        yield int.from_bytes(step.entropy(8))


def issue_stack(
    game: TournamentGame, member: int, stack: int, step: Step, cut_off: Container[int] = ()
) -> Mover:
    """One who is not watching starts as absent until they look, unless an outage cut them off."""
    seat = Seat(member, stack, step.now, game.rules.clock.time_bank_seconds * 1000)
    if not step.room.is_watching(member, game.id):
        seat.disconnected = True
        if member not in cut_off:
            seat.away_since, seat.timed_out = step.now, True
    game.director.record(ChipsIssued(stack))
    return seat, 0


def stand_up(game: TournamentGame, table: TournamentTable, number: int, why: Leaving) -> Mover:
    seat = table.seat(number)
    table.record(Unseated(number, seat.member, seat.stack, why))
    game.index(table)
    return seat, table.number


def _sit(game: TournamentGame, table: TournamentTable, number: int, mover: Mover) -> None:
    seat, came_from = mover
    table.record(Seated(number, replace(seat, debt="free", due_small=False)))
    table.record(CameFrom(seat.member, came_from))
    game.index(table)


def _lay_table(game: TournamentGame) -> TournamentTable:
    table = game.spare_table()
    table.record(TableLaid(game.plan.seats))
    if game.director.last_hands:
        table.record(HandsLeft(0))
    game.index(table)
    return table


def clear_table(game: TournamentGame, table: TournamentTable, why: Leaving) -> list[Mover]:
    movers = [stand_up(game, table, number, why) for number, _ in table.taken()]
    table.record(TableLaid(0))
    game.index(table)
    return movers


def draw_seats(game: TournamentGame, newcomers: list[Mover], step: Step) -> None:
    """Everyone draws afresh: at the start, for a new day or round, and for the final table."""
    director, seats = game.director, game.plan.seats
    movers = {mover[0].member: mover for mover in newcomers}
    for number in sorted(game.open_tables):
        movers |= {m[0].member: m for m in clear_table(game, game.tables[number], "moved")}
    needs = {m: seat for m in movers if (seat := director.players[m].seat) is not None}
    numbers = _numbers(step)
    tables = balancing.tables_needed(len(movers), seats)
    dealt = balancing.deal_out(drawn(movers, step.entropy), needs, tables, seats, numbers)
    balancing.keep_apart(dealt, step.room.bars.rivals, needs)
    for taken in dealt:
        table = _lay_table(game)
        for number, member in taken.items():
            _sit(game, table, number, movers[member])
    director.record(SeatsDrawn(next(numbers) % seats))
    if director.entries_closed:
        publish_break_order(game, ())


def seat_at_random(
    game: TournamentGame, mover: Mover, breaking: frozenset[int], step: Step
) -> None:
    """At one of the shortest tables, if possible not one that is breaking, or else at a new one."""
    with_room, numbers = game.by_size[: game.plan.seats], _numbers(step)
    shunned = breaking | _rivals_tables(game, mover[0].member, step)
    shortest_first = chain(
        (tables - shunned for tables in with_room),
        (tables - breaking for tables in with_room),
        with_room,
    )
    if choice := sorted(next(filter(None, shortest_first), ())):
        table = game.tables[choice[next(numbers) % len(choice)]]
    else:
        table = _lay_table(game)
    free, needed = table.free_seats(), game.director.players[mover[0].member].seat
    seat = needed if needed is not None and needed in free else free[next(numbers) % len(free)]
    _sit(game, table, seat, mover)


def _rivals_tables(game: TournamentGame, member: int, step: Step) -> set[int]:
    return {table for rival in step.room.bars.rivals(member) for table in game.tables_of(rival)}


def publish_break_order(game: TournamentGame, first: tuple[int, ...]) -> None:
    rest = sorted(game.open_tables.difference(first), reverse=True)
    game.director.record(BreakOrderSet((*first, *rest)))


def is_redraw_due(game: TournamentGame) -> bool:
    """No table deals until the others have finished."""
    tables, seated = len(game.open_tables), game.totals["seated"]
    return tables > 1 and seated <= (tables if game.plan.shootout else game.plan.seats)


def balance(game: TournamentGame, step: Step) -> None:
    """Players leave a table only between its hands, so do what can be done now."""
    if is_redraw_due(game):
        if not game.busy:
            draw_seats(game, [], step)
        return
    breaking = game.tables_to_break()
    for number in sorted(breaking - game.busy):
        for mover in drawn(clear_table(game, game.tables[number], "moved"), step.entropy):
            seat_at_random(game, mover, breaking, step)
    # The players of a table that has yet to break will fill the short ones.
    if not (game.plan.shootout or game.tables_to_break()):
        _even_out(game, step)


def _even_out(game: TournamentGame, step: Step) -> None:
    while (sizes := game.sizes()) and sizes[-1] - sizes[0] > 1:
        if not (sources := game.idle_by_size[sizes[-1]]):
            return
        source = game.tables[min(sources)]
        shortest = game.by_size[sizes[0]]
        open_to = {
            seat: shortest - _rivals_tables(game, source.seat(seat).member, step)
            for seat in source.ready()
        }
        free_to_go = [seat for seat, tables in open_to.items() if tables]
        due = balancing.due_big_blind(free_to_go or source.ready(), source.big_blind)
        target = game.tables[_table_for(game, source.seat(due).stack, open_to[due] or shortest)]
        free, needed = target.free_seats(), game.director.players[source.seat(due).member].seat
        choice = [seat for seat in free if seat == needed] or free
        seat = balancing.worst_seat(choice, target.small_blind, target.big_blind)
        _sit(game, target, seat, stand_up(game, source, due, "moved"))


def _table_for(game: TournamentGame, stack: int, shortest: set[int]) -> int:
    if len(game.open_tables) > game.rules.tournament.weigh_stacks_from_tables:
        return min(shortest)
    tables = [game.tables[number] for number in shortest]
    averages = {table.number: table.chips() / max(1, table.players()) for table in tables}
    return balancing.table_for_stack(stack, game.director.chips / game.totals["seated"], averages)
