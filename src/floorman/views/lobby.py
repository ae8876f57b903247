"""The open games, as one member sees them listed."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from floorman.games.cash.state import CashGame, CashTable
from floorman.rules.settings import Limit
from floorman.views.table import Status, book_kind, status, table_id, table_name


class TableRow(Struct, gc=False):
    id: str
    name: str
    players: int
    seats: int
    free: int
    average_pot: int
    players_per_flop: int
    """In percent of those dealt in. Both figures are over the table's latest hands."""
    status: Status
    requests: int
    """Waiting for the floor."""
    seated: bool
    called_until: int


class GameRow(Struct):
    id: int
    name: str
    description: str
    game: str
    variant: str
    limit: Limit
    book: Literal["money", "play", "tab"]
    symbol: str
    decimals: int
    small_blind: int
    big_blind: int
    min_buy_in: int
    max_buy_in: int | None
    private: bool
    waiting: int
    list_place: int
    tables: list[TableRow]


def lobby(games: Mapping[int, CashGame], member: int) -> list[GameRow]:
    """Private games are among them: the caller knows who may see which."""
    return [_game_row(game, member) for game in games.values()]


def _game_row(game: CashGame, member: int) -> GameRow:
    terms, waiting, own = game.terms, game.stake.waiting, game.tables_of(member)
    return GameRow(
        game.id,
        terms.name,
        terms.description,
        terms.game,
        terms.variant,
        terms.limit,
        book_kind(terms.book),
        terms.symbol,
        terms.decimals,
        terms.small_blind,
        terms.big_blind,
        terms.min_buy_in,
        terms.max_buy_in,
        terms.private,
        len(waiting),
        waiting.index(member) + 1 if member in waiting else 0,
        [_table_row(game, game.tables[n], member, n in own) for n in sorted(game.open_tables)],
    )


def _table_row(game: CashGame, table: CashTable, member: int, seated: bool) -> TableRow:
    average_pot = per_flop = 0
    if table.recent:
        pots, dealt_in, saw_flop = map(sum, zip(*table.recent, strict=True))
        unit = game.terms.unit
        average_pot = round(pots / len(table.recent) / unit) * unit
        per_flop = round(100 * saw_flop / dealt_in)
    return TableRow(
        table_id((game.id, table.number)),
        table_name(game.terms, table.number),
        table.players(),
        len(table.seats),
        max(0, table.room()),
        average_pot,
        per_flop,
        status(table),
        sum(request.needs_floor for request in table.requests.values()),
        seated,
        table.calls.get(member, 0),
    )
