"""Checking the books against the log. It reads one consistent view, so the room may be running."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, zip_longest

from msgspec import DecodeError, Struct
from sqlalchemy import Connection, func, select

from floorman.cards.secret import commitment
from floorman.games.books import transfer_of
from floorman.games.cash.state import CashTable, Stake
from floorman.games.kinds import AnyPart
from floorman.games.machine import Arrive
from floorman.games.venue.base import VenueHead
from floorman.journal import Event
from floorman.money.transfers import (
    MONEY,
    Book,
    may_go_negative,
    pool_account,
    table_account,
    transit_account,
    withdrawal_account,
)
from floorman.store import codec, day_books, fingerprint, ledger, ledger_chain, log_tally, staff_log
from floorman.store.cashier_schema import cashier_requests
from floorman.store.codec import Codec
from floorman.store.database import Database
from floorman.store.hand_index import TOURNAMENT_CHIPS, HandPlayer, index_rows
from floorman.store.schema import accounts, games, hand_players, letters, transfers
from floorman.store.sql import ENTRIES, RECORDS, SNAPSHOT, last_table
from floorman.table.events import HandFiled, HandSettled, HandStarted
from floorman.table.filed import filed_hand
from floorman.table.state import Table
from floorman.tournament.state import Director

MAX_FAULTS = 200

# What a damaged or forged entry can raise on its way through the decoder and the table.
_DAMAGE = (DecodeError, zlib.error, AssertionError, LookupError, ValueError, TypeError)

Movement = tuple[int, str, str, str, int, str]
"""The entry's number, then the book, source, target, amount and reason."""


class Report(Struct, omit_defaults=True):
    ok: bool
    hands: int
    faults: list[str]
    fingerprint: str = ""


class _Broken(Exception):
    """A table's log cannot be followed any further."""


def audit(
    database: Database,
    *,
    since: str | None = None,
    with_fingerprint: bool = False,
    on_progress: Callable[[float], None] = lambda share: None,
) -> Report:
    """`since` is an earlier fingerprint. A new one is given only for books that pass."""
    with database.read() as connection:
        rewritten = None if since is None else fingerprint.fault(connection, since)
        books = _Audit(connection, on_progress)
        faults = [*filter(None, [rewritten]), *islice(books.faults(), MAX_FAULTS)]
        taken = fingerprint.take(connection) if with_fingerprint and not faults else ""
        return Report(not faults, books.hands, faults, taken)


