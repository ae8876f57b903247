"""Connections to SQLite, and its transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event


class Sqlite:
    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self.engine = create_engine(
            URL.create("sqlite", database=str(path)), max_overflow=-1, hide_parameters=True
        )
        event.listen(self.engine, "connect", _configure)
        self._kept: Connection | None = None

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def write(self, *, patient: bool = False) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def look_up(self) -> AbstractContextManager[Connection]:
        """The event loop keeps a connection for this, outside any transaction."""
        if threading.current_thread() is not threading.main_thread():
            return self.read()
        self._kept = self._kept or self.engine.connect()
        return nullcontext(self._kept)

    def close(self) -> None:
        if self._kept:
            self._kept.close()
            self._kept = None
        self.engine.dispose()


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # The driver would not begin a transaction before a SELECT or DDL, so we begin our own.
    connection.isolation_level = None
    for pragma in "busy_timeout=10000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON":
        connection.execute(f"PRAGMA {pragma}")
