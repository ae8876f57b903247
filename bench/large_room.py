"""A room with a year of play behind it, made quickly.

A few hands are really played. The rest are rows written straight into the database, with the shape
and the sums of real ones but no log behind them, so this room does not pass the audit.
"""

import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, func, insert, literal, select, update

from bench.members import people
from bench.room import SEATS, SeatedRoom, enrol
from floorman.money import transfers as money
from floorman.money.transfers import FEES, MONEY, OUTSIDE, OVERLAY, RAKE
from floorman.office import cashier_requests, rakeback, tills
from floorman.office.members import add_member
from floorman.office.names import name_key
from floorman.office.periods import Period
from floorman.office.register.words import search_words
from floorman.office.sessions import DAY_MS
from floorman.runtime.live import now_ms
from floorman.simulator.premises import InFolder
from floorman.store import day_books, schema, staff_log
from floorman.store.cashier_schema import day_shares
from floorman.store.database import Database
from floorman.store.members_schema import cashier_entries, members
from floorman.store.register_schema import member_details, member_words
from floorman.store.schema import accounts, games, hand_players, records, transfers

DAYS, HANDS_A_SITTING, TABLES, HANDS_TO_A_TOURNAMENT = 365, 30, 100, 200
_SHARE, _BUY_IN, _DEPOSIT, _PRICE = 5, 1000, 100_000, 1100
_NOBODYS = dict.fromkeys(("member", "game", "table_no", "seq"))
_EPOCH_DAY = 719_163

Row = dict[str, Any]


def _write(connection: Connection, table: Table, rows: Iterable[Row]) -> None:
    """Straight to the driver, which is several times as quick."""
    rest = iter(rows)
    while batch := list(islice(rest, 20_000)):
        names, values = ", ".join(batch[0]), ", ".join(f":{name}" for name in batch[0])
        connection.exec_driver_sql(f"INSERT INTO {table.name} ({names}) VALUES ({values})", batch)


