"""Inserting the rows of a game's commit, which is most of what a busy room asks of its database."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import Connection, Insert, Table, insert

_MOST_ROWS = 64
_FEW_ROWS = 8


def insert_rows(connection: Connection, table: Table, rows: Sequence[NamedTuple]) -> None:
    """A row's fields that the table lacks are left out. Its values must need no converting."""
    if not rows:
        return
    if connection.dialect.name != "sqlite":
        connection.execute(_insert_into(table), [row._asdict() for row in rows])
        return
    # Many rows to a statement, because each statement hands the GIL to the event loop and back.
    done = 0
    while left := len(rows) - done:
        # Few different lengths, so that the driver keeps them all prepared.
        count = left if left <= _FEW_ROWS else min(_MOST_ROWS, 1 << left.bit_length() - 1)
        statement, values_of = _statement(table, rows[0]._fields, count)
        values = chain.from_iterable(map(values_of, rows[done : done + count]))
        connection.exec_driver_sql(statement, tuple(values))
        done += count


@cache
def _insert_into(table: Table) -> Insert:
    return insert(table)


@cache
def _statement(
    table: Table, fields: tuple[str, ...], count: int
) -> tuple[str, Callable[[NamedTuple], Any]]:
    names = [name for name in fields if name in table.c]
    columns, row = ", ".join(f'"{name}"' for name in names), f"({', '.join('?' * len(names))})"
    statement = f"INSERT INTO {table.name} ({columns}) VALUES {', '.join([row] * count)}"
    return statement, attrgetter(*names)
