"""Reported chat and pictures: the copy that is kept, and taking the original down (FPL-8)."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from floorman.games.machine import TableKey
from floorman.office.avatars import set_avatar
from floorman.office.cases import files
from floorman.refusal import Refusal
from floorman.store.cases_schema import case_evidence
from floorman.store.home_schema import avatars, chat_lines

LINES_COPIED = 10

Unsaid = tuple[TableKey, int, int]
"""The table, speaker and id of a line that has gone, but is still on people's screens."""


class Evidence(NamedTuple):
    id: int
    member: int
    source: str
    at: int
    text: str
    image: bytes | None
    taken_down: bool


def copy_chat(connection: Connection, case: int, member: int, table: TableKey) -> None:
    said = select(chat_lines).filter_by(member=member, game=table[0], table_no=table[1])
    lines = connection.execute(said.order_by(chat_lines.c.id.desc()).limit(LINES_COPIED)).all()
    if not lines:
        raise Refusal("not_found", "Nothing that they said is in this table's chat.")
    for line in reversed(lines):
        _keep(connection, case, member, str(line.id), at=line.at, text=line.text)


def copy_picture(connection: Connection, case: int, member: int, now: int) -> None:
    picture = connection.execute(select(avatars).filter_by(member=member)).first()
    if picture is None:
        raise Refusal("not_found", "They have no picture.")
    _keep(connection, case, member, picture.token, at=now, text="", image=picture.image)


def _keep(connection: Connection, case: int, member: int, source: str, **copy: object) -> None:
    key = {"case_id": case, "member": member, "source": source}
    if connection.scalar(select(case_evidence.c.id).filter_by(**key)) is None:
        connection.execute(insert(case_evidence).values(**key, **copy, taken_down=False))


def evidence_in(connection: Connection, case: int) -> list[Evidence]:
    kept = select(*(case_evidence.c[field] for field in Evidence._fields)).filter_by(case_id=case)
    return [Evidence._make(row) for row in connection.execute(kept.order_by(case_evidence.c.id))]


def take_down(
    connection: Connection, case: int, by: int, now: int, only: int | None = None
) -> list[Unsaid]:
    """One piece of evidence's original, or all. A picture that has replaced it stays."""
    unsaid = []
    for piece in evidence_in(connection, case):
        if piece.taken_down or only not in (None, piece.id):
            continue
        if piece.image is None:
            line = delete(chat_lines).filter_by(id=int(piece.source))
            gone = connection.execute(line.returning(chat_lines.c.game, chat_lines.c.table_no))
            unsaid += [
                ((game, table_no), piece.member, int(piece.source)) for game, table_no in gone
            ]
        elif connection.scalar(select(avatars.c.member).filter_by(token=piece.source)):
            set_avatar(connection, piece.member, None)
        connection.execute(update(case_evidence).filter_by(id=piece.id).values(taken_down=True))
        what = "a message" if piece.image is None else "the picture"
        files.note(connection, case, by, "taken_down", now, member=piece.member, text=what)
    return unsaid
