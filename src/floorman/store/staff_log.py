"""The staff log: lines that are only ever added, each chained to the last by SHA-256."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, insert, or_, select

from floorman.store.staff_schema import staff_log

COMMAND_LINE = 0
"""Stands for the member when something is done at the room's own computer."""


class Deed(NamedTuple):
    at: int
    member: int
    role: str
    area: str
    action: str
    place: str
    """The address of the request, or of the table."""
    details: str


_LINES = select(staff_log.c.id, staff_log.c.hash, *(staff_log.c[name] for name in Deed._fields))


def last_link(connection: Connection) -> tuple[int, bytes]:
    """The number and hash of the last line."""
    row = connection.execute(_LINES.order_by(staff_log.c.id.desc()).limit(1)).first()
    return (row.id, row.hash) if row else (0, b"")


def append(connection: Connection, deed: Deed) -> None:
    last, chain = last_link(connection)
    line = {"id": last + 1, "hash": _link(chain, last + 1, deed)}
    connection.execute(insert(staff_log), line | deed._asdict())


def faults(connection: Connection) -> Iterator[str]:
    last, chain = 0, b""
    in_order = _LINES.order_by(staff_log.c.id).execution_options(yield_per=1000)
    for number, stored, *deed in connection.execute(in_order):
        if number != last + 1:
            yield f"The staff log: the lines between {last} and {number} are missing."
        elif stored != _link(chain, number, Deed(*deed)):
            yield f"The staff log: line {number} has been changed."
        last, chain = number, stored if isinstance(stored, bytes) else b""


class Wanted(NamedTuple):
    """What is left out matches every line."""

    member: int | None = None
    area: str = ""
    text: str = ""
    until: int | None = None
    before_line: int | None = None
    not_under: Sequence[str] = ()
    """Places to leave out, with all that is below them."""


def latest(connection: Connection, wanted: Wanted, most: int) -> list[tuple[int, Deed]]:
    line = staff_log.c
    holds: list[ColumnElement[bool]] = []
    if wanted.member is not None:
        holds.append(line.member == wanted.member)
    if wanted.area:
        holds.append(line.area == wanted.area)
    if wanted.text:
        texts = line.action, line.place, line.details
        holds.append(or_(*(text.icontains(wanted.text, autoescape=True) for text in texts)))
    if wanted.until is not None:
        holds.append(line.at < wanted.until)
    if wanted.before_line is not None:
        holds.append(line.id < wanted.before_line)
    holds += [~(line.place + "/").startswith(f"{place}/") for place in wanted.not_under]
    rows = connection.execute(_LINES.where(*holds).order_by(line.id.desc()).limit(most))
    return [(number, Deed(*deed)) for number, _, *deed in rows]


def members_and_areas(connection: Connection) -> tuple[list[int], list[str]]:
    line = staff_log.c
    return (
        list(connection.scalars(select(line.member).distinct().order_by(line.member))),
        list(connection.scalars(select(line.area).distinct().order_by(line.area))),
    )


def _link(chain: bytes, number: int, deed: Deed) -> bytes:
    return hashlib.sha256(chain + msgspec.json.encode([number, *deed])).digest()
