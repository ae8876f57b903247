"""The open stakes and tables, as the API shows them. Nothing here looks at a hand."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct

from floorman.games.cash.state import CashGame
from floorman.games.kinds import EitherGame
from floorman.office.api.values import Amount, Book, Id, Page, Paging, amounts_in, book_of
from floorman.office.office import Office
from floorman.office.open_games import every_game, published
from floorman.refusal import Refusal
from floorman.runtime.room import Room
from floorman.views.table import table_id, table_key

TableId = Annotated[str, Meta(pattern="^[0-9]{1,10}-[0-9]{1,6}$")]
Variant = Annotated[str, Meta(description="A game or a mix, such as `holdem` or `omaha`.")]
Limit = Annotated[str, Meta(description="Such as `no_limit` or `pot_limit`.")]

_TABLES_IN_A_GAME = 10**6


class Stake(Struct):
    """An online cash game, whose tables open and close as it fills."""

    id: Id
    name: str
    variant: Variant
    limit: Limit
    book: Book
    small_blind: Amount
    big_blind: Amount
    ante: Amount
    min_buy_in: Amount
    max_buy_in: Amount | None
    private: bool
    waiting: Annotated[int, Meta(description="Players on its list.")]
    tables: list[TableId]


class Seat(Struct):
    """A seat that is taken."""

    seat: Annotated[int, Meta(description="From 1.")]
    member: Annotated[Id, Meta(description="It may be a guest's number.")]
    name: str
    stack: Annotated[Amount, Meta(description="During a hand, as it was at the deal.")]
    sitting_out: bool


class Table(Struct):
    """An open table of a stake or an online tournament."""

    id: TableId
    game: Annotated[Id, Meta(description="The stake or the tournament.")]
    number: int
    seats: int
    players: list[Seat]


class TableSearch(Paging, kw_only=True):
    game: Annotated[Id, Meta(description="Only this stake's or tournament's.")] = 0


def stakes(room: Room, asked: Paging) -> Page[Stake]:
    later = [game for game in room.games.values() if not game.host and game.id > asked.after]
    games, cursor = asked.cut(sorted(later, key=lambda game: game.id), lambda game: game.id)
    return Page([_stake(game) for game in games], cursor)


def page(office: Office, asked: TableSearch) -> Page[Table]:
    games = {game.id: game for game in every_game(office.live.room) if not game.host}
    places = (
        game.id * _TABLES_IN_A_GAME + number
        for game in games.values()
        if asked.game in (0, game.id)
        for number in game.open_tables
    )
    kept, cursor = asked.cut(sorted(place for place in places if place > asked.after), int)
    keys = (divmod(place, _TABLES_IN_A_GAME) for place in kept)
    return Page([_table(office, games[game], number) for game, number in keys], cursor)


def one(office: Office, table: str) -> Table:
    game_id, number = table_key(table)
    game = office.live.room.game(game_id)
    if game is None or game.host or number not in game.open_tables:
        raise Refusal("not_found", "That table is not open.")
    return _table(office, game, number)


def _stake(game: CashGame) -> Stake:
    terms, amount = game.terms, amounts_in(game.terms)
    return Stake(
        game.id,
        terms.name,
        terms.variant,
        terms.limit,
        book_of(terms),
        amount(terms.small_blind),
        amount(terms.big_blind),
        amount(terms.ante),
        amount(terms.min_buy_in),
        amount(terms.max_buy_in) if terms.max_buy_in else None,
        terms.private,
        len(game.stake.waiting),
        [table_id((game.id, number)) for number in sorted(game.open_tables)],
    )


def _table(office: Office, game: EitherGame, number: int) -> Table:
    amount: Callable[[int], Amount] = (
        amounts_in(published(game)) if isinstance(game, CashGame) else int
    )
    seats, person = game.tables[number].seats, office.directory.person
    players = [
        Seat(place, s.member, person(s.member).name, amount(s.stack), s.away_since is not None)
        for place, s in enumerate(seats, 1)
        if s
    ]
    return Table(table_id((game.id, number)), game.id, number, len(seats), players)
