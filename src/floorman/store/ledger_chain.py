"""The ledger's chain of hashes: one link for each lot of transfers that is posted together."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import Any

from msgspec import msgpack
from sqlalchemy import Column, Connection, Row, Select, insert, select

from floorman.store.schema import ledger_links, transfers

PAGE = 5000
MOST_NAMED = 6

_LAST = select(ledger_links).order_by(ledger_links.c.transfer.desc()).limit(1)
_ADD = insert(ledger_links)


def extend(connection: Connection, lot: Sequence[Sequence[object]], last_id: int) -> None:
    """`lot` has each transfer's columns, but for its id."""
    link = _link(last_link(connection)[1], lot)
    connection.execute(_ADD, {"transfer": last_id, "size": len(lot), "hash": link})


def last_link(connection: Connection) -> tuple[int, bytes]:
    """The last transfer, and the hash of all up to it."""
    row = connection.execute(_LAST).first()
    return (row.transfer, row.hash) if row else (0, b"")


def faults(connection: Connection) -> Iterator[str]:
    posted = _in_pages(connection, select(transfers), transfers.c.id)
    waiting, chain = next(posted, None), b""
    for link in _in_pages(connection, select(ledger_links), ledger_links.c.transfer):
        last, count, stored = link.transfer, link.size, link.hash
        lot = []
        while waiting is not None and waiting.id <= last:
            lot.append(waiting)
            waiting = next(posted, None)
        if stored != _link(chain, [row[1:] for row in lot]):
            yield f"The ledger: {_damage(lot, last, count)}."
        chain = stored if isinstance(stored, bytes) else b""
    while waiting is not None:
        yield f"The ledger: the room did not post {_named([waiting])}."
        waiting = next(posted, None)


def _damage(lot: list[Row[Any]], last: int, count: int) -> str:
    found = {row.id for row in lot}
    if len(lot) > count:
        return f"the room did not post {_named(lot[: len(lot) - count])}"
    if len(lot) < count:
        missing = [str(id) for id in range(last - count + 1, last + 1) if id not in found]
        return f"transfer {', '.join(missing[:MOST_NAMED])} is missing"
    return f"{_named(lot)} has been changed, or those just before are missing"


def _named(lot: list[Row[Any]]) -> str:
    if len(lot) > MOST_NAMED:
        return f"one of the transfers from {lot[0].id} to {lot[-1].id}"
    return " or ".join(f"transfer {t.id} ({t.source} to {t.target} in {t.book})" for t in lot)


def _in_pages(connection: Connection, rows: Select[Any], key: Column[int]) -> Iterator[Row[Any]]:
    """PostgreSQL's driver would hold a whole result in memory. `key` is the first column."""
    page = connection.execute(rows.order_by(key).limit(PAGE)).all()
    while page:
        yield from page
        page = connection.execute(rows.where(key > page[-1][0]).order_by(key).limit(PAGE)).all()


def _link(chain: bytes, lot: Sequence[Sequence[object]]) -> bytes:
    return sha256(chain + msgpack.encode(lot)).digest()
