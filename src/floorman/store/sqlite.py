"""Connections to SQLite, and its transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import OperationalError

from floorman.refusal import Outage
from floorman.store.wal_reset import sole_writer

_PRAGMAS = (
    "busy_timeout=10000",
    "journal_mode=WAL",
    "synchronous=FULL",
    # On macOS a plain fsync leaves the commit in the drive's cache.
    "fullfsync=ON",
    # The WAL grows during a long read, and would otherwise keep that size.
    f"journal_size_limit={64 * 2**20}",
    "foreign_keys=ON",
)
_WAL_PAGES = 1000
"""SQLite's own default."""
_ROWS_OF_A_LARGE_COMMIT = 500
_CACHE_KB_AFTER_A_LARGE_COMMIT = 16_000
_OUTAGES = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


class Sqlite:
    def __init__(self, path: Path) -> None:
        self.name, self._path = str(path), path
        self.engine = create_engine(
            URL.create("sqlite", database=str(path)), max_overflow=-1, hide_parameters=True
        )
        event.listen(self.engine, "connect", _configure)
        self._kept: Connection | None = None
        self._writing: Connection | None = None
        self._in_turn = threading.Lock()
        self._wal_pages = _WAL_PAGES

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def write(self, *, patient: bool = False) -> Iterator[Connection]:
        try:
            with self._in_turn, sole_writer(self._path), self._transaction() as connection:
                driver = _driver(connection)
                changed_before = driver.total_changes
                yield connection
                self._suit(connection, driver.total_changes - changed_before)
        except OperationalError as error:
            if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in _OUTAGES:
                raise Outage(f"{self.name} cannot be written: {error.orig}.") from error.orig
            raise

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        """Always on one connection, because each forgets its pages when another has written."""
        connection = self._writing = self._writing or self.engine.connect()
        try:
            with connection.begin():
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        except BaseException as fault:
            try:
                # SQLAlchemy leaves the transaction open, with its lock, if the COMMIT fails.
                if not connection.invalidated:
                    _driver(connection).rollback()
            finally:
                # It may be the connection's own, as when a half-read result keeps an old view.
                if connection.invalidated or isinstance(fault, OperationalError):
                    connection.invalidate()
                    self._forget_writer()
            raise

    def _forget_writer(self) -> None:
        if self._writing:
            self._writing.close()
        self._writing, self._wal_pages = None, _WAL_PAGES

    def _suit(self, connection: Connection, rows: int) -> None:
        """Large commits would each read much the same pages, and end in a checkpoint of them."""
        pages = _WAL_PAGES * (10 if rows >= _ROWS_OF_A_LARGE_COMMIT else 1)
        if pages != self._wal_pages:
            connection.exec_driver_sql(f"PRAGMA wal_autocheckpoint={pages}").close()
            connection.exec_driver_sql(f"PRAGMA cache_size=-{_CACHE_KB_AFTER_A_LARGE_COMMIT}")
            self._wal_pages = pages

    def look_up(self) -> AbstractContextManager[Connection]:
        """The event loop keeps a connection for this, outside any transaction."""
        if threading.current_thread() is not threading.main_thread():
            return self.read()
        self._kept = self._kept or self.engine.connect()
        return nullcontext(self._kept)

    def close(self) -> None:
        with self._in_turn:
            self._forget_writer()
        if self._kept:
            self._kept.close()
            self._kept = None
        self.engine.dispose()


def _driver(connection: Connection) -> sqlite3.Connection:
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # The driver would not begin a transaction before a SELECT or DDL, so we begin our own.
    connection.isolation_level = None
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
