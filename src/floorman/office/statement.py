"""A member's statement, and the hands behind each of its lines."""

from functools import cache
from typing import Literal

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, case, func, select

from floorman.games.terms import Terms
from floorman.games.venue.cash.session import Session
from floorman.money.amounts import format_amount
from floorman.money.transfers import Reason, member_account
from floorman.office import rakeback
from floorman.refusal import Refusal
from floorman.store.cashier_schema import ticket_entries
from floorman.store.hands import game_terms
from floorman.store.schema import SAME_HAND, hand_players, records, transfers
from floorman.tournament.plan import Plan

PAGE_LENGTH = 50
NO_END = 2**53

Books = Literal["money", "play", "tab"]


class Line(Struct, frozen=True):
    id: int
    at: int
    reason: Reason
    change: int
    balance: int | None
    """After this line. None on the tabs, which are several books."""
    terms: Terms | Plan | Session | None
    """Of the game that caused it, if one did."""
    game: int | None
    ticket: int
    """The value of a ticket gained, or less that of one spent. It is no part of the balance."""

    @property
    def in_tournament(self) -> bool:
        return isinstance(self.terms, Plan)

    @property
    def at_cash_floor(self) -> bool:
        return isinstance(self.terms, Session)


class PlayedHand(Struct, frozen=True):
    id: int
    """Its record's, which orders hands across tables."""
    game: int
    table_no: int
    seq: int
    number: int
    at: int
    net: int
    rake: int


class Sitting(Struct, frozen=True):
    """A member's stay at one table: the records after `after_seq`, up to `last_seq`."""

    member: int
    game: int
    table_no: int
    after_seq: int
    last_seq: int
    bought: int
    cashed: int


class Hands(Struct, frozen=True):
    page: list[PlayedHand]
    count: int
    net: int


def _change_in(account: str) -> ColumnElement[int]:
    """What is spent comes from a hold, whose name ends with that of its account."""
    return case(
        (transfers.c.target.startswith(account), transfers.c.amount),
        (transfers.c.source.contains(account), -transfers.c.amount),
        else_=0,
    )


_CHANGE, _TICKET = _change_in("member:"), _change_in("ticket:")


def statement(
    connection: Connection, member: int, books: Books, before: int, length: int = PAGE_LENGTH
) -> list[Line]:
    """A page, newest first, with one line more if another page follows."""
    book = transfers.c.book.startswith("tab:") if books == "tab" else transfers.c.book == books
    own = (transfers.c.member == member, book, transfers.c.id < before)
    balance = connection.scalar(select(func.sum(_CHANGE)).where(*own)) or 0
    rows = connection.execute(
        select(transfers, _CHANGE.label("change"), _TICKET.label("ticket"))
        .where(*own)
        .order_by(transfers.c.id.desc())
        .limit(length + 1)
    ).all()
    terms_of = cache(lambda game: game_terms(connection, game) if game else None)
    lines = []
    for row in rows:
        after = None if books == "tab" else balance
        terms = terms_of(row.game)
        lines.append(
            Line(row.id, row.at, row.reason, row.change, after, terms, row.game, row.ticket)
        )
        balance -= row.change
    return lines


def memos(connection: Connection, member: int, lines: list[Line]) -> dict[int, str]:
    """By line: the days that rakeback was for, and why a ticket was given or taken."""
    shown = ticket_entries.c.transfer.in_([line.id for line in lines if line.ticket])
    notes = select(ticket_entries.c.transfer, ticket_entries.c.note).where(shown)
    found = {row.transfer: row.note for row in connection.execute(notes)}
    for transfer, (period, rate) in rakeback.payments_to(connection, member).items():
        found[transfer] = f"{format_amount(rate, 2)}% of your rake, {period}"
    return found


def hand_terms(connection: Connection, game: int) -> Terms:
    """For reading a game's hands. A tournament's are in its own chips, which are not money."""
    terms = game_terms(connection, game)
    if isinstance(terms, Terms):
        return terms
    if isinstance(terms, Session):
        raise Refusal("not_found", "Hands that are dealt with real cards are not recorded.")
    first = terms.levels[0]
    return Terms(
        name=terms.name,
        small_blind=first.small_blind,
        big_blind=first.big_blind,
        book=terms.book,
        decimals=0,
    )


def has_tab(connection: Connection, member: int) -> bool:
    on_tab = select(transfers.c.id).where(
        transfers.c.member == member, transfers.c.book.startswith("tab:")
    )
    return connection.scalar(on_tab.limit(1)) is not None


def sitting_of(connection: Connection, transfer: int) -> Sitting:
    """The sitting that a buy-in or cash-out belongs to. A cash-out ends one."""
    line = connection.execute(select(transfers).where(transfers.c.id == transfer)).first()
    if line is None or line.member is None or line.reason not in ("buy_in", "cash_out"):
        raise Refusal("not_found", "There is no such sitting.")
    at_table = connection.execute(
        select(transfers.c.id, transfers.c.seq, transfers.c.target, transfers.c.amount)
        .where(*(transfers.c[name] == line._mapping[name] for name in _SAME_SEAT))
        .order_by(transfers.c.id)
    ).all()
    cash_outs = [row for row in at_table if row.target == member_account(line.member)]
    previous = next((row for row in reversed(cash_outs) if row.id < transfer), None)
    last = next((row for row in cash_outs if row.id >= transfer), None)
    first_id, last_id = previous.id if previous else 0, last.id if last else NO_END
    return Sitting(
        member=line.member,
        game=line.game,
        table_no=line.table_no,
        after_seq=previous.seq if previous else 0,
        last_seq=last.seq if last else NO_END,
        bought=sum(row.amount for row in at_table if first_id < row.id < last_id),
        cashed=last.amount if last else 0,
    )


_SAME_SEAT = ("member", "book", "game", "table_no")


def hands_of_sitting(connection: Connection, sitting: Sitting, before: int) -> Hands:
    return hands_in_game(
        connection,
        sitting.member,
        sitting.game,
        before,
        hand_players.c.table_no == sitting.table_no,
        hand_players.c.seq.between(sitting.after_seq + 1, sitting.last_seq),
    )


def hands_in_game(
    connection: Connection, member: int, game: int, before: int, *only: ColumnElement[bool]
) -> Hands:
    """A page as for a statement, and the totals of every page."""
    own = (hand_players.c.member == member, hand_players.c.game == game, *only)
    count, net = connection.execute(
        select(func.count(), func.sum(hand_players.c.net)).where(*own)
    ).one()
    rows = connection.execute(
        select(hand_players, records.c.id, records.c.hand)
        .where(*own, *SAME_HAND, records.c.id < before)
        .order_by(records.c.id.desc())
        .limit(PAGE_LENGTH + 1)
    )
    page = [
        PlayedHand(row.id, game, row.table_no, row.seq, row.hand, row.at, row.net, row.rake)
        for row in rows
    ]
    return Hands(page, count, net or 0)


def result_of(
    connection: Connection, member: int, game: int, table_no: int, seq: int
) -> int | None:
    """What the member won or lost in a hand; None if they were not dealt in."""
    own = select(hand_players.c.net).filter_by(member=member, game=game, table_no=table_no, seq=seq)
    net: int | None = connection.scalar(own.where(*SAME_HAND))
    return net