class _Year:
    def __init__(self, connection: Connection, owner: int, hands: int) -> None:
        self._connection, self._owner, self._hands = connection, owner, hands
        self._random, self._began = Random(1), now_ms() - DAYS * DAY_MS
        self._changes: Counter[str] = Counter()
        self.members: range = range(0)

    def enrol(self, count: int) -> None:
        connection = self._connection
        first = connection.execute(select(func.max(members.c.id))).scalar_one() + 1
        self.members = range(first, first + count)
        usual = {"kind": "member", "role": "player", "avatar": "", "joined_at": self._began}
        rows, details, words = [], [], []
        for member, person in zip(self.members, list(people(count, self._random))[1:], strict=True):
            given = dict(zip(("full_name", "born", "city", "email", "phone"), person, strict=False))
            full, name = str(person[0]), f"{person[0]} {member}"
            rows.append(usual | {"id": member, "name": name, "name_key": name_key(name)})
            given["born"] = str(given["born"])
            details.append(given | {"member": member, "birthplace": "", "opening_balance_due": 0})
            words.append({"member": member, "words": search_words(name, full, str(person[4]))})
        _write(connection, members, rows)
        _write(connection, member_details, details)
        _write(connection, member_words, words)
        _write(connection, transfers, self._deposits())
        deposits = select(transfers.c.id, transfers.c.id, literal(self._owner), literal("Opening"))
        deposits = deposits.where(transfers.c.member >= first)
        names = ["transfer", "slip", "cashier", "note"]
        connection.execute(insert(cashier_entries).from_select(names, deposits))

    def _moved(self, at: int, source: str, target: str, amount: int, reason: str, **of: int) -> Row:
        self._changes[source] -= amount
        self._changes[target] += amount
        row = {"at": at, "book": MONEY, "source": source, "target": target, "amount": amount}
        return {**row, "reason": reason, **_NOBODYS, **of}

    def _deposits(self) -> Iterator[Row]:
        for member in self.members:
            account = money.member_account(member)
            yield self._moved(self._began, OUTSIDE, account, _DEPOSIT, "deposit", member=member)

    def play(self) -> None:
        """Six members, drawn from all, sit for a run of raked hands at one of the real tables."""
        connection, random = self._connection, self._random
        real = connection.execute(select(records).where(records.c.hand.is_not(None))).all()
        places = sorted({(row.game, row.table_no) for row in real})
        count = self._hands // HANDS_A_SITTING
        sittings = [
            (self._began + n * DAYS * DAY_MS // count, *random.choice(places), -(n + 1) * 100)
            for n in range(count)
        ]
        seated = [random.sample(self.members, SEATS) for _ in sittings]
        _write(connection, transfers, self._cash_games(sittings, seated))
        played = connection.execute(select(hand_players).limit(1)).one()._asdict()
        played |= {"book": MONEY, "net": -_SHARE, "rake": _SHARE, "luck": 0}
        hand = {"hand": real[0].hand, "body": b"", "hash": b""}
        firsts = [dict(zip(("at", "game", "table_no", "seq"), s, strict=True)) for s in sittings]
        _write(connection, records, (hand | first for first in firsts))
        _write(
            connection,
            hand_players,
            (
                played | first | {"member": member}
                for first, players in zip(firsts, seated, strict=True)
                for member in players
            ),
        )
        hands = func.count() * HANDS_A_SITTING
        day = hand_players.c.at // DAY_MS + _EPOCH_DAY
        shares = select(hand_players.c.member, day, hands, hands * _SHARE)
        shares = shares.where(hand_players.c.seq < 0).group_by(hand_players.c.member, day)
        connection.execute(insert(day_shares).from_select(day_shares.c.keys(), shares))
        for table in records, hand_players:
            self._repeat_first_hands(table)

    def _repeat_first_hands(self, table: Table) -> None:
        """Made hands have numbers below nothing, so that they come before each table's log."""
        steps = ", ".join(f"({step})" for step in range(1, HANDS_A_SITTING))
        names = [column.name for column in table.c if column.name != "id"]
        later = [f"{name} + step" if name in ("at", "seq") else name for name in names]
        self._connection.exec_driver_sql(
            f"WITH steps (step) AS (VALUES {steps}) INSERT INTO {table.name} ({', '.join(names)}) "
            f"SELECT {', '.join(later)} FROM {table.name} CROSS JOIN steps WHERE seq < 0"
        )

    def _cash_games(
        self, sittings: list[tuple[int, int, int, int]], seated: list[list[int]]
    ) -> Iterator[Row]:
        for (at, game, table_no, seq), players in zip(sittings, seated, strict=True):
            table, place = money.table_account(game, table_no), {"game": game, "table_no": table_no}
            for member in players:
                account, own = money.member_account(member), place | {"member": member}
                hold = money.hold_account(game, account)
                yield self._moved(at, account, hold, _BUY_IN, "hold")
                yield self._moved(at, hold, table, _BUY_IN, "buy_in", seq=seq, **own)
            for hand in range(HANDS_A_SITTING):
                yield self._moved(at, table, RAKE, SEATS * _SHARE, "rake", seq=seq + hand, **place)
            for member in players:
                left, own = _BUY_IN - HANDS_A_SITTING * _SHARE, place | {"member": member}
                account = money.member_account(member)
                yield self._moved(at, table, account, left, "cash_out", seq=seq + 99, **own)

    def hold_tournaments(self) -> None:
        """Each has one paid entry and an overlay, and gives a ticket."""
        connection, count = self._connection, self._hands // HANDS_TO_A_TOURNAMENT
        first = connection.execute(select(func.max(games.c.id))).scalar_one() + 1
        ended = {first + n: self._began + n * DAYS * DAY_MS // count for n in range(count)}
        usual = {"book": MONEY, "stage": "finished", "private": False, "series": 0, "entries": 1}
        usual |= {"buy_in": _PRICE, "pool": 2 * _PRICE, "name": "The Nightly"}
        opened = [{"id": g, "opened_at": at, "closed_at": at} for g, at in ended.items()]
        _write(connection, games, (game | {"kind": "tournament"} for game in opened))
        results = (usual | {"game": game, "ended_at": at} for game, at in ended.items())
        _write(connection, schema.tournaments, results)
        moved = []
        for game, at in ended.items():
            member, pool = self._random.choice(self.members), money.pool_account(game)
            ticket = money.ticket_account(member, 2 * _PRICE)
            head = {"game": game, "table_no": 0, "seq": 1}
            moved += [
                self._moved(at, OUTSIDE, pool, _PRICE, "entry", **head),
                self._moved(at, OVERLAY, pool, _PRICE + 100, "overlay", **head),
                self._moved(at, pool, FEES, 100, "fee", **head),
                self._moved(at, pool, ticket, 2 * _PRICE, "prize", member=member, **head),
            ]
        _write(connection, transfers, moved)

    def open_accounts(self) -> None:
        held = select(accounts.c.name, accounts.c.balance).filter_by(book=MONEY)
        for name, balance in self._connection.execute(held).all():
            after = balance + self._changes.pop(name, 0)
            self._connection.execute(
                update(accounts).filter_by(book=MONEY, name=name).values(balance=after)
            )
        rows = ({"book": MONEY, "name": n, "balance": b} for n, b in sorted(self._changes.items()))
        _write(self._connection, accounts, rows)

    def work_the_desk(self) -> None:
        connection, now = self._connection, now_ms()
        tills.open_shift(connection, self._owner, 0, now)
        for number, member in enumerate(self.members[:400]):
            asked = cashier_requests.ask(connection, "a", member, "withdrawal", 100, "", now)
            if number % 4:
                cashier_requests.approve(connection, asked, self._owner, "", now, in_cash=True)
            rakeback.set_rate(connection, member, 25_00)
        rakeback.set_rate(connection, rakeback.EVERYONE, 10_00)
        for number in range(len(self.members) // 10):
            deed = (now, self._owner, "owner", "cashier", "record", f"/office/cashier/{number}", "")
            staff_log.append(connection, staff_log.Deed(*deed))


def _in_batches(database: Database, job: Callable[[Connection], bool]) -> float:
    """The CPU seconds of the median batch."""
    seconds, done = [], False
    while not done:
        began = time.process_time()
        with database.write() as connection:
            done = job(connection)
        seconds.append(time.process_time() - began)
    return statistics.median(seconds)


class LargeRoom(NamedTuple):
    owner: int
    batch_seconds: dict[str, float]


def build(path: Path, count: int, hands: int) -> LargeRoom:
    with closing(InFolder(path)) as premises:
        database = premises.store.database
        with database.write() as connection:
            owner = add_member(connection, "member", "Owner", now_ms(), role="owner")
        SeatedRoom(premises, enrol(premises, min(TABLES, count // 100))).play_and_pause(2)
        with database.write() as connection:
            connection.exec_driver_sql("PRAGMA cache_size = -1000000")
            year = _Year(connection, owner, hands)
            year.enrol(count)
            year.play()
            year.hold_tournaments()
            year.open_accounts()
            year.work_the_desk()
        adding = _in_batches(database, lambda each: day_books.catch_up(each, "UTC", now_ms()))
        with database.write() as connection:
            long_ago = now_ms() // DAY_MS + _EPOCH_DAY - DAYS
            month = Period.between(long_ago, long_ago + 30)
            due = rakeback.preview(connection, month, 1, 0).amount
            rakeback.grant(connection, month, due, owner, "UTC", now_ms())
        paying = _in_batches(database, lambda each: rakeback.pay_some(each, now_ms()))
        _in_batches(database, lambda each: day_books.catch_up(each, "UTC", now_ms()))
    return LargeRoom(owner, {"Adding up the ledger": adding, "Paying rakeback": paying})
