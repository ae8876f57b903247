"""Private notes on other players. Only a note's writer can ask for it."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, func, insert, select

from floorman.refusal import Refusal
from floorman.store.home_schema import notes
from floorman.store.members_schema import members

MAX_NOTE_LENGTH = 500
MAX_NOTES_EACH = 5000
MAX_ASKED_AT_ONCE = 250


def read_notes(connection: Connection, writer: int, subjects: Collection[int]) -> dict[int, str]:
    if len(subjects) > MAX_ASKED_AT_ONCE:
        raise Refusal("too_large", f"Ask for at most {MAX_ASKED_AT_ONCE} notes at once.")
    asked = select(notes).where(notes.c.writer == writer, notes.c.subject.in_(subjects))
    return {row.subject: row.text for row in connection.execute(asked)}


def write_note(connection: Connection, writer: int, subject: int, text: str) -> None:
    """An empty text erases the note."""
    if len(text) > MAX_NOTE_LENGTH:
        raise Refusal("too_large", f"A note has at most {MAX_NOTE_LENGTH} characters.")
    if connection.scalar(select(members.c.id).where(members.c.id == subject)) is None:
        raise Refusal("not_found", "There is no such player.")
    connection.execute(delete(notes).where(notes.c.writer == writer, notes.c.subject == subject))
    if not text.strip():
        return
    kept = connection.execute(select(func.count()).where(notes.c.writer == writer)).scalar_one()
    if kept >= MAX_NOTES_EACH:
        raise Refusal("too_large", f"You have {MAX_NOTES_EACH:,} notes. Erase one first.")
    connection.execute(insert(notes).values(writer=writer, subject=subject, text=text))