class _Audit:
    def __init__(self, connection: Connection, on_progress: Callable[[float], None]) -> None:
        self.hands = 0
        self._on_progress = on_progress
        self._ends = log_tally.last_entries(connection)
        self._entries_in_all, self._entries_read = max(1, sum(self._ends.values())), 0
        self._connection = connection
        self._codec = Codec(seal=None)
        self._book: Book = ""
        self._part: AnyPart | None = None
        self._followed: set[tuple[int, int]] = set()
        self._results: Counter[tuple[int, int, int, str]] = Counter()

    def faults(self) -> Iterator[str]:
        yield from self._balances()
        yield from ledger_chain.faults(self._connection)
        yield from staff_log.faults(self._connection)
        known = self._connection.scalars(select(games.c.id).order_by(games.c.id)).all()
        for game in known:
            yield from self._game(game)
        yield from self._logs_without_a_game(set(known))
        yield from log_tally.faults(self._connection, dict.fromkeys(self._followed, 0) | self._ends)
        yield from self._transfers_without_a_table()
        yield from self._hand_index()
        yield from self._withdrawals()
        yield from day_books.faults(self._connection)

    def _balances(self) -> Iterator[str]:
        """Each transfer adds what it takes, so balances that follow from them add up to nothing."""
        due: Counter[tuple[Book, str]] = Counter()
        for side, sign in (transfers.c.source, -1), (transfers.c.target, 1):
            sums = select(transfers.c.book, side, func.sum(transfers.c.amount))
            for book, name, amount in self._connection.execute(sums.group_by("book", side)):
                due[book, name] += sign * amount
        held = {
            (row.book, row.name): row.balance for row in self._connection.execute(select(accounts))
        }
        for book, name in sorted(due.keys() | held.keys()):
            balance, total = held.get((book, name), 0), due[book, name]
            if balance != total:
                yield f"Account {name} in {book} holds {balance}, but its transfers give {total}."
            elif balance < 0 and not may_go_negative(book, name):
                yield f"Account {name} in {book} is overdrawn by {-balance}."

    def _game(self, game: int) -> Iterator[str]:
        number, tables, chips, whole = 0, last_table(self._connection, game), 0, True
        head = None
        while number <= tables:
            self._followed.add((game, number))
            try:
                self._follow(game, number)
            except _Broken as broken:
                yield f"Table {game}-{number}: {broken}"
                whole = False
                if not number:
                    return
            else:
                yield from self._accounts(game, number)
            if isinstance(self._part, Stake | Director | VenueHead):
                head, tables = self._part, max(tables, self._part.tables)
            elif self._part:
                chips += sum(seat.stack for _, seat in self._part.taken())
            number += 1
        if whole and isinstance(head, Director) and head.stage == "running" and chips != head.chips:
            yield f"Tournament {game} issued {head.chips} chips, but {chips} are in play."

    def _accounts(self, game: int, number: int) -> Iterator[str]:
        part, due = self._part, {table_account(game, number): 0}
        if isinstance(part, CashTable):
            due[table_account(game, number)] = part.chips()
        elif not number:
            sent = self._connection.scalars(select(letters.c.body).where(letters.c.game == game))
            due[transit_account(game)] = sum(
                letter.stack if isinstance(letter, Arrive) else letter.flight.held
                for letter in map(codec.decode_letter, sent)
            )
            due[pool_account(game)] = part.held if isinstance(part, Director | VenueHead) else 0
        for account, amount in due.items():
            held = ledger.balance(self._connection, self._book, account)
            if held != amount:
                yield f"Account {account} in {self._book} holds {held}, but the log gives {amount}."

    def _follow(self, game: int, number: int) -> None:
        columns = ("seq", "book", "source", "target", "amount", "reason")
        posted = self._connection.execute(
            select(*(transfers.c[name] for name in columns))
            .where(transfers.c.game == game, transfers.c.table_no == number)
            .order_by(transfers.c.seq, transfers.c.id)
        )
        for due, row in zip_longest(self._replay(game, number), map(tuple, posted)):
            if due != row:
                seq = min(movement[0] for movement in (due, row) if movement)
                raise _Broken(
                    f"at entry {seq} the log calls for {_words(due)}, "
                    f"but the ledger has {_words(row)}."
                )

    def _replay(self, game: int, number: int) -> Iterator[Movement]:
        place = {"g": game, "t": number}
        self._part = None
        snapshot = self._connection.execute(SNAPSHOT, place).first()
        seq, link = 0, codec.first_link(game, number)
        for folded, rows in (True, RECORDS.execution_options(yield_per=200)), (False, ENTRIES):
            for row in self._connection.execute(rows, place):
                try:
                    bodies = codec.unfold(row.body) if folded else [row.body]
                    if seq + len(bodies) != row.seq:
                        raise _Broken(f"the log has a gap after entry {seq}.")
                    for body in bodies:
                        link = codec.next_link(link, body)
                    if link != row.hash:
                        raise _Broken(
                            f"the log was altered between entries {seq + 1} and {row.seq}."
                        )
                    yield from self._run_of_entries(game, number, seq, bodies)
                except _DAMAGE as error:
                    raise _Broken(
                        f"the log cannot be read after entry {seq}: {error!r}."
                    ) from error
                self._entries_read += len(bodies)
                self._on_progress(self._entries_read / self._entries_in_all)
                seq, part = row.seq, self._part
                assert part is not None
                if folded:
                    part.journal.events = []
                if snapshot and snapshot.seq == seq:
                    _check_snapshot(part, snapshot.body)
        if not seq and (number or (game, 1) in self._ends):
            raise _Broken("its log is missing.")
        if snapshot and snapshot.seq > seq:
            raise _Broken(f"the log ends at entry {seq}, but once reached {snapshot.seq}.")

    def _run_of_entries(
        self, game: int, number: int, after: int, bodies: list[bytes]
    ) -> Iterator[Movement]:
        decoded = [self._codec.decode_entry(body) for body in bodies]
        entries = [entry.events for entry in decoded]
        part = self._part = self._part or codec.blank_part(number, entries[0][0])
        if hand := filed_hand([event for events in entries for event in events], decoded[-1].at):
            if hand.seed and commitment(hand.seed) != hand.start.commitment:
                raise _Broken(f"the deck of hand {hand.number} is not the one committed to.")
            hand.start.secret.seed = hand.seed
            book = self._book if isinstance(part, CashTable) else TOURNAMENT_CHIPS
            for row in index_rows(hand, game, number, after + len(bodies), book):
                self._tally(row, -1)
        for seq, events in enumerate(entries, after + 1):
            for event in events:
                if isinstance(part, Table):
                    _check_hand(part, event)
                    self.hands += type(event) is HandSettled
                part.replay(event)
                if isinstance(part, Stake) and part.terms:
                    self._book = part.terms.book
                elif isinstance(part, Director):
                    self._book = part.plan.book
                elif isinstance(part, VenueHead):
                    self._book = part.book
                if moved := transfer_of(self._book, game, part.number, event):
                    yield seq, moved.book, moved.source, moved.target, moved.amount, moved.reason

    def _logs_without_a_game(self, known: set[int]) -> Iterator[str]:
        for game in sorted({game for game, _ in self._ends} - known):
            yield f"Game {game} has a log, but is missing from the list of games."

    def _transfers_without_a_table(self) -> Iterator[str]:
        places = select(transfers.c.game, transfers.c.table_no).where(transfers.c.game.is_not(None))
        for game, number in self._connection.execute(places.distinct()):
            if (game, number) not in self._followed:
                yield f"Table {game}-{number} has transfers, but no log that could be checked."

    def _withdrawals(self) -> Iterator[str]:
        waiting = select(cashier_requests).filter_by(kind="withdrawal", state="waiting")
        off: Counter[str] = Counter()
        for request in self._connection.execute(waiting):
            off[withdrawal_account(request.member)] -= request.amount
        set_aside = select(accounts).where(ledger.of_kind(MONEY, "withdrawal"))
        off.update({row.name: row.balance for row in self._connection.execute(set_aside)})
        for account, amount in sorted(off.items()):
            if amount:
                yield f"Account {account} is {amount:+} from the requests that wait."

    def _hand_index(self) -> Iterator[str]:
        for row in self._connection.execute(select(hand_players).execution_options(yield_per=1000)):
            self._tally(HandPlayer._make(row), 1)
        for (game, number, member, what), off in sorted(self._results.items()):
            if off and what == "rest":
                yield f"Table {game}-{number}: member {member}'s hands are wrongly indexed."
            elif off:
                yield f"Table {game}-{number}: member {member}'s {what} is {off:+} from the log's."

    def _tally(self, row: HandPlayer, sign: int) -> None:
        """Luck is left out: it is an estimate, made later, and no chip depends on it."""
        rest = hash(row._replace(net=0, rake=0, luck=0))
        for what, amount in ("result", row.net), ("rake", row.rake), ("rest", rest):
            self._results[row.game, row.table_no, row.member, what] += sign * amount


