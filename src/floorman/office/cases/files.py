"""A case's file: what it is about, who is in it, who may read it, and its history."""

from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select

from floorman.office.cases import notices
from floorman.office.members import Member
from floorman.office.roles import Power
from floorman.refusal import Refusal
from floorman.store.cases_schema import case_history, case_reports, case_suspects, cases

MAX_TEXT_LENGTH = 1000
MOST_SUSPECTS = 12
PAGE_LENGTH = 30

Kind = Literal["cheating", "fault", "claim", "chat", "avatar"]
Deed = Literal[
    "opened", "reported", "note", "suspected", "cleared", "told", "hands_added", "hand_removed",
    "looked", "taken_down", "decided", "penalty", "prize_lost", "disqualified", "not_disqualified",
]  # fmt: skip


class Matter(NamedTuple):
    title: str
    power: Power
    clauses: dict[str, str]
    """Those that a decision may cite."""


_UNFAIR = {
    "FPL-1": "soft play or checking down",
    "FPL-2": "chip dumping",
    "FPL-3": "several accounts, or teamwork",
    "FPL-4": "a program",
    "FPL-9": "talk about a hand in play",
}
_CLAIMED = {"FLT-10": "a claim", "FLT-8": "a void hand", "FLT-11": "maintenance"}
MATTERS: dict[Kind, Matter] = {
    "cheating": Matter("Unfair play", "investigate", _UNFAIR),
    "fault": Matter("Win from a fault", "investigate", {"FLT-9": "a win from a fault"}),
    "claim": Matter("Claim after a fault", "investigate", _CLAIMED),
    "chat": Matter("Offensive chat", "moderate", {"FPL-8": "offensive chat"}),
    "avatar": Matter("Offensive picture", "moderate", {"FPL-8": "an offensive picture"}),
}


class Case(NamedTuple):
    id: int
    kind: Kind
    subject: str
    finding: int | None
    opened_at: int
    closed_at: int | None
    upheld: bool
    clause: str
    reason: str
    slip: str
    suspects: list[int]
    reporters: list[int]

    @property
    def matter(self) -> Matter:
        return MATTERS[self.kind]

    @property
    def is_about_hands(self) -> bool:
        return self.matter.power == "investigate"


class Line(NamedTuple):
    at: int
    by: int
    deed: Deed
    member: int
    game: int
    text: str


def open_case(
    connection: Connection, kind: Kind, subject: str, by: int, now: int, finding: int | None = None
) -> Case:
    """Or the one that is open on this subject, so that a form sent twice opens one."""
    same = select(cases.c.id).filter_by(kind=kind, subject=subject, closed_at=None)
    id = connection.scalar(same)
    if id is None:
        undecided = {"upheld": False, "clause": "", "reason": "", "slip": ""}
        new = insert(cases).values(kind=kind, subject=subject, finding=finding, opened_at=now)
        id = connection.execute(new.values(undecided).returning(cases.c.id)).scalar_one()
        note(connection, id, by, "opened", now)
    return _case(connection, id)


def case_for(connection: Connection, reader: Member, id: int) -> Case:
    """To a suspect who is on the staff, it does not exist."""
    if not connection.scalar(select(cases.c.id).where(cases.c.id == id, ~_suspects(reader))):
        raise Refusal("not_found", "There is no such case.")
    case = _case(connection, id)
    if not reader.may(case.matter.power):
        raise Refusal("forbidden", "Your role does not allow that.")
    return case


def undecided(connection: Connection, reader: Member, id: int) -> Case:
    case = case_for(connection, reader, id)
    if case.closed_at is not None:
        raise Refusal("stale", "This case has been decided.")
    return case


