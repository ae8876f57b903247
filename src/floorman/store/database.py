"""Opening the database, bringing its schema up to date, and its two kinds of transaction."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event, inspect
from sqlalchemy.exc import DatabaseError

from floorman.refusal import Refusal

MIGRATIONS = Path(__file__).parent / "migrations"


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.engine = create_engine(
            URL.create("sqlite", database=str(path)), max_overflow=-1, hide_parameters=True
        )
        event.listen(self.engine, "connect", _configure)
        self._writing = threading.Lock()
        try:
            self._migrate()
        except DatabaseError as error:
            raise Refusal("unavailable", f"{path} cannot be opened: {error.orig}.") from error

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent view of the database, which never blocks the writer."""
        with self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """Durable when the block ends; undone if it raises. It blocks: keep it off the loop."""
        # Queueing on a lock is quicker and fairer than SQLite's sleep-and-retry.
        with self._writing, self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        known = sorted(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))
        with self.read() as connection:
            found = None
            if inspect(connection).has_table("alembic_version"):
                found = connection.exec_driver_sql("SELECT * FROM alembic_version").scalar()
        if found == known[-1]:
            return
        if found is not None and found not in known:
            raise Refusal("unavailable", f"{self.path} was written by a newer Floorman.")

        # Alembic is slow to import, and most starts do not need it.
        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        with self.write() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # The driver would not begin a transaction before a SELECT or DDL, so we begin our own.
    connection.isolation_level = None
    for pragma in "busy_timeout=10000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON":
        connection.execute(f"PRAGMA {pragma}")
