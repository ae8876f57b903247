"""Opening the database, bringing its schema up to date, and its kinds of transaction."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Protocol

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DatabaseError

from floorman.refusal import Outage, Refusal
from floorman.store.releases import (
    MIGRATIONS,
    has_live_node,
    is_current,
    is_file_current,
    schema_version,
)
from floorman.store.sqlite import Sqlite

_HANDS_INDEXED_SINCE = "0013"


class _Backend(Protocol):
    name: str
    engine: Engine

    def read(self) -> AbstractContextManager[Connection]: ...
    def write(self, *, patient: bool = False) -> AbstractContextManager[Connection]: ...
    def close(self) -> None: ...


class Database:
    """`location` is a SQLite file, or as text a PostgreSQL URL."""

    def __init__(self, location: Path | str, folder: Path | None = None) -> None:
        self._location = location
        self._folder = folder
        self._postgres = None
        self._backend: _Backend
        if isinstance(location, str):
            # psycopg is slow to import, and most rooms do not need it.
            from floorman.store.postgres.server import Postgres

            self._backend = self._postgres = Postgres(location)
        else:
            is_file_current(location)
            self._backend = Sqlite(location)
        self.is_postgres = self._postgres is not None
        self.engine = self._backend.engine
        self.name = self._backend.name
        """For messages: it holds no password."""
        self._writing = threading.Lock()
        try:
            with opening(self.name):
                self._migrate()
        except BaseException:
            self.close()
            raise

    @property
    def path(self) -> Path:
        """The SQLite file."""
        assert isinstance(self._location, Path), "PostgreSQL has no file."
        return self._location

    @property
    def folder(self) -> Path:
        """The room's folder, from which another process can reach this database."""
        return self._folder or self.path.parent

    def read(self) -> AbstractContextManager[Connection]:
        """One consistent view of the database, which never blocks the writer."""
        return self._backend.read()

    def look_up(self) -> AbstractContextManager[Connection]:
        """Quicker than `read`, for one statement whose rows are all fetched."""
        return self._backend.look_up() if isinstance(self._backend, Sqlite) else self.read()

    @contextmanager
    def write(self, *, patient: bool = False) -> Iterator[Connection]:
        """Durable when the block ends; undone if it raises. It blocks: keep it off the loop.

        There is one writer at a time among all processes, and it sees all that went before.
        PostgreSQL cuts off one that waits or idles for long, unless it is `patient`.
        """
        # Queueing on a lock is fairer than SQLite's sleep-and-retry, and holds no connection.
        with self._writing, self._backend.write(patient=patient) as connection:
            yield connection

    def write_unqueued(self) -> AbstractContextManager[Connection]:
        """A short write that waits for no other writer, except on SQLite or for a row's lock."""
        return self._postgres.write_unqueued() if self._postgres else self.write()

    def rename(self, name: str) -> None:
        """Every transaction from now on has this `application_name`, which SQLite lacks."""
        if self._postgres:
            self._postgres.application_name = name

    def close(self) -> None:
        self._backend.close()

    def _migrate(self) -> None:
        with self.read() as connection:
            if is_current(connection, self.name):
                return

        # Alembic is slow to import, and most starts do not need it.
        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        with self.write(patient=True) as connection:
            # Another process may have been first.
            if is_current(connection, self.name):
                return
            if self.is_postgres and has_live_node(connection):
                reason = f"{self.name} needs upgrading, and is running. Stop every node first."
                raise Refusal("unavailable", reason)
            found = schema_version(connection)
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            if found and found < _HANDS_INDEXED_SINCE:
                # This needs today's code, which a migration may not import.
                from floorman.store.reindexing import index_old_hands

                index_old_hands(connection)


@contextmanager
def opening(name: str) -> Iterator[None]:
    try:
        yield
    except Outage as outage:
        raise Refusal("unavailable", str(outage)) from outage
    except DatabaseError as error:
        # PostgreSQL's further lines quote the statement.
        cause = str(error.orig).partition("\n")[0]
        raise Refusal("unavailable", f"{name} cannot be opened: {cause}.") from error