def _check_hand(table: Table, event: Event) -> None:
    """Before the event is applied."""
    if type(event) is HandStarted:
        if event.setup.stacks != tuple(table.seat(seat).stack for seat in event.seats):
            raise _Broken(f"hand {event.number} starts with chips that the seats did not have.")
    elif type(event) is HandSettled:
        hand = table.dealt().hand
        left = sum(hand.setup.stacks) - sum(hand.rake)
        if list(event.stacks) != hand.stacks or sum(hand.stacks) != left or min(hand.stacks) < 0:
            raise _Broken(f"the chips of hand {table.hands} do not add up.")
    elif type(event) is HandFiled and event.seed:
        hand = table.dealt().hand
        out = {card for cards in (*hand.holes, *hand.discards, *hand.boards) for card in cards}
        if list(map(list, event.holes)) != hand.holes or out != set(hand.deck[: hand.dealt]):
            raise _Broken(f"the cards of hand {table.hands} are not the deck's.")


def _check_snapshot(part: AnyPart, body: bytes) -> None:
    """One that cannot be read does no harm: the room rebuilds it."""
    stored = codec.decode_snapshot(body)
    if stored and codec.encode_snapshot(stored) != codec.encode_snapshot(part):
        raise _Broken("its snapshot differs from its log.")


def _words(movement: tuple[object, ...] | None) -> str:
    if movement is None:
        return "nothing more"
    _, book, source, target, amount, reason = movement
    return f"{amount} from {source} to {target} in {book} ({reason})"