def listed(connection: Connection, reader: Member, *, closed: bool, page: int) -> list[Case]:
    """Open ones the oldest first, decided ones the latest first. One more if a page follows."""
    order = [cases.c.closed_at.desc(), cases.c.id.desc()] if closed else [cases.c.id.asc()]
    wanted = select(cases.c.id).where(*_on_desk_of(reader, closed=closed)).order_by(*order)
    ids = connection.scalars(wanted.offset((page - 1) * PAGE_LENGTH).limit(PAGE_LENGTH + 1)).all()
    return [_case(connection, id) for id in ids]


def count_open(connection: Connection, reader: Member) -> int:
    waiting = select(func.count(cases.c.id)).where(*_on_desk_of(reader, closed=False))
    return connection.scalar(waiting) or 0


def hidden_from(connection: Connection, reader: Member) -> list[int]:
    return list(connection.scalars(select(cases.c.id).where(_suspects(reader))))


def _on_desk_of(reader: Member, *, closed: bool) -> list[ColumnElement[bool]]:
    kinds = [kind for kind, matter in MATTERS.items() if reader.may(matter.power)]
    state = cases.c.closed_at.is_not(None) if closed else cases.c.closed_at.is_(None)
    return [cases.c.kind.in_(kinds), state, ~_suspects(reader)]


def _suspects(reader: Member) -> ColumnElement[bool]:
    row = case_suspects.c
    return exists().where(row.case_id == cases.c.id, row.member == reader.id)


def _case(connection: Connection, id: int) -> Case:
    people = (
        list(dict.fromkeys(connection.scalars(named.filter_by(case_id=id))))
        for named in (
            select(case_suspects.c.member).order_by(case_suspects.c.member),
            select(case_reports.c.member).order_by(case_reports.c.id),
        )
    )
    return Case._make((*connection.execute(select(cases).filter_by(id=id)).one(), *people))


def note(
    connection: Connection,
    case: int,
    by: int,
    deed: Deed,
    now: int,
    *,
    member: int = 0,
    game: int = 0,
    text: str = "",
) -> None:
    line = Line(now, by, deed, member, game, text)
    connection.execute(insert(case_history).values(case_id=case, **line._asdict()))


def history(connection: Connection, case: int) -> list[Line]:
    lines = select(*(case_history.c[field] for field in Line._fields)).filter_by(case_id=case)
    return [Line._make(row) for row in connection.execute(lines.order_by(case_history.c.id))]


def add_suspect(connection: Connection, case: int, by: int, member: int, now: int) -> None:
    suspects = _case(connection, case).suspects
    if member == by:
        raise Refusal("illegal", "You cannot name yourself.")
    if member in suspects:
        return
    if len(suspects) >= MOST_SUSPECTS:
        raise Refusal("too_large", f"A case has at most {MOST_SUSPECTS} suspects.")
    connection.execute(insert(case_suspects).values(case_id=case, member=member))
    note(connection, case, by, "suspected", now, member=member)


def clear_suspect(connection: Connection, case: Case, by: int, member: int, now: int) -> None:
    _check_suspect(case, member)
    connection.execute(delete(case_suspects).filter_by(case_id=case.id, member=member))
    note(connection, case.id, by, "cleared", now, member=member)
    if member in those_told(connection, case.id):
        notices.send(connection, case.id, member, "You are no longer being investigated.", now)


def tell_suspect(connection: Connection, case: Case, by: int, member: int, now: int) -> None:
    """FPL-6. They learn neither the evidence nor who reported them."""
    _check_suspect(case, member)
    if member not in those_told(connection, case.id):
        message = (
            f"The room is investigating a matter that concerns you: {case.matter.title.lower()}. "
            "Nothing has been decided, and you will be told the outcome (FPL-6)."
        )
        notices.send(connection, case.id, member, message, now)
        note(connection, case.id, by, "told", now, member=member)


def those_told(connection: Connection, case: int) -> set[int]:
    told = select(case_history.c.member).filter_by(case_id=case, deed="told")
    return set(connection.scalars(told))


def _check_suspect(case: Case, member: int) -> None:
    if member not in case.suspects:
        raise Refusal("stale", "That member is not a suspect in this case.")
