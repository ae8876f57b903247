"""The small look-ups of each new socket, at a third of what they cost through SQLAlchemy."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Select
from sqlalchemy.dialects import sqlite


def rows_of(
    connection: Connection, query: Select[Any], values: Mapping[str, object]
) -> Sequence[Sequence[Any]]:
    """The query must be a constant, and its values and columns must need no converting.

    Not for use in a write: SQLite's errors come as the driver's, which make no `Outage` there.
    """
    if connection.dialect.name != "sqlite":
        return connection.execute(query, values).all()
    text, constants = _compiled(query)
    driver = connection.connection.driver_connection
    assert driver is not None
    rows: list[tuple[Any, ...]] = driver.execute(text, {**constants, **values}).fetchall()
    return rows


@cache
def _compiled(query: Select[Any]) -> tuple[str, Mapping[str, object]]:
    compiled = query.compile(dialect=sqlite.dialect(paramstyle="named"))
    return compiled.string, compiled.params
