"""Adding many rows by COPY, which is several times as fast as INSERT."""

from collections.abc import Iterable, Sequence
from typing import Any

import psycopg
from sqlalchemy import Connection, Table
from sqlalchemy.exc import DBAPIError


def copy_in(connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    """Each row has all the table's columns, in order."""
    dialect = connection.dialect
    names = ", ".join(dialect.identifier_preparer.quote(column.name) for column in table.c)
    statement = f"COPY {table.name} ({names}) FROM STDIN"
    makers = [column.type.dialect_impl(dialect).bind_processor(dialect) for column in table.c]
    line: Any = connection.connection.driver_connection
    try:
        with line.cursor() as cursor, cursor.copy(statement) as copy:
            for row in rows:
                pairs = zip(makers, row, strict=True)
                copy.write_row([make(value) if make else value for make, value in pairs])
    except psycopg.Error as error:
        raise DBAPIError.instance(statement, None, error, psycopg.Error) from error
