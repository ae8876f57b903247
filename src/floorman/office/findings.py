"""The findings that scans of this room have left, and the record of those scans."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, delete, insert, select, update

from floorman.integrity.findings import Finding
from floorman.store.integrity_schema import finding_hands, findings, scans
from floorman.store.schema import records

RoomFinding = Finding[int, int]
"""Its players are members, and its hands are ids in `records`."""


class StoredFinding(NamedTuple):
    id: int
    """The same from scan to scan."""
    found_at: int
    seen_at: int
    """When a scan last gave it."""
    stands: bool
    """Whether the latest scan gave it."""
    finding: RoomFinding


class PastScan(NamedTuple):
    started_at: int
    ended_at: int
    hands: int
    pairs: int
    failed: bool


def stored_finding(connection: Connection, id: int) -> StoredFinding | None:
    row = connection.execute(select(findings).filter_by(id=id)).first()
    return _stored(connection, row) if row else None


def places_of(connection: Connection, finding: RoomFinding) -> list[tuple[int, int, int]]:
    """Its hands in order, each as the game, table and seq that `hand_at` takes."""
    place = (records.c.id, records.c.game, records.c.table_no, records.c.seq)
    rows = connection.execute(select(*place).where(records.c.id.in_(finding.hands)))
    places = {row.id: (row.game, row.table_no, row.seq) for row in rows}
    return [places[record] for record in finding.hands if record in places]


def last_scan(connection: Connection) -> PastScan | None:
    columns = (scans.c[name] for name in PastScan._fields)
    row = connection.execute(select(*columns).order_by(scans.c.id.desc()).limit(1)).first()
    return PastScan(*row) if row else None


def record_scan(connection: Connection, scan: PastScan, found: Iterable[RoomFinding]) -> None:
    """With the last of its findings. Those that it did not give no longer stand."""
    keep_findings(connection, found, scan.ended_at)
    connection.execute(insert(scans).values(scan._asdict()))
    if not scan.failed:
        lapsed = update(findings).where(findings.c.stands, findings.c.seen_at != scan.ended_at)
        connection.execute(lapsed.values(stands=False))


def keep_findings(connection: Connection, found: Iterable[RoomFinding], now: int) -> None:
    """A finding of the same kind about the same players is brought up to date."""
    for finding in found:
        _keep(connection, finding, now)


def _keep(connection: Connection, finding: RoomFinding, now: int) -> None:
    first, second = (*finding.players, 0)[:2]
    key = {"kind": finding.kind, "first": first, "second": second}
    latest = {
        name: getattr(finding, name)
        for name in ("score", "shared_hands", "measure", "comparison", "rarity")
    } | {"seen_at": now, "stands": True}
    id = connection.scalar(select(findings.c.id).filter_by(**key))
    if id is None:
        added = insert(findings).values(**key, **latest, found_at=now)
        id = connection.scalar(added.returning(findings.c.id))
    else:
        connection.execute(update(findings).filter_by(id=id).values(latest))
        connection.execute(delete(finding_hands).filter_by(finding=id))
    if finding.hands:
        connection.execute(
            insert(finding_hands),
            [{"finding": id, "place": n, "record": hand} for n, hand in enumerate(finding.hands)],
        )


def _stored(connection: Connection, row: Row[Any]) -> StoredFinding:
    hands = select(finding_hands.c.record).filter_by(finding=row.id).order_by(finding_hands.c.place)
    finding = Finding(
        row.kind,
        (row.first, row.second) if row.second else (row.first,),
        row.score,
        tuple(connection.scalars(hands)),
        row.shared_hands,
        row.measure,
        row.comparison,
        row.rarity,
    )
    return StoredFinding(row.id, row.found_at, row.seen_at, row.stands, finding)
