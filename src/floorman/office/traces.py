"""The devices and addresses that members come from, kept only as keyed hashes (FPL-3)."""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from ipaddress import ip_network
from itertools import groupby

from sqlalchemy import Connection, delete, func, insert, select

from floorman.integrity.links import Trace, TraceKind
from floorman.office.office import Office
from floorman.office.rate_limit import network_of
from floorman.office.sessions import DAY_MS
from floorman.store.integrity_schema import traces
from floorman.store.membership_schema import erasures

KEPT_DAYS = 180
SAVED_AT_ONCE = 25
MOST_A_DAY = 100
"""For each member, so that a stream of made-up cookies cannot fill the disk."""


class Traces:
    """Noted in memory and saved in batches, so that nobody waits for the disk to sit down."""

    def __init__(self, office: Office) -> None:
        self._office = office
        self._seal = office.seal.derived("traces")
        self._day = 0
        self._today: dict[int, set[bytes]] = {}
        self._unsaved: list[Trace[int]] = []

    def note(self, member: int, device: str, address: str, now: int) -> None:
        """Either may be empty."""
        if now // DAY_MS != self._day:
            self._day, self._today = now // DAY_MS, {}
        noted = self._today.setdefault(member, set())
        seen: dict[TraceKind, str] = {"device": device, "address": household(address)}
        for kind, text in seen.items():
            if text and len(noted) < MOST_A_DAY and (mark := self._mark(kind, text)) not in noted:
                noted.add(mark)
                self._unsaved.append(Trace(kind, mark, member, self._day))

    async def save(self) -> None:
        while batch := self._unsaved[:SAVED_AT_ONCE]:
            del self._unsaved[:SAVED_AT_ONCE]
            await self._office.write(_record, batch)

    def _mark(self, kind: TraceKind, text: str) -> bytes:
        # Without the key, trying every address would undo a plain hash.
        return sha256(self._seal.close(f"{kind}:{text}".encode())).digest()[:12]


@lru_cache(maxsize=1024)
def household(address: str) -> str:
    """What the devices of one home have in common. Empty for this computer's own, or for none."""
    try:
        first = ip_network(network_of(address)).network_address
    except ValueError:
        return ""
    return "" if first.is_loopback or first.is_unspecified else first.packed[:8].hex()


def _record(connection: Connection, new: list[Trace[int]]) -> None:
    for kind, mark, member, day in new:
        row = {"member": member, "kind": kind, "mark": mark, "day": day}
        known = connection.execute(select(traces).filter_by(**row)).first()
        if not (known or connection.execute(select(erasures).filter_by(member=member)).first()):
            connection.execute(insert(traces).values(row))


def forget_old_traces(connection: Connection, now: int) -> None:
    connection.execute(delete(traces).where(traces.c.day < now // DAY_MS - KEPT_DAYS))


def traced_members(connection: Connection) -> int:
    return connection.scalar(select(func.count(traces.c.member.distinct()))) or 0


def shared_marks(connection: Connection) -> Iterator[list[Trace[int]]]:
    """The traces of each device or address that more than one member has used."""
    shared = (
        select(traces.c.mark)
        .group_by(traces.c.mark)
        .having(func.count(traces.c.member.distinct()) > 1)
    )
    columns = select(traces.c.kind, traces.c.mark, traces.c.member, traces.c.day)
    rows = connection.execute(columns.where(traces.c.mark.in_(shared)).order_by("mark", "member"))
    for _, same in groupby(rows, key=lambda row: row.mark):
        yield [Trace(*row) for row in same]
