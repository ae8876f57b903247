"""Finding a person's name in what others have written, and blotting it out."""

import re
from collections.abc import Collection, Iterator

from sqlalchemy import Connection, MetaData, String, Table, Update, or_, select, update

BLOT = "[erased]"
SHORTEST = 3
"""A shorter name would match ordinary words."""

# A column of one of these names, in any table, holds what somebody typed or a sentence made of it.
_PROSE = {
    *("text", "reason", "note", "answer", "message", "label", "brand", "lifted_because"),
    *("facts", "verdict", "decision", "struck_reason", "measure", "comparison"),
}
_NAMED_FREELY = {"home_groups", "screens", "leaderboards"}
_LEDGER = "transfers"


def blottings(connection: Connection, terms: Collection[str]) -> list[Update]:
    """It reads all prose in the room, so it is apart from the short transaction that writes."""
    longest_first = sorted((t for t in terms if len(t) >= SHORTEST), key=len, reverse=True)
    if not longest_first:
        return []
    schema = MetaData()
    schema.reflect(connection)
    tables = (table for table in schema.tables.values() if table.name != _LEDGER)
    return [change for table in tables for change in _in_table(connection, table, longest_first)]


def _in_table(connection: Connection, table: Table, terms: list[str]) -> Iterator[Update]:
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, terms))})(?!\w)", re.IGNORECASE)
    # SQLite folds the case of ASCII letters only.
    forms = {form for term in terms for form in (term, term.lower(), term.upper())}
    for column in table.c:
        is_prose = column.name in _PROSE or (column.name == "name" and table.name in _NAMED_FREELY)
        if not (is_prose and isinstance(column.type, String)):
            continue
        likely = or_(*(column.icontains(form, autoescape=True) for form in forms))
        for text, *key in connection.execute(select(column, *table.primary_key).where(likely)):
            if pattern.search(text):
                same = (part == value for part, value in zip(table.primary_key, key, strict=True))
                blotted = {column.name: pattern.sub(BLOT, text)}
                yield update(table).where(*same, column == text).values(blotted)
