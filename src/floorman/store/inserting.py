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
    statement, values_of = _statement(table, rows[0]._fields)
    execute_for_rows(connection, statement, list(map(values_of, rows)))


def execute_for_rows(
    connection: Connection, statement: str, rows: Sequence[Sequence[object]]
) -> list[Sequence[Any]]:
    """The rows stand in the statement's `VALUES {}`. Gives what it returns, in no set order.

    Many go to a statement, because each statement hands the GIL to the event loop and back.
    """
    mark = "?" if connection.dialect.name == "sqlite" else "%s"
    done, returned = 0, list[Sequence[Any]]()
    while left := len(rows) - done:
        # Few different lengths, so that the driver keeps them all prepared.
        count = left if left <= _FEW_ROWS else min(_MOST_ROWS, 1 << left.bit_length() - 1)
        values = tuple(chain.from_iterable(rows[done : done + count]))
        result = connection.exec_driver_sql(_marked(statement, mark, len(rows[0]), count), values)
        if result.returns_rows:
            returned += result.all()
        done += count
    return returned


@cache
def _insert_into(table: Table) -> Insert:
    return insert(table)


@cache
def _statement(table: Table, fields: tuple[str, ...]) -> tuple[str, Callable[[NamedTuple], Any]]:
    names = [name for name in fields if name in table.c]
    columns = ", ".join(f'"{name}"' for name in names)
    return f"INSERT INTO {table.name} ({columns}) VALUES {{}}", attrgetter(*names)


@cache
def _marked(statement: str, mark: str, columns: int, rows: int) -> str:
    return statement.format(", ".join([f"({', '.join([mark] * columns)})"] * rows))
