"""The lines said at each table."""

import unicodedata
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select

from floorman.games.machine import TableKey
from floorman.refusal import Refusal
from floorman.store.home_schema import chat_lines
from floorman.store.looking_up import rows_of

LINES_SHOWN = 50
LINES_KEPT = 1000
"""At each table."""

_LINES_OF_A_MEMBER = 10
_MOST_MARKS_ON_A_LETTER = 4


class ChatLine(NamedTuple):
    id: int
    member: int
    text: str
    at: int


def clean_chat(typed: str) -> str:
    """One line, with nothing that could reorder or cover the text around it."""
    kept = []
    marks = 0
    for character in " ".join(typed.split()):
        category = unicodedata.category(character)
        if category in ("Cc", "Cf", "Cs") and not _joins_letters_or_emoji(character):
            continue
        marks = marks + 1 if category[0] == "M" else marks if category == "Cf" else 0
        if marks <= _MOST_MARKS_ON_A_LETTER:
            kept.append(character)
    text = " ".join("".join(kept).split())
    if not any(unicodedata.category(character)[0] in "LNPS" for character in text):
        raise Refusal("malformed", "There is nothing in that message.")
    return text


def _joins_letters_or_emoji(character: str) -> bool:
    return character in "\u200c\u200d" or "\U000e0020" <= character <= "\U000e007f"


def _at(table: TableKey) -> ColumnElement[bool]:
    return (chat_lines.c.game == table[0]) & (chat_lines.c.table_no == table[1])


def was_said(connection: Connection, table: TableKey, member: int, said_id: str) -> bool:
    same = (_at(table), chat_lines.c.member == member, chat_lines.c.said_id == said_id)
    return connection.scalar(select(chat_lines.c.id).where(*same)) is not None


def add_line(
    connection: Connection, table: TableKey, member: int, said_id: str, text: str, now: int
) -> ChatLine | None:
    """None if it is stored already."""
    if was_said(connection, table, member, said_id):
        return None
    row = {"game": table[0], "table_no": table[1], "member": member, "said_id": said_id}
    line = connection.execute(
        insert(chat_lines).returning(chat_lines.c.id), row | {"text": text, "at": now}
    ).scalar_one()
    newest_first = select(chat_lines.c.id).where(_at(table)).order_by(chat_lines.c.id.desc())
    too_old = newest_first.offset(LINES_KEPT).limit(1).scalar_subquery()
    connection.execute(delete(chat_lines).where(_at(table), chat_lines.c.id <= too_old))
    return ChatLine(line, member, text, now)


_LATEST = (
    select(*(chat_lines.c[field] for field in ChatLine._fields))
    .filter_by(game=bindparam("game"), table_no=bindparam("table"))
    .order_by(chat_lines.c.id.desc())
    .limit(LINES_SHOWN)
)


def latest_lines(connection: Connection, table: TableKey) -> list[ChatLine]:
    """The oldest first."""
    rows = rows_of(connection, _LATEST, {"game": table[0], "table": table[1]})
    return [ChatLine(*row) for row in rows][::-1]


def latest_of(connection: Connection, member: int) -> list[ChatLine]:
    """At any table, the newest first."""
    lines = select(*(chat_lines.c[field] for field in ChatLine._fields)).filter_by(member=member)
    latest = lines.order_by(chat_lines.c.at.desc(), chat_lines.c.id.desc())
    rows = connection.execute(latest.limit(_LINES_OF_A_MEMBER))
    return [ChatLine(*row) for row in rows]


def remove_lines_of(connection: Connection, member: int) -> None:
    connection.execute(delete(chat_lines).filter_by(member=member))
