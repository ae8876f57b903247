"""Rooms with their members signed in and seated or entered, made once and then copied."""

import hashlib
import shutil
import tempfile
from base64 import urlsafe_b64encode
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from decimal import Decimal
from pathlib import Path
from random import Random

from msgspec import Struct, json
from msgspec.structs import replace
from sqlalchemy import func, insert, select

from bench import large_room
from floorman.games.commands import Command, Prefer, Register, Sit
from floorman.games.kinds import kind_name
from floorman.games.machine import Actor
from floorman.games.terms import Terms
from floorman.money.transfers import MONEY, OUTSIDE, Transfer, member_account
from floorman.office import sessions
from floorman.office.names import name_key
from floorman.refusal import Refusal
from floorman.rules.settings import HouseRules, RakeRules
from floorman.runtime.live import now_ms
from floorman.runtime.room import Room
from floorman.store import ledger, members_schema
from floorman.store.batch import RECEIPT_LIFE_MS, Batch, Receipt
from floorman.store.codec import SNAPSHOT_FORMAT
from floorman.store.folder import Folder, existing_database
from floorman.store.schema import records
from floorman.store.sql import SqlStore
from floorman.tournament.plan import Plan
from floorman.tournament.templates import blind_levels
from floorman.views.wire import Person

CACHE = Path(tempfile.gettempdir()) / "floorman-load"
SEATS, TABLES_TO_A_STAKE = 6, 50
MEMBERS_WITH_A_PAST = 100_000
_BUY_IN, _DEPOSIT = 20_000, 10_000_000
_SECONDS_AN_ACTION = 4
_RAKED = HouseRules(rake=RakeRules(Decimal(5), Decimal(3)))


class Guests(Struct):
    places: list[tuple[str, str]]
    """Each player's token and table."""
    bystanders: list[str]
    """The tokens of members who play nowhere."""


def token_of(member: int) -> str:
    return urlsafe_b64encode(hashlib.sha256(b"%d" % member).digest()).decode().rstrip("=")


class Builder:
    def __init__(self, folder: Folder) -> None:
        self._database, self._now = folder.database, now_ms()
        self._store = SqlStore(folder.database, folder.seal)
        self._room = Room(self._store, lambda m: Person(m, ""), now_ms, Random(1).randbytes)
        self._room.recover()

    def enrol(self, count: int) -> list[int]:
        """The newest members, with as many more as it takes. Each has money and a session."""
        members, now = members_schema.members, self._now
        with self._database.write() as connection:
            known = connection.execute(select(func.count()).select_from(members)).scalar_one()
            usual = {"kind": "member", "role": "player", "avatar": "", "joined_at": now}
            if names := [f"Player {number}" for number in range(known, count)]:
                rows = [usual | {"name": name, "name_key": name_key(name)} for name in names]
                connection.execute(insert(members), rows)
            newest = select(members.c.id).order_by(members.c.id.desc()).limit(count)
            ids = list(connection.scalars(newest))
            life = {"opened_at": now, "expires_at": now + sessions.LIFE_MS}
            connection.execute(
                insert(members_schema.sessions),
                [life | {"member": m, "token_hash": sessions.hash_token(token_of(m))} for m in ids],
            )
            paid = [Transfer(MONEY, OUTSIDE, member_account(m), _DEPOSIT, "deposit") for m in ids]
            for first in range(0, count, 500):
                some = paid[first : first + 500]
                ledger.post(connection, [ledger.Posting(each, now) for each in some])
        return ids

    def open(self, terms: Terms | Plan) -> int:
        game = self._store.new_game(kind_name(terms), self._now)
        self._room.open_game(game, terms, 0, 0, _must_succeed)
        return game

    def submit(self, game: int, places: list[tuple[int, int]], command: Command) -> None:
        for member, table in places:
            self._room.submit((game, table), Actor(member), command, "", _must_succeed)
        self.commit()

    def commit(self) -> None:
        while (batch := self._room.take_batch()) is not None:
            self._room.committed(self._store.commit(batch))


def _must_succeed(refusal: Refusal | None) -> None:
    if refusal:
        raise SystemExit(f"The room could not be built: {refusal}")


