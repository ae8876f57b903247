"""Findings at the desk. Each waits until a person opens a case from it or dismisses it."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select

from floorman.office.cases import exhibits, files
from floorman.office.cases.exhibits import Exhibit
from floorman.office.cases.files import PAGE_LENGTH
from floorman.office.findings import StoredFinding, places_of, stored_finding
from floorman.office.members import Member
from floorman.refusal import Refusal
from floorman.store.cases_schema import cases, dismissals
from floorman.store.integrity_schema import findings


class Dismissal(NamedTuple):
    at: int
    by: int
    reason: str


class Lead(NamedTuple):
    stored: StoredFinding
    case: int | None
    """The latest that was opened from it."""
    dismissal: Dismissal | None


def leads(connection: Connection, reader: Member, *, waiting: bool, page: int) -> list[Lead]:
    """The highest scores first, with one more if a page follows."""
    wanted = select(findings.c.id).where(*_shown_to(reader, waiting=waiting))
    ordered = wanted.order_by(findings.c.score.desc(), findings.c.id)
    ids = connection.scalars(ordered.offset((page - 1) * PAGE_LENGTH).limit(PAGE_LENGTH + 1)).all()
    return [lead(connection, reader, id) for id in ids]


def count_waiting(connection: Connection, reader: Member) -> int:
    waiting = select(func.count(findings.c.id)).where(*_shown_to(reader, waiting=True))
    return connection.scalar(waiting) or 0


def _shown_to(reader: Member, *, waiting: bool) -> list[ColumnElement[bool]]:
    row = findings.c
    has_case, dismissed = (exists().where(t.c.finding == row.id) for t in (cases, dismissals))
    dealt_with = has_case | dismissed
    state = row.stands & ~dealt_with if waiting else dealt_with
    return [state, row.first != reader.id, row.second != reader.id]


def lead(connection: Connection, reader: Member, id: int) -> Lead:
    """To a member of staff whom it names, it does not exist."""
    stored = stored_finding(connection, id)
    if stored is None or reader.id in stored.finding.players:
        raise Refusal("not_found", "There is no such finding.")
    dismissed = select(*(dismissals.c[field] for field in Dismissal._fields)).filter_by(finding=id)
    row = connection.execute(dismissed).first()
    case = connection.scalar(select(func.max(cases.c.id)).filter_by(finding=id))
    return Lead(stored, case, Dismissal._make(row) if row else None)


def dismiss(connection: Connection, by: Member, id: int, reason: str, now: int) -> None:
    """Later scans bring the finding up to date, but leave it dismissed."""
    if lead(connection, by, id).dismissal is None:
        connection.execute(insert(dismissals).values(finding=id, at=now, by=by.id, reason=reason))


def hands_behind(connection: Connection, reader: Member, id: int) -> list[Exhibit]:
    finding = lead(connection, reader, id).stored.finding
    return exhibits.prepare(connection, places_of(connection, finding))


def open_case(connection: Connection, by: Member, id: int, hands: list[Exhibit], now: int) -> int:
    finding = lead(connection, by, id).stored.finding
    case = files.open_case(connection, "cheating", f"finding {id}", by.id, now, id)
    connection.execute(delete(dismissals).filter_by(finding=id))
    if not case.suspects:
        for member in finding.players:
            files.add_suspect(connection, case.id, by.id, member, now)
        exhibits.add(connection, case.id, by.id, hands, now)
    return case.id
