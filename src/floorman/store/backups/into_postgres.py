"""Loading a restored room into PostgreSQL, in one transaction."""

from sqlalchemy import Connection, text

from floorman.refusal import Refusal
from floorman.store.backups.archive import Progress
from floorman.store.database import Database, opening
from floorman.store.moving import copy_room, empty, is_empty
from floorman.store.postgres.key_mark import claim
from floorman.store.releases import has_live_node


def connect(url: str) -> Database:
    """Under a name that tells its connections from a server's."""
    return Database(f"{url}{'&' if '?' in url else '?'}application_name=restoring")


def has_room(target: Database) -> bool:
    """A room that is in use is refused."""
    with opening(target.name), target.read() as connection:
        _refuse_if_running(connection, target.name)
        return not is_empty(connection)


def load(
    source: Database, target: Database, key: bytes, progress: Progress, *, replace: bool
) -> None:
    def clear(connection: Connection) -> None:
        _refuse_if_running(connection, target.name)
        if replace:
            empty(connection)

    def mark(connection: Connection) -> None:
        connection.execute(text("DROP TABLE IF EXISTS key_mark"))
        claim(connection, key)

    with opening(target.name):
        copy_room(source, target, lambda *rows: progress("Loading", *rows), mark, clear)


def _refuse_if_running(connection: Connection, name: str) -> None:
    """A node that is cut off still has its lease, and one that is frozen its connections."""
    connected = text(
        "SELECT count(*) FROM pg_stat_activity"
        " WHERE datname = current_database() AND application_name LIKE 'floorman%'"
    )
    if has_live_node(connection) or connection.scalar(connected):
        raise Refusal("unavailable", f"Floorman is running on {name}. Stop every node first.")