def _seat(path: Path, players: int, bystanders: int, hands: int) -> Guests:
    if hands:
        large_room.build(path, min(MEMBERS_WITH_A_PAST, max(hands, 2 * players)), hands)
    with closing(Folder(path)) as folder:
        builder = Builder(folder)
        members = builder.enrol(players + bystanders)
        guests = Guests([], [token_of(member) for member in members[players:]])
        for first in range(0, players, SEATS * TABLES_TO_A_STAKE):
            terms = Terms(name=f"Stake {first}", small_blind=100, big_blind=200, rules=_RAKED)
            game = builder.open(replace(terms, book=MONEY, max_tables=TABLES_TO_A_STAKE))
            own = members[first : min(players, first + SEATS * TABLES_TO_A_STAKE)]
            places = [(member, place // SEATS + 1) for place, member in enumerate(own)]
            for start in range(0, len(places), SEATS):
                builder.submit(game, places[start : start + SEATS], Sit(_BUY_IN))
            builder.submit(game, places, Prefer(entry="post", top_up_to=_BUY_IN // 2))
            guests.places += [(token_of(member), f"{game}-{table}") for member, table in places]
    return guests


def _enter(path: Path, entries: int) -> Guests:
    with closing(Folder(path)) as folder:
        builder = Builder(folder)
        members = builder.enrol(entries)
        plan = Plan(name="The Big One", levels=blind_levels(10_000, 10), starting_stack=10_000)
        game = builder.open(replace(plan, book=MONEY, buy_in=1000, max_players=entries))
        builder.submit(game, [(member, 0) for member in members[:-1]], Register())
    return Guests([(token_of(member), f"{game}-0") for member in members], [])


@contextmanager
def _copy_of(name: str, build: Callable[[Path], Guests]) -> Iterator[tuple[Path, Guests]]:
    kept = CACHE / f"{name}-{SNAPSHOT_FORMAT}"
    if not kept.exists():
        print(f"Building {kept}", flush=True)
        CACHE.mkdir(mode=0o700, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            draft = Path(scratch, "room")
            guests = build(draft)
            (draft / "guests.json").write_bytes(json.encode(guests))
            draft.rename(kept)
    # If the schema has moved on, it is brought up to date once, and not in each copy.
    Folder(kept).close()
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        path = shutil.copytree(kept, Path(scratch, "room"))
        yield path, json.decode((path / "guests.json").read_bytes(), type=Guests)


@contextmanager
def seated(players: int, bystanders: int = 0, hands: int = 0) -> Iterator[tuple[Path, Guests]]:
    """At raked tables for money, with `hands` stored before them."""
    name = f"seated-{players}-{bystanders}-{hands}"
    with _copy_of(name, lambda path: _seat(path, players, bystanders, hands)) as (path, guests):
        _add_receipts(path, guests)
        yield path, guests


@contextmanager
def entered(entries: int) -> Iterator[tuple[Path, Guests]]:
    """All but the last, whose entry fills the tournament and so starts it."""
    with _copy_of(f"entered-{entries}", lambda path: _enter(path, entries)) as room:
        yield room


def _add_receipts(path: Path, guests: Guests) -> None:
    """As many as a room holds that has been playing for hours: they cost memory, and a start."""
    games = [int(table.partition("-")[0]) for _, table in guests.places]
    count = len(games) // SEATS * RECEIPT_LIFE_MS // 1000 // _SECONDS_AN_ACTION
    batch, began = Batch(), now_ms() - RECEIPT_LIFE_MS
    for number in range(count):
        place, at = number % len(games), began + number * RECEIPT_LIFE_MS // count
        batch.receipts.append(Receipt(games[place], place + 1, f"{number:020}", at))
    with closing(Folder(path)) as folder:
        SqlStore(folder.database, folder.seal).commit(batch)


def stored(path: Path) -> tuple[int, int]:
    """The hands, and the bytes of every table and index."""
    with closing(existing_database(path)) as database, database.read() as connection:
        hands = connection.execute(select(func.count(records.c.hand))).scalar_one()
        size = (
            "SELECT pg_database_size(current_database())"
            if database.is_postgres
            else "SELECT (page_count - freelist_count) * page_size "
            "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        return hands, connection.exec_driver_sql(size).scalar_one()
