"""Identity documents: sealed at rest, and opened only with a line in their log (MEM-6)."""

from datetime import UTC, date, datetime
from typing import Literal

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, delete, insert, select, update

from floorman.office.members import Member
from floorman.office.staff import check_not_about_themself
from floorman.refusal import Refusal
from floorman.rules.settings import MemberRules
from floorman.store.register_schema import identity_documents, identity_log
from floorman.store.seal import Seal

Kind = Literal["passport", "id_card", "driving_licence", "residence_permit", "other"]
KINDS: dict[Kind, str] = {
    "passport": "Passport",
    "id_card": "Identity card",
    "driving_licence": "Driving licence",
    "residence_permit": "Residence permit",
    "other": "Other document",
}
Deed = Literal["recorded", "viewed", "marked false", "cleared", "erased"]

MAX_NUMBER_LENGTH = 40
MAX_FOR_A_MEMBER = 20


class Contents(Struct, frozen=True):
    series: str
    number: str
    scan: bytes = b""
    photo: bytes = b""
    """Both from `pictures.page_from`, or empty."""


class Document(Struct, frozen=True):
    """What may be known of one without opening it."""

    id: int
    member: int
    kind: Kind
    at: int
    by: int
    marked_false: bool

    def kept_until(self, rules: MemberRules) -> date:
        """The last day on which it cannot be erased."""
        day = datetime.fromtimestamp(self.at // 1000, UTC).date()
        year = day.year + rules.identity_years
        return date(year, 3, 1) if (day.month, day.day) == (2, 29) else day.replace(year=year)


class LogLine(Struct, frozen=True):
    member: int
    document: int
    deed: Deed
    at: int
    by: int


_DOCUMENTS = select(*(identity_documents.c[field] for field in Document.__struct_fields__))
_LOG = select(*(identity_log.c[field] for field in LogLine.__struct_fields__))


def documents_of(connection: Connection, member: int) -> list[Document]:
    listed = _DOCUMENTS.filter_by(member=member).order_by(identity_documents.c.id.desc())
    return [Document(*row) for row in connection.execute(listed)]


def record_document(
    connection: Connection,
    seal: Seal,
    member: int,
    kind: Kind,
    contents: Contents,
    *,
    by: Member,
    now: int,
) -> int:
    """`seal` is the room's."""
    _check_power(by)
    if len(documents_of(connection, member)) >= MAX_FOR_A_MEMBER:
        raise Refusal("too_large", f"A member has at most {MAX_FOR_A_MEMBER} documents.")
    number: int = connection.execute(
        insert(identity_documents).returning(identity_documents.c.id),
        {"member": member, "kind": kind, "at": now, "by": by.id, "marked_false": False},
    ).scalar_one()
    document = _document(connection, number, by)
    clear = {
        "numbers": msgspec.json.encode([contents.series, contents.number]),
        "scan": contents.scan,
        "photo": contents.photo,
    }
    sealed = {
        part: _seal_for(seal, document, part).close(data) for part, data in clear.items() if data
    }
    connection.execute(update(identity_documents).filter_by(id=number).values(sealed))
    _log(connection, document, "recorded", by, now)
    return number


def view_document(
    connection: Connection, seal: Seal, number: int, *, by: Member, now: int
) -> tuple[Document, Contents]:
    """In a transaction that writes, so that nothing is shown unless the viewing is logged."""
    document = _document(connection, number, by)
    row = connection.execute(select(identity_documents).filter_by(id=number)).mappings().one()

    def opened(part: str) -> bytes:
        clear = _seal_for(seal, document, part).open(row[part]) if row[part] else b""
        if clear is None:
            raise Refusal(
                "unavailable", "This document is damaged, or was sealed under another room.key."
            )
        return clear

    series, printed_number = msgspec.json.decode(opened("numbers"))
    contents = Contents(series, printed_number, opened("scan"), opened("photo"))
    _log(connection, document, "viewed", by, now)
    return document, contents


def mark_false(connection: Connection, number: int, false: bool, *, by: Member, now: int) -> int:
    """Gives the document's member."""
    document = _document(connection, number, by)
    check_not_about_themself(document.member, by)
    if document.marked_false != false:
        connection.execute(
            update(identity_documents).filter_by(id=number).values(marked_false=false)
        )
        _log(connection, document, "marked false" if false else "cleared", by, now)
    return document.member


def erase_document(
    connection: Connection, number: int, rules: MemberRules, *, by: Member, today: date, now: int
) -> int:
    """Gives the document's member."""
    document = _document(connection, number, by)
    if today <= (until := document.kept_until(rules)):
        raise Refusal("illegal", f"This document must be kept until {until} (MEM-6).")
    connection.execute(delete(identity_documents).filter_by(id=number))
    _log(connection, document, "erased", by, now)
    return document.member


def erase_expired(
    connection: Connection, member: int, rules: MemberRules, today: date, now: int
) -> None:
    """In the room's own name, for a member whose data has been erased."""
    for document in documents_of(connection, member):
        if today > document.kept_until(rules):
            connection.execute(delete(identity_documents).filter_by(id=document.id))
            line = {"member": member, "document": document.id, "deed": "erased", "at": now, "by": 0}
            connection.execute(insert(identity_log), line)


def log_lines(
    connection: Connection, most: int, *, member: int | None = None, skip: int = 0
) -> list[LogLine]:
    """The latest first."""
    lines = _LOG if member is None else _LOG.filter_by(member=member)
    latest = lines.order_by(identity_log.c.id.desc()).limit(most).offset(skip)
    return [LogLine(*row) for row in connection.execute(latest)]


def _check_power(by: Member) -> None:
    if not by.may("identity"):
        raise Refusal("forbidden", "Your role does not handle identity documents.")


def _document(connection: Connection, number: int, by: Member) -> Document:
    _check_power(by)
    row = connection.execute(_DOCUMENTS.filter_by(id=number)).first()
    if row is None:
        raise Refusal("not_found", "There is no such document.")
    return Document(*row)


def _seal_for(room: Seal, document: Document, part: str) -> Seal:
    """A key for each part: equal numbers do not show as equal, and no part opens in another row."""
    return room.derived(f"identity {document.member} {document.id} {part}")


def _log(connection: Connection, document: Document, deed: Deed, by: Member, now: int) -> None:
    connection.execute(
        insert(identity_log).values(
            member=document.member, document=document.id, deed=deed, at=now, by=by.id
        )
    )
