"""How many entries were ever stored, since a chain of hashes cannot show that its end is gone.

It is one row, so a commit pays one update however many tables it touches. Each entry also adds a
mark of its game and one of its table: what those sums lack tells where the entries were lost.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from zlib import crc32

from sqlalchemy import Connection, bindparam, func, select, update

from floorman.store.batch import EntryRow
from floorman.store.schema import entries, log_tally, records

Place = tuple[int, int]

GAMES_SOUGHT_PAST_THE_LAST = 1000

_ADD = update(log_tally).values({c.name: c + bindparam(f"more_{c.name}") for c in log_tally.c})
_GAME, _TABLE = attrgetter("game"), attrgetter("table_no")


def add(connection: Connection, added: Sequence[EntryRow]) -> None:
    games, tables = list(map(_GAME, added)), map(_TABLE, added)
    more = {
        "more_entries": len(added),
        "more_games": sum(map(_mark, games)),
        "more_tables": sum(map(_mark, games, tables)),
    }
    connection.execute(_ADD, more)


def last_entries(connection: Connection) -> dict[Place, int]:
    ends: dict[Place, int] = {}
    for table in records, entries:
        place = (table.c.game, table.c.table_no)
        for game, number, seq in connection.execute(
            select(*place, func.max(table.c.seq)).group_by(*place)
        ):
            ends[game, number] = max(seq, ends.get((game, number), 0))
    return ends


def faults(connection: Connection, ends: dict[Place, int]) -> Iterator[str]:
    """`ends` has each table that should have a log, with the number of its last entry."""
    tally = connection.execute(select(log_tally)).first()
    if tally is None:
        yield "The count of the log's entries is missing."
        return
    lost = tally.entries - sum(ends.values())
    games = tally.games - sum(seq * _mark(game) for (game, _), seq in ends.items())
    tables = tally.tables - sum(seq * _mark(*place) for place, seq in ends.items())
    if not (lost or games or tables):
        return
    for (game, number), seq in ends.items():
        if lost and tables == lost * _mark(game, number):
            wrote = seq + lost
            yield f"Table {game}-{number}: the log ends at entry {seq}, but the room wrote {wrote}."
            return
    last_game = max(ends, default=(0, 0))[0]
    for game in range(last_game + GAMES_SOUGHT_PAST_THE_LAST):
        if lost > 0 and games == lost * _mark(game):
            yield f"Game {game}: {lost} of its entries are missing."
            return
    found = tally.entries - lost
    yield f"The logs of several games end wrongly: they hold {found} of {tally.entries} entries."


@lru_cache(maxsize=8192)
def _mark(game: int, table_no: int = -1) -> int:
    """Of 24 bits, so that the sums never overflow."""
    return crc32(b"%d-%d" % (game, table_no)) >> 8
