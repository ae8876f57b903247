"""The stored log, read straight from the database and replayed entry by entry."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec import Struct
from sqlalchemy import Connection, select

from bench.faults.memory import Deed, Lines, Picture, lines_of
from floorman.games.cash.events import Arrived, BoughtIn, GameClosing
from floorman.games.events import Frozen
from floorman.games.kinds import AnyPart
from floorman.games.machine import TableKey
from floorman.hand.events import Called, CalledOff, Folded, Raised, Shown
from floorman.journal import Event
from floorman.store import codec, log_tally
from floorman.store.database import Database
from floorman.store.schema import entries, receipts, records
from floorman.store.seal import Seal
from floorman.store.sql import ENTRIES, RECORDS
from floorman.table import events as at_table
from floorman.table.state import Clock, Table
from floorman.tournament.events import Entered, Held
from floorman.views.narrator import Narrator, texts
from floorman.views.wire import Person

_ONLY_THE_CLOCK = {at_table.ClockSet, at_table.BankSet, at_table.Connection}


class Moment(Struct):
    """A table after one entry."""

    at: int
    picture: Picture
    lines: Lines
    holes: dict[int, tuple[str, ...]]
    """By member."""
    face_up: frozenset[str]


class _Part:
    def __init__(self, key: TableKey) -> None:
        self.seq, self.link = 0, codec.first_link(*key)
        self.state: AnyPart | None = None
        self.narrator = Narrator(lambda member: Person(member, ""))
        self.face_up: set[str] = set()


class StoredLog:
    def __init__(self, database: Database, seal: Seal) -> None:
        self.deeds: Counter[Deed] = Counter()
        self.receipts: dict[int, str] = {}
        """The id of each command that was stored, by row. The room forgets them, and we do not."""
        self.moments: dict[TableKey, list[Moment]] = defaultdict(list)
        self.acted_at: dict[TableKey, int] = {}
        self.counts: Counter[str] = Counter()
        self.faults: list[str] = []
        self._database, self._codec = database, codec.Codec(seal)
        self._parts: dict[TableKey, _Part] = {}

    def tables_in_play(self) -> list[TableKey]:
        return [
            key
            for key, part in self._parts.items()
            if isinstance(part.state, Table) and len(list(part.state.taken())) > 1
        ]

    def length(self) -> int:
        return sum(part.seq for part in self._parts.values())

    def catch_up(self) -> None:
        with self._database.read() as connection:
            ends = dict.fromkeys(self._parts, 0) | log_tally.last_entries(connection)
            for key, end in ends.items():
                if end != self._parts.setdefault(key, _Part(key)).seq:
                    self._follow(connection, key)
            new = receipts.c.id > max(self.receipts, default=0)
            for row in connection.execute(select(receipts.c.id, receipts.c.command).where(new)):
                self.receipts[row.id] = row.command
        if not self._database.is_postgres:
            # While we hold the file open, a start would be spared SQLite's own recovery.
            self._database.close()

    def _follow(self, connection: Connection, key: TableKey) -> None:
        part, place, link = self._parts[key], {"g": key[0], "t": key[1]}, b""
        for table, rows in (records, RECORDS), (entries, ENTRIES):
            for seq, body, stored_link in connection.execute(
                rows.where(table.c.seq > part.seq), place
            ).all():
                bodies = codec.unfold(body) if table is records else [body]
                for each in bodies[part.seq - seq :]:
                    self._replay(key, part, each)
                link = stored_link
        if link != part.link:
            self.faults.append(f"Entries of {key} that were stored have since gone or changed.")

    def _replay(self, key: TableKey, part: _Part, body: bytes) -> None:
        entry = self._codec.decode_entry(body)
        part.seq, part.link = part.seq + 1, codec.next_link(part.link, body)
        state = part.state = part.state or codec.blank_part(key[1], entry.events[0])
        for deed in _deeds(key, state, entry.events) if entry.by else ():
            self.deeds[entry.by, *deed] += 1
            self.counts[str(deed[0])] += 1
            if deed[0] == "act":
                self.acted_at[key] = entry.at
        if isinstance(state, Table) and _resets(state.clock, entry.events):
            self.counts["clocks reset"] += 1
        for event in entry.events:
            state.replay(event)
            self._count(key, event)
        if isinstance(state, Table):
            self.moments[key].append(_moment(part, state, entry))

    def _count(self, key: TableKey, event: Event) -> None:
        match event:
            case CalledOff(why="void"):
                self.faults.append(f"A hand at {key} was voided.")
            case Frozen(frozen=True):
                self.faults.append(f"A fault froze {key}.")
            case Held("restart", True):
                self.counts["clocks reset"] += 1
            case at_table.SatOut(timed_out=True):
                self.counts["turns run out"] += 1
            case at_table.HandFiled():
                self.counts["hands"] += 1
            case Arrived() if key[1]:
                self.counts["players moved"] += 1


def _deeds(key: TableKey, before: AnyPart, events: list[Event]) -> Iterator[Deed]:
    """An action is known by the first event: a fold that follows from leaving is not one."""
    turn = (
        (before.hands, before.deal.hand.turn) if isinstance(before, Table) and before.deal else ()
    )
    match events[0]:
        case Folded():
            yield "act", *key, *turn, "fold", 0
        case Called(amount=amount):
            yield "act", *key, *turn, "call" if amount else "check", 0
        case Raised(to=to):
            yield "act", *key, *turn, "raise", to
        case at_table.GettingUp(why="left"):
            yield "leave", *key
        case at_table.GettingUp(why="") | at_table.SatIn():
            yield "sit_in", *key
        case at_table.Preferred():
            yield "prefer", *key
    for event in events:
        match event:
            case BoughtIn():
                yield "buy", *key, event.amount
            case Entered():
                yield "register", key[0]
            case GameClosing():
                yield "close", key[0]


def _resets(clock: Clock | None, events: list[Event]) -> bool:
    """The same wait begins again, though nothing has happened."""
    again = [event.kind for event in events if isinstance(event, at_table.ClockSet)]
    if not (clock and again and _ONLY_THE_CLOCK.issuperset(map(type, events))):
        return False
    return again[-1] in ("turn", clock.kind)


def _moment(part: _Part, table: Table, entry: codec.Entry) -> Moment:
    if any(isinstance(event, at_table.HandStarted) for event in entry.events):
        part.face_up = set()
    for event in entry.events:
        if isinstance(event, Shown):
            part.face_up.update(texts(event.cards))
        elif isinstance(event, at_table.ButtonDrawn):
            part.face_up.update(texts(card for _, _, card in event.cards))
    seats = [(seat.member, seat.stack, 0) if seat else None for seat in table.seats]
    summary, holes = None, {}
    if deal := table.deal:
        hand = deal.hand
        for player, (seat, member) in enumerate(zip(deal.seats, deal.members, strict=True)):
            seats[seat] = member, hand.stacks[player], hand.bets[player]
            holes[member] = tuple(texts(hand.holes[player]))
        board = tuple(card for cards in hand.boards for card in texts(cards))
        part.face_up.update(board)
        to_act = None if hand.to_act is None else deal.seats[hand.to_act]
        summary = table.hands, hand.turn, to_act, board
    else:
        table.journal.events = []
    lines = lines_of(part.narrator.tell(entry.events))
    return Moment(entry.at, Picture(tuple(seats), summary), lines, holes, frozenset(part.face_up))
