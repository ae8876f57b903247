"""A member's objection, or request to be erased, and a manager's answer (MEM-7)."""

from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, func, insert, select, update

from floorman.office.members import Member
from floorman.refusal import Refusal
from floorman.store.membership_schema import data_requests

MAX_LENGTH = 500
MAX_WAITING_EACH = 3

Kind = Literal["objection", "erasure"]
KINDS: dict[Kind, str] = {"objection": "Objection", "erasure": "Request to be erased"}


class Request(Struct, frozen=True):
    id: int
    member: int
    kind: Kind
    text: str
    at: int
    answer: str
    answered_by: int | None

    @property
    def label(self) -> str:
        return KINDS[self.kind]


_REQUESTS = select(*(data_requests.c[field] for field in Request.__struct_fields__))
_WAITS = data_requests.c.answered_by.is_(None)
_SHOWN = 50


def requests_of(connection: Connection, member: int) -> list[Request]:
    newest = _REQUESTS.filter_by(member=member).order_by(data_requests.c.id.desc())
    return [Request(*row) for row in connection.execute(newest.limit(_SHOWN))]


def waiting(connection: Connection) -> list[Request]:
    earliest = _REQUESTS.where(_WAITS).order_by(data_requests.c.id)
    return [Request(*row) for row in connection.execute(earliest.limit(_SHOWN))]


def count_waiting(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(_WAITS)) or 0


def ask(connection: Connection, member: int, kind: Kind, text: str, now: int) -> None:
    unanswered = connection.execute(_REQUESTS.filter_by(member=member).where(_WAITS)).all()
    if len(unanswered) >= MAX_WAITING_EACH:
        raise Refusal("too_fast", f"{MAX_WAITING_EACH} of your requests are waiting for an answer.")
    connection.execute(
        insert(data_requests).values(member=member, kind=kind, text=text, answer="", at=now)
    )


def answer(connection: Connection, member: int, request: int, text: str, by: Member) -> None:
    unanswered = update(data_requests).filter_by(id=request, member=member).where(_WAITS)
    if not connection.execute(unanswered.values(answer=text, answered_by=by.id)).rowcount:
        raise Refusal("stale", "That has been answered already.")
