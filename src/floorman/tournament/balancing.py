"""Seats and tables, as plain numbers (TRN-5, TRN-14 to TRN-16)."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from floorman.rules.settings import TournamentRules


def tables_needed(players: int, seats: int) -> int:
    return -(-players // seats)


def deal_out(
    members: Sequence[int], needs: Mapping[int, int], tables: int, seats: int, order: Iterator[int]
) -> list[dict[int, int]]:
    """Even tables, each as members by seat. `members` is shuffled and `order` is random numbers."""
    by_need = sorted(members, key=lambda member: needs.get(member, seats))
    seated = []
    for table in range(tables):
        free = sorted(range(seats), key=lambda _: next(order))
        taken = {}
        for member in by_need[table::tables]:
            seat = needs[member] if needs.get(member) in free else free[0]
            free.remove(seat)
            taken[seat] = member
        seated.append(taken)
    return seated


def keep_apart(
    tables: list[dict[int, int]], rivals: Callable[[int], frozenset[int]], fixed: Collection[int]
) -> None:
    """FPL-7: whoever has drawn a rival's table changes places with the first who can."""

    def fits(member: int, table: dict[int, int], instead_of: int) -> bool:
        return rivals(member).isdisjoint(m for m in table.values() if m != instead_of)

    for place, table in enumerate(tables):
        for seat, member in table.items():
            if member in fixed or fits(member, table, member):
                continue
            swaps = (
                (other, there, partner)
                for other in tables[place + 1 :] + tables[:place]
                for there, partner in other.items()
                if partner not in fixed
                and fits(member, other, partner)
                and fits(partner, table, member)
            )
            if swap := next(swaps, None):
                other, there, partner = swap
                table[seat], other[there] = partner, member


def due_big_blind(taken: Collection[int], big_blind: int | None) -> int:
    return min(taken, key=lambda seat: (seat <= (big_blind or 0), seat))


def worst_seat(free: Collection[int], small_blind: int | None, big_blind: int | None) -> int:
    """The seat that the big blind reaches first, given where the blinds were last.

    Next hand, the seats between those two lie between the button and the small blind.
    """
    if small_blind is None or big_blind is None:
        return min(free)

    def distance(seat: int) -> tuple[bool, int]:
        return seat <= big_blind, seat

    def sits_out(seat: int) -> bool:
        return distance(small_blind) < distance(seat) < distance(big_blind)

    return min(free, key=lambda seat: (sits_out(seat), distance(seat)))


def must_stop(players: int, fullest: int, rules: TournamentRules) -> bool:
    """A short table waits for players, but only while another can spare one."""
    if rules.table_stops == "three_short":
        return fullest - players >= 3
    return players < 3 and fullest - players >= 2


def table_for_stack(stack: int, average: float, averages: Mapping[int, float]) -> int:
    """Of equally short tables, a big stack goes to the poorest, and a small one to the richest."""
    choose = min if stack >= average else max
    return choose(sorted(averages), key=averages.__getitem__)
