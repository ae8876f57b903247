"""The room's rules as numbered versions: reading them, and who has accepted which (MEM-5)."""

import msgspec
from sqlalchemy import Connection, insert, select

from floorman.office.settings import save_settings
from floorman.refusal import Refusal
from floorman.rules.editions import Edition
from floorman.store.rulebook_schema import acceptances, rule_versions


class Heading(msgspec.Struct, frozen=True):
    number: int
    at: int
    by: int
    """0 for the room's own start."""
    note: str


class Version(Heading, frozen=True):
    edition: Edition


_HEADINGS = select(*(rule_versions.c[name] for name in Heading.__struct_fields__))


def headings(connection: Connection) -> list[Heading]:
    """Newest first."""
    rows = connection.execute(_HEADINGS.order_by(rule_versions.c.number.desc()))
    return [Heading(*row) for row in rows]


def version(connection: Connection, number: int) -> Version:
    row = connection.execute(select(rule_versions).filter_by(number=number)).first()
    if row is None:
        raise Refusal("not_found", "The rules have no such version.")
    edition = msgspec.json.decode(row.edition, type=Edition)
    return Version(number, row.at, row.by, row.note, edition)


def add_version(connection: Connection, new: Version) -> None:
    row = msgspec.structs.asdict(new) | {"edition": msgspec.json.encode(new.edition)}
    connection.execute(insert(rule_versions).values(**row, applied=new.number == 1))
    save_settings(connection, rules=new.edition.rules, rules_version=new.number)


def accepted_by(connection: Connection, member: int) -> list[tuple[int, int]]:
    """Each version and when, newest first."""
    found = select(acceptances.c.version, acceptances.c.at).filter_by(member=member)
    rows = connection.execute(found.order_by(acceptances.c.version.desc()))
    return [(number, at) for number, at in rows]
