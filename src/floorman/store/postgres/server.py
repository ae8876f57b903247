"""Connections to PostgreSQL, and transactions that mean what SQLite's do."""

import asyncio
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

import psycopg
from psycopg.abc import Buffer, PQGen
from psycopg.adapt import Loader
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from sqlalchemy import Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError, DisconnectionError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.pool import ConnectionPoolEntry

from floorman.refusal import Outage, Refusal
from floorman.store.postgres import dialect

WRITERS_LOCK = int.from_bytes(b"floorman")
"""The key of an advisory lock. Each database has its own."""

MOST_CONNECTIONS = 20
LOOP_SECONDS = 15
"""For an answer to the event loop, which can do nothing else while it waits."""

_TOO_LARGE, _STANDBY = "54", "25006"
"""SQLSTATEs."""

# The URL may say otherwise.
_CLIENT_SETTINGS = {
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "15000",
}

# A writer that has frozen is cut off before those who wait for it give up.
_SESSION_SETTINGS = """
    SET idle_in_transaction_session_timeout = '20s';
    SET lock_timeout = '30s';
    SET tcp_keepalives_idle = 5;
    SET tcp_keepalives_interval = 2;
    SET tcp_keepalives_count = 3;
    SET jit = off;
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') != 'remote_apply'
"""

# An audit or a scan may think for a long time between two queries.
_BEGIN_READ = (
    "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; "
    "SET LOCAL idle_in_transaction_session_timeout = '1h'"
)
# At a stricter level, the view would date from before the wait for the lock.
_BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED"
_QUEUE = f"SELECT pg_advisory_xact_lock({WRITERS_LOCK})"
_PATIENCE = (
    "SET LOCAL lock_timeout = '9min'; SET LOCAL idle_in_transaction_session_timeout = '9min'"
)


class Postgres:
    def __init__(self, url: str) -> None:
        self._settings = _CLIENT_SETTINGS | _parse(url) | {"client_encoding": "UTF8"}
        self.name = _name(self._settings)
        self.application_name = self._settings.pop("application_name", "floorman")
        self.engine = self._engine(kept=8, most=MOST_CONNECTIONS - 2, answer_seconds=600)
        # Its own connections, so that busy readers cannot hold it up.
        self._unqueued = self._engine(kept=1, most=2, answer_seconds=10)

    def read(self) -> AbstractContextManager[Connection]:
        return self._transaction(self.engine, _BEGIN_READ, writes=False)

    def write(self, *, patient: bool = False) -> AbstractContextManager[Connection]:
        steps = (_BEGIN, _PATIENCE, _QUEUE) if patient else (_BEGIN, _QUEUE)
        return self._transaction(self.engine, "; ".join(steps), writes=True)

    def write_unqueued(self) -> AbstractContextManager[Connection]:
        return self._transaction(
            self._unqueued, f"{_BEGIN}; SET LOCAL lock_timeout = '5s'", writes=True
        )

    def close(self) -> None:
        self.engine.dispose()
        self._unqueued.dispose()

    @contextmanager
    def _transaction(self, engine: Engine, begin: str, *, writes: bool) -> Iterator[Connection]:
        try:
            # A read ends with a commit too: a rollback makes psycopg drop its prepared statements.
            with engine.begin() as connection:
                connection.exec_driver_sql(begin)
                line: Any = connection.connection.driver_connection
                yield connection
                if writes and line.info.transaction_status == TransactionStatus.INERROR:
                    # COMMIT would undo everything, and report no error.
                    raise RuntimeError("An error was caught inside a write, which is now undone.")
        except PoolTimeout:
            raise Outage(f"{self.name} cannot be used: every connection is busy.") from None
        except DBAPIError as error:
            if cause := _outage_cause(error, writes=writes):
                raise Outage(f"{self.name} cannot be used: {cause}.") from error
            raise

    def _engine(self, *, kept: int, most: int, answer_seconds: float) -> Engine:
        engine = create_engine(
            dialect.URL,
            creator=lambda: self._connect(answer_seconds),
            pool_size=kept,
            max_overflow=most - kept,
            pool_timeout=10,
            pool_pre_ping=True,
            pool_use_lifo=True,
            hide_parameters=True,
            use_native_hstore=False,
        )
        event.listen(engine, "checkout", self._drop_if_misnamed)
        return engine

    def _connect(self, answer_seconds: float) -> "_Line":
        name = self.application_name
        settings: dict[str, Any] = self._settings | {"application_name": name}
        # We begin our own transactions, which saves a round trip on each.
        line = _Line.connect(autocommit=True, **settings)
        line.name, line.answer_seconds = name, answer_seconds
        try:
            if (encoding := line.info.parameter_status("server_encoding")) != "UTF8":
                raise Refusal(
                    "unavailable",
                    f"{self.name} has the encoding {encoding}. Make it with createdb -E UTF8.",
                )
            line.adapters.register_loader("numeric", _Sum)
            line.execute(_SESSION_SETTINGS)
        except BaseException:
            line.close()
            raise
        return line

    def _drop_if_misnamed(self, line: "_Line", _entry: ConnectionPoolEntry, _proxy: object) -> None:
        if line.name != self.application_name:
            raise DisconnectionError


class _Line(psycopg.Connection):
    """A connection that gives up on a server that is frozen, which TCP would never notice."""

    name = ""
    answer_seconds = 10.0

    def wait(self, gen: PQGen[Any], interval: float = 0.1, timeout: float | None = None) -> Any:
        patience = self.answer_seconds
        with suppress(RuntimeError):
            asyncio.get_running_loop()
            patience = min(patience, LOOP_SECONDS)
        try:
            return super().wait(gen, interval, timeout or patience)
        except psycopg.errors._WaitTimeout:
            self.pgconn.finish()
            raise psycopg.OperationalError("the server does not answer") from None


class _Sum(Loader):
    """No column is NUMERIC, but the sum of integers is."""

    def load(self, data: Buffer) -> int | float:
        digits = bytes(data)
        return float(digits) if b"." in digits else int(digits)


def _outage_cause(error: DBAPIError, *, writes: bool) -> str | None:
    """None if the fault is the statement's own."""
    state = getattr(error.orig, "sqlstate", None) or ""
    down = isinstance(error.orig, psycopg.OperationalError) and not state.startswith(_TOO_LARGE)
    if down or error.connection_invalidated or (writes and state == _STANDBY):
        return " ".join(str(error.orig).partition("\n")[0].split()).rstrip(".")
    return None


def _parse(url: str) -> dict[str, str]:
    # The driver's own message would quote the URL, with its password.
    malformed = Refusal(
        "malformed",
        "The database's URL is not of the form postgresql://USER:PASSWORD@HOST:PORT/NAME. "
        "In a password, write @ as %40, / as %2F and % as %25.",
    )
    if not url.startswith(("postgres://", "postgresql://")) or not url.isprintable():
        raise malformed
    try:
        settings = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    except (psycopg.Error, UnicodeError):
        raise malformed from None
    port = settings.get("port", "").replace(",", "")
    if "@" in settings.get("host", "") + settings.get("dbname", "") or port.strip("0123456789"):
        raise malformed
    return settings


def _name(settings: dict[str, str]) -> str:
    address = ":".join(settings[part] for part in ("host", "port") if part in settings)
    return f"postgresql://{address}/{settings.get('dbname', '')}"
