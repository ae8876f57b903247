"""The cash floor as its staff see it, and its lists as the hall does."""

from msgspec import Struct

from floorman.games.terms import Terms
from floorman.games.venue.cash.absences import pick_up_at
from floorman.games.venue.cash.log import RECEIPTS, Books, LogLine, books_of, reversals
from floorman.games.venue.cash.seats import limits_to_sit
from floorman.games.venue.cash.state import CardRoom, Patron, Table
from floorman.games.venue.cash.tables import most_live_seats
from floorman.games.venue.cash.till import bar_to_closing
from floorman.money.amounts import format_amount
from floorman.seating.buy_ins import Limits
from floorman.table.stakes import quoted
from floorman.views.narrator import People
from floorman.views.venue.cash_words import sentence

LATEST_LINES = 8
LATEST_RECEIPTS = 20


class StakeView(Struct, frozen=True):
    id: int
    name: str
    game: str
    blinds: str
    limits: Limits
    most_seats: int
    draw_to_move_below: int
    waiting: list[int]


class TableView(Struct, frozen=True):
    number: int
    table: Table
    free: list[int]
    room: int


class PatronView(Struct, frozen=True):
    name: str
    facts: Patron
    pick_up_at: int | None
    limits: dict[int, Limits]
    """By stake, where theirs differ from everyone's."""


class Said(Struct, frozen=True):
    number: int
    at: int
    by: str
    text: str
    has_receipt: bool
    reversed: bool


class FloorView(Struct, frozen=True):
    closed: bool
    symbol: str
    decimals: int
    stakes: list[StakeView]
    tables: list[TableView]
    patrons: dict[int, PatronView]
    latest: list[Said]
    receipts: list[Said]
    books: Books
    outstanding: int
    bar_to_closing: str


class GameOnShow(Struct, frozen=True):
    title: str
    game: str
    buy_in: str
    tables: list[int]
    seats_open: int
    waiting: list[str]


class CallOnShow(Struct, frozen=True):
    name: str
    game: str
    table: int
    until: int


class ListsView(Struct, frozen=True):
    closed: bool
    games: list[GameOnShow]
    calls: list[CallOnShow]


def said(room: CardRoom, lines: list[LogLine], people: People) -> list[Said]:
    wrong = reversals(room.log)
    return [
        Said(
            line.number,
            line.at,
            people(line.by).name if line.by else "",
            sentence(room, line.deed, people),
            has_receipt=line.deed.kind in RECEIPTS,
            reversed=line.number in wrong,
        )
        for line in lines
    ]


def _blinds(terms: Terms) -> str:
    small, big = quoted(terms.variant, terms.small_blind, terms.big_blind)
    return f"{terms.text(small)}/{format_amount(big, terms.decimals)}"


def _stake(room: CardRoom, number: int) -> StakeView:
    terms = room.stakes[number]
    return StakeView(
        number,
        terms.name,
        terms.game,
        _blinds(terms),
        (terms.min_buy_in, terms.max_buy_in),
        most_live_seats(terms.variant),
        terms.rules.cash.draw_to_move_below,
        list(room.lists[number]),
    )


def _patron(room: CardRoom, patron: Patron, people: People, now: int) -> PatronView:
    special = room.lists if patron.displaced_from else patron.left_with
    return PatronView(
        people(patron.member).name,
        patron,
        pick_up_at(room, patron.sitting) if patron.sitting else None,
        {stake: limits_to_sit(room, patron, stake, now) for stake in special},
    )


def floor_view(room: CardRoom, people: People, now: int) -> FloorView:
    known = set(room.patrons).union(*room.lists.values())
    receipts = [line for line in room.log if line.deed.kind in RECEIPTS]
    books = books_of(room.log)
    return FloorView(
        room.closed,
        room.session.symbol,
        room.session.decimals,
        [_stake(room, number) for number in room.lists],
        [
            TableView(number, table, room.free_seats(number), room.room_at(number))
            for number, table in sorted(room.in_use.items())
        ],
        {member: _patron(room, room.patron(member), people, now) for member in sorted(known)},
        said(room, room.log[-LATEST_LINES:][::-1], people),
        said(room, receipts[-LATEST_RECEIPTS:][::-1], people),
        books,
        books.outstanding,
        bar_to_closing(room),
    )


def _on_show(room: CardRoom, stake: int, people: People) -> GameOnShow:
    terms, tables = room.stakes[stake], room.tables_of(stake)
    most = f" to {terms.text(terms.max_buy_in)}" if terms.max_buy_in else " or more"
    return GameOnShow(
        _blinds(terms),
        terms.game,
        terms.text(terms.min_buy_in) + most,
        tables,
        sum(map(room.room_at, tables)),
        [people(member).name for member in room.lists[stake]],
    )


def lists_view(room: CardRoom, people: People) -> ListsView:
    """Names in the room, and nothing of anybody's money."""
    calls = [
        CallOnShow(people(p.member).name, room.terms_at(call.table).name, call.table, call.until)
        for p in room.patrons.values()
        if (call := p.call)
    ]
    games = [] if room.closed else [_on_show(room, stake, people) for stake in room.lists]
    return ListsView(room.closed, games, sorted(calls, key=lambda call: call.until))
