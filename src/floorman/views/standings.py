"""A tournament's field in order, with its prizes and tables. It is the same for every reader."""

from msgspec import Struct

from floorman.games.tournament.state import TournamentGame
from floorman.tournament import places
from floorman.tournament.prizes import bands, tickets_paid
from floorman.tournament.state import Director


class Standing(Struct, gc=False):
    member: int
    rank: int
    """By chips while they play, and then their place. 0 while they have neither."""
    tied: bool
    stack: int
    table: int
    out: bool
    disqualified: bool
    entries: int
    head: int
    prize: int
    bounties: int
    knockouts: int


class TableLine(Struct, gc=False):
    number: int
    players: int
    shortest: int
    deepest: int


class Standings(Struct):
    rows: list[Standing]
    row_of: dict[int, int]
    """Each member's index in `rows`."""
    bands: list[tuple[int, int, int]]
    tickets: int
    """How many of the top prizes include one."""
    tables: list[TableLine]
    """The first to break comes first."""


def standings(director: Director, game: TournamentGame | None) -> Standings:
    """`game` is None once the tournament has closed."""
    in_play = game.open_tables if game and director.stage == "running" else ()
    tables = [game.tables[number] for number in in_play] if game else []
    seats = {s.member: (s.stack, table.number) for table in tables for s in table.seats if s}
    left_at = {member: turn for turn, tie in enumerate(director.unplaced, 1) for member in tie}
    rows = []
    for p in director.players.values():
        stack, table = (0, 0) if p.out else seats.get(p.member, (p.bagged, 0))
        winnings = (p.entries, p.head, p.prize, p.bounties, p.knockouts)
        rows.append(
            Standing(p.member, p.place, p.tied > 0, stack, table, p.out, p.disqualified, *winnings)
        )
    rows.sort(key=lambda r: (r.out, -r.stack, not r.rank, r.rank, -left_at.get(r.member, 0)))
    for index, row in enumerate(rows):
        if row.stack and director.stage != "cancelled":
            level = index > 0 and rows[index - 1].stack == row.stack
            row.rank = rows[index - 1].rank if level else index + 1

    breaks_at = {number: turn for turn, number in enumerate(director.break_order)}
    lines = [
        TableLine(table.number, len(stacks), min(stacks), max(stacks))
        for table in tables
        if (stacks := [seat.stack for seat in table.seats if seat])
    ]
    lines.sort(key=lambda line: (breaks_at.get(line.number, len(breaks_at)), -line.number))
    paid_here = not director.plan.flight and director.stage != "cancelled"
    prizes = places.prize_list(director) if paid_here else []
    return Standings(
        rows,
        {row.member: index for index, row in enumerate(rows)},
        bands(prizes),
        tickets_paid(director.plan, len(rows), sum(prizes)),
        lines,
    )
