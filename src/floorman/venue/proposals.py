"""The seat changes that are due. The floor accepts or changes each (TRN-14 to TRN-16)."""

from collections.abc import Iterator
from random import Random
from typing import Literal

from msgspec import Struct

from floorman.tournament import balancing, places
from floorman.venue.facts import Move, Place
from floorman.venue.hall import Rivals, no_rivals
from floorman.venue.standing import Standing

MOST_BALANCING = 12


class Proposal(Struct, frozen=True):
    kind: Literal["seat", "redraw", "break", "balance"]
    moves: tuple[Move, ...] = ()
    """For those waiting, and for a break. A redraw is drawn when it is accepted."""
    source: int = 0
    """The table to break, or the one whose next big blind is to move. Only the floor sees who."""
    target: int = 0


def proposals(standing: Standing, lot: bytes, rivals: Rivals) -> list[Proposal]:
    """The most urgent first. The same lot gives the same seats, so that all staff see one draw."""
    director, hall, plan = standing.director, standing.hall, standing.plan
    if director.stage not in ("registering", "running") or director.flights_in < plan.flights:
        return []
    if _is_redraw_due(standing):
        return [Proposal("redraw")]
    seats = hall.draws(hall.waiting, Random(lot), rivals)
    if moves := tuple(Move(member, None, place) for member, place in seats):
        return [Proposal("seat", moves)]
    if plan.shootout and director.stage == "running":
        return []
    found = []
    spare = len(hall.tables) - max(1, balancing.tables_needed(standing.left, plan.seats))
    if spare > 0 and director.stage == "running":
        found.append(table_break(standing, break_order(standing)[0], lot, rivals))
    # While entries come in, the director may well keep a spare table open.
    if not (found and director.entries_closed):
        found += _balancing(standing)
    return found


def _is_redraw_due(standing: Standing) -> bool:
    director, hall = standing.director, standing.hall
    if not hall.places:
        return len(hall.waiting) > 1
    tables = len(hall.tables)
    few = standing.left <= (tables if standing.plan.shootout else hall.seats)
    return tables > 1 and few and director.entries_closed


def break_order(standing: Standing) -> list[int]:
    """As the director set it, and then from the highest number down."""
    tables = standing.hall.tables
    first = [table for table in standing.director.break_order if table in tables]
    return first + sorted(tables.keys() - set(first), reverse=True)


def table_break(standing: Standing, table: int, lot: bytes, rivals: Rivals = no_rivals) -> Proposal:
    """It has fewer moves than the table has players if the others lack the seats."""
    hall, draw = standing.hall, Random(lot + table.to_bytes(4))
    members = hall.members_at(table)
    draw.shuffle(members)
    members.sort(key=lambda member: not rivals(member))
    seats = hall.draws(members, draw, rivals, table, opens=False)
    moves = [Move(member, hall.places[member], place) for member, place in seats]
    return Proposal("break", tuple(sorted(moves, key=lambda m: hall.places[m.member])), table)


def _balancing(standing: Standing) -> Iterator[Proposal]:
    sizes = {table: standing.hall.size(table) for table in break_order(standing)}
    for _ in range(MOST_BALANCING if sizes else 0):
        source, target = (
            max(sizes, key=sizes.__getitem__),
            min(reversed(sizes), key=sizes.__getitem__),
        )
        if sizes[source] - sizes[target] < 2:
            return
        sizes[source] -= 1
        sizes[target] += 1
        yield Proposal("balance", source=source, target=target)


def worst_seat(standing: Standing, table: int, big_blind: int) -> Place:
    """Where a player goes at a table whose big blind is now in that seat (TRN-14)."""
    hall = standing.hall
    taken = [seat for seat, member in enumerate(hall.tables[table]) if member]
    small_blind = max(taken, key=lambda seat: (seat < big_blind, seat), default=None)
    return table, balancing.worst_seat(hall.free_seats(table), small_blind, big_blind)


def stopped_tables(standing: Standing) -> list[int]:
    """Those too short to deal while another table can supply players (TRN-14)."""
    hall, rules = standing.hall, standing.plan.rules.tournament
    if standing.director.stage != "running" or standing.plan.shootout:
        return []
    sizes = {table: hall.size(table) for table in sorted(hall.tables)}
    fullest = max(sizes.values(), default=0)
    return [t for t, size in sizes.items() if size and balancing.must_stop(size, fullest, rules)]


def is_hand_for_hand_due(standing: Standing) -> bool:
    """TRN-18."""
    director, plan = standing.director, standing.plan
    if director.stage != "running" or director.prizes is None or plan.shootout:
        return False
    from_money = director.left - places.places_paid(director)
    near = 0 < from_money <= plan.rules.tournament.hand_for_hand_within
    return near and len(standing.hall.tables) > 1
