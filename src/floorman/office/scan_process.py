"""The process that reads a room's hands for a scan. It writes its outcome to standard output."""

import gc
import logging
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from msgspec import DecodeError, msgpack
from sqlalchemy import Row, func, select

from floorman.hand.events import Called, Folded, Raised, TurnGiven
from floorman.integrity.links import links_between
from floorman.integrity.scan import Scan
from floorman.integrity.summary import Summary, summarise
from floorman.journal import Event
from floorman.logs import start_worker_log
from floorman.office import traces
from floorman.office.scanning import Outcome
from floorman.store.codec import Codec, unfold
from floorman.store.database import Database
from floorman.store.folder import existing_database
from floorman.store.members_schema import members
from floorman.store.schema import records
from floorman.table.events import HandFiled, HandStarted

log = logging.getLogger("floorman.office.scan_process")

RECORDS_AT_ONCE = 500
"""A read that lasted the whole scan would keep the room's write-ahead log from being emptied."""

_CODEC = Codec(seal=None)


def scan_room(database: Database, tell_percent: Callable[[int], None] = lambda _: None) -> Outcome:
    """It has no key, and reads only records, so it cannot see a card of a hand in play."""
    with database.read() as connection:
        scripted = set(connection.scalars(select(members.c.id).filter_by(kind="scripted")))
        traced = traces.traced_members(connection)
        scan: Scan[int, int] = Scan(
            scripted, links_between(traces.shared_marks(connection), traced)
        )
    for record, at, body in _records(database, tell_percent):
        try:
            hand = summary_of(record, at, body)
        except (zlib.error, DecodeError):
            log.warning("Record %d is damaged, and was not scanned: run `floorman audit`", record)
            continue
        if hand:
            scan.add(hand)
    return Outcome(scan.hands, scan.pairs, scan.findings())


def _records(
    database: Database, tell_percent: Callable[[int], None]
) -> Iterator[Row[int, int, bytes]]:
    with database.read() as connection:
        last = connection.scalar(select(func.max(records.c.id))) or 0
    hands = select(records.c.id, records.c.at, records.c.body).where(records.c.hand.is_not(None))
    for first in range(0, last + 1, RECORDS_AT_ONCE):
        some = hands.where(records.c.id.between(first, first + RECORDS_AT_ONCE - 1))
        with database.read() as connection:
            rows = connection.execute(some.order_by(records.c.id)).all()
        yield from rows
        tell_percent(min(100, 100 * (first + RECORDS_AT_ONCE) // (last + 1)))


def summary_of(record: int, at: int, body: bytes) -> Summary[int, int] | None:
    start, asked_at = None, 0
    events: list[Event] = []
    think_ms: list[int | None] = []
    for entry in map(_CODEC.decode_entry, unfold(body)):
        for event in entry.events:
            if type(event) is TurnGiven:
                asked_at = entry.at
            elif type(event) is HandStarted:
                start = event
            elif start is None:
                continue
            elif type(event) is HandFiled:
                return summarise(
                    record, start.members, start.setup, events, event.holes, at, think_ms
                )
            else:
                events.append(event)
                if type(event) is Called or type(event) is Folded or type(event) is Raised:
                    own = entry.by == start.members[event.player]
                    think_ms.append(entry.at - asked_at if own else None)
    return None


def _write_percent(percent: int) -> None:
    """One byte, which the first of an outcome is always above."""
    os.write(sys.stdout.fileno(), bytes([percent]))


if __name__ == "__main__":
    start_worker_log()
    gc.disable()  # A scan makes no cycles, and keeps very many objects.
    with closing(existing_database(Path(sys.argv[1]))) as room:
        if hasattr(os, "nice"):
            os.nice(19)
        sys.stdout.buffer.write(msgpack.encode(scan_room(room, _write_percent)))
