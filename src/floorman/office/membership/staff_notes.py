"""What staff note about a member. The member's own download has these too (MEM-7)."""

from msgspec import Struct
from sqlalchemy import Connection, delete, insert, select

from floorman.office import staff
from floorman.office.members import Member
from floorman.refusal import Refusal
from floorman.store.membership_schema import staff_notes

MAX_LENGTH = 500
MAX_FOR_A_MEMBER = 200


class Note(Struct, frozen=True):
    id: int
    text: str
    at: int
    by: int


def notes_on(connection: Connection, member: int) -> list[Note]:
    """The newest first."""
    notes = select(*(staff_notes.c[field] for field in Note.__struct_fields__))
    rows = connection.execute(notes.filter_by(member=member).order_by(staff_notes.c.id.desc()))
    return [Note(*row) for row in rows]


def add_note(connection: Connection, member: int, text: str, by: Member, now: int) -> None:
    if len(notes_on(connection, member)) >= MAX_FOR_A_MEMBER:
        raise Refusal("too_large", f"A member has at most {MAX_FOR_A_MEMBER} notes.")
    connection.execute(insert(staff_notes).values(member=member, text=text, at=now, by=by.id))


def remove_note(connection: Connection, member: int, note: int, by: Member) -> None:
    writer = connection.scalar(select(staff_notes.c.by).filter_by(id=note, member=member))
    if writer is None:
        raise Refusal("not_found", "There is no such note.")
    if writer != by.id and not by.may("manage"):
        raise Refusal("forbidden", "Only its writer or a manager removes a note.")
    if writer != by.id:
        staff.check_not_about_themself(member, by)
    connection.execute(delete(staff_notes).filter_by(id=note))
