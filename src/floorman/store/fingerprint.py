"""A line to keep away from the room, which shows later that its past has not been rewritten.

It rests on the stored chains, so it means something only together with an audit that passes.
"""

import re
from hashlib import sha256

from msgspec import msgpack
from sqlalchemy import Connection, func, select

from floorman.refusal import Refusal
from floorman.store import ledger_chain, staff_log
from floorman.store.schema import ledger_links, records
from floorman.store.staff_schema import staff_log as staff_lines

RECORDS_AT_ONCE = 10_000

_FORM = re.compile(r"([0-9]{1,15}-){3}[0-9a-f]{24}")


def take(connection: Connection) -> str:
    """The last transfer, record and line of the staff log, then a hash of all up to them."""
    record = connection.scalar(select(func.max(records.c.id))) or 0
    transfer, line = ledger_chain.last_link(connection)[0], staff_log.last_link(connection)[0]
    return _up_to(connection, transfer, record, line)


def cleaned(typed: str) -> str:
    noted = typed.strip().lower()
    if not _FORM.fullmatch(noted):
        raise Refusal("malformed", "That is not a fingerprint. Give all four of its parts.")
    return noted


def fault(connection: Connection, noted: str) -> str | None:
    noted = cleaned(noted)
    transfer, record, line = map(int, noted.split("-")[:3])
    if _up_to(connection, transfer, record, line) == noted:
        return None
    return (
        f"The books up to transfer {transfer}, record {record} and line {line} of the staff log "
        "are not those of the fingerprint."
    )


def _up_to(connection: Connection, transfer: int, record: int, line: int) -> str:
    ends = [
        connection.scalar(select(ledger_links.c.hash).where(ledger_links.c.transfer == transfer)),
        connection.scalar(select(staff_lines.c.hash).where(staff_lines.c.id == line)),
    ]
    digest = sha256(msgpack.encode([transfer, record, line, *ends]))
    columns = select(*records.c["id", "game", "table_no", "seq", "hand", "at", "hash"])
    pages = columns.where(records.c.id <= record).order_by(records.c.id).limit(RECORDS_AT_ONCE)
    after = 0
    while page := connection.execute(pages.where(records.c.id > after)).all():
        digest.update(b"".join(msgpack.encode(tuple(row)) for row in page))
        after = page[-1].id
    return f"{transfer}-{record}-{line}-{digest.hexdigest()[:24]}"
