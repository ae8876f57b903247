"""Copying a whole room from one database to another, of either kind."""

import pkgutil
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from sqlalchemy import Connection, Row, Table, delete, func, insert, literal, select, text

import floorman.store
from floorman.refusal import Refusal
from floorman.store.cashier_schema import day_mark
from floorman.store.database import Database
from floorman.store.schema import log_tally, metadata

ROWS_AT_ONCE = 2000
PICTURES_AT_ONCE = 8
_SEEDED = (day_mark, log_tally)
"""The migrations give each of these a row."""
_PICTURES = {"image", "scan", "photo"}


def all_tables() -> list[Table]:
    """Each comes after those that it refers to."""
    for module in pkgutil.iter_modules(floorman.store.__path__):
        if module.name.endswith("_schema"):
            import_module(f"floorman.store.{module.name}")
    return metadata.sorted_tables


def copy_room(
    source: Database,
    target: Database,
    progress: Callable[[int, int], None] = lambda done, total: None,
    before_commit: Callable[[Connection], None] = lambda connection: None,
    before_copy: Callable[[Connection], None] = lambda connection: None,
) -> int:
    """All or nothing, and the source may be in use. Gives the number of rows.

    `progress` hears how many rows are copied, and of how many. `before_commit` may change the
    copy, or raise to undo it. `before_copy` may empty the target.
    """
    tables = all_tables()
    with target.write(patient=True) as writer, source.read() as reader:
        before_copy(writer)
        if not is_empty(writer):
            raise Refusal("unavailable", f"{target.name} holds a room already.")
        for table in _SEEDED:
            writer.execute(delete(table))
        counts = {table: _count(reader, table) for table in tables}
        done, total = 0, sum(counts.values())
        for table in tables:
            at_once = PICTURES_AT_ONCE if _PICTURES & set(table.c.keys()) else ROWS_AT_ONCE
            in_order = select(table).order_by(*table.primary_key)
            with reader.execute(in_order.execution_options(yield_per=at_once)) as found:
                for rows in found.partitions():
                    _add(writer, table, rows)
                    done += len(rows)
                    progress(done, total)
            if (copied := _count(writer, table)) != counts[table]:
                raise Refusal(
                    "unavailable",
                    f"{target.name} took {copied} of the {counts[table]} rows of {table.name}.",
                )
            _carry_last_id(reader, writer, table)
        before_commit(writer)
        if target.is_postgres:
            # Until autovacuum comes round, the planner would take every table to be small.
            writer.execute(text(f"ANALYZE {', '.join(table.name for table in tables)}"))
    return total


def is_empty(connection: Connection) -> bool:
    """As the migrations left it."""
    tables = (table for table in all_tables() if table not in _SEEDED)
    return not any(connection.scalar(select(literal(1)).select_from(t).limit(1)) for t in tables)


def empty(connection: Connection) -> None:
    """In PostgreSQL. Triggers keep the staff's logs from being cut. Here they go whole."""
    names = [table.name for table in all_tables()]
    off, on = (
        [f"ALTER TABLE {n} {how} TRIGGER USER" for n in names] for how in ("DISABLE", "ENABLE")
    )
    connection.exec_driver_sql("; ".join([*off, f"TRUNCATE {', '.join(names)}", *on]))


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()


def _add(connection: Connection, table: Table, rows: Sequence[Row[*tuple[Any, ...]]]) -> None:
    if connection.dialect.name == "sqlite":
        connection.execute(insert(table), [row._asdict() for row in rows])
    else:
        from floorman.store.postgres.bulk import copy_in

        copy_in(connection, table, rows)


def _carry_last_id(reader: Connection, writer: Connection, table: Table) -> None:
    """An id that was given out is not given again, even if its row has gone."""
    column = table.autoincrement_column
    if column is None:
        return
    names = {"table": table.name, "column": column.name}
    sequence = "CAST(pg_get_serial_sequence(:table, :column) AS regclass)"
    if reader.dialect.name == "sqlite":
        given = "SELECT seq FROM sqlite_sequence WHERE name = :table"
    else:
        given = f"SELECT pg_sequence_last_value({sequence})"
    last = max(reader.scalar(text(given), names) or 0, reader.scalar(select(func.max(column))) or 0)
    if last < 1:
        return
    if writer.dialect.name != "sqlite":
        writer.execute(text(f"SELECT setval({sequence}, :last)"), names | {"last": last})
    elif table.dialect_options["sqlite"]["autoincrement"]:
        writer.execute(text("DELETE FROM sqlite_sequence WHERE name = :table"), names)
        row = text("INSERT INTO sqlite_sequence VALUES (:table, :last)")
        writer.execute(row, names | {"last": last})
