"""Connections to PostgreSQL, and the tie between a folder and its database."""

import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from threading import Event

import pytest
from sqlalchemy import func, insert, select, text
from sqlalchemy.exc import DBAPIError

from floorman.cli import run
from floorman.office.office import READS_AT_ONCE, Office
from floorman.refusal import Outage, Refusal
from floorman.store.database import Database
from floorman.store.folder import Folder, existing_database, remembered_url
from floorman.store.postgres.key_mark import look_at
from floorman.store.schema import games

NEW_GAME = insert(games).values(kind="cash", opened_at=0)
GAMES = select(func.count()).select_from(games)


@pytest.fixture
def database(url):
    with closing(Database(url)) as database:
        yield database


def with_password(url, password="hunter2"):
    return url.replace("floorman@", f"floorman:{password}@")


def test_two_nodes_may_migrate_at_once(postgres):
    url = postgres.new_database(migrated=False)
    with ThreadPoolExecutor(2) as threads:
        for database in threads.map(Database, [url, url]):
            with closing(database), database.read() as connection:
                assert connection.scalar(text("SELECT count(*) FROM day_mark")) == 1


def test_commits_are_durable_whatever_the_url_says(url):
    careless = Database(f"{url}?options=-csynchronous_commit%3Doff")
    with closing(careless), careless.write() as connection:
        assert connection.scalar(text("SHOW synchronous_commit")) == "on"


def test_a_read_cannot_write(database):
    with pytest.raises(DBAPIError, match="read-only"), database.read() as connection:
        connection.execute(NEW_GAME)


def test_an_unqueued_write_passes_a_writer_and_a_new_name_reaches_both(database):
    name = text("SHOW application_name")
    with database.write_unqueued(), database.write():
        database.rename("node-7")
    with database.write() as slow, database.write_unqueued() as quick:
        assert slow.scalar(name) == quick.scalar(name) == "node-7"


def test_a_write_that_hides_an_error_does_not_pass_for_stored(database):
    def write():
        with database.write() as connection:
            connection.execute(NEW_GAME)
            with suppress(DBAPIError):
                connection.execute(text("SELECT 1 / 0"))

    with pytest.raises(RuntimeError, match="undone"):
        write()


def test_a_crash_of_the_server_loses_no_commit_and_needs_no_restart(postgres, database):
    def write_through_a_crash():
        with database.write() as connection:
            connection.execute(NEW_GAME)
            postgres.kill()

    with database.write_unqueued() as connection:
        connection.execute(NEW_GAME)
    try:
        with pytest.raises(Outage):
            write_through_a_crash()
        with pytest.raises(Outage, match="Connection refused"), database.read():
            pass
    finally:
        postgres.start()
    for transaction in database.read, database.write, database.write_unqueued:
        with transaction() as connection:
            assert connection.scalar(GAMES) == 1


def test_a_server_that_does_not_answer_is_given_up(database):
    def wait_for_an_answer():
        with database.write_unqueued() as connection:
            connection.connection.driver_connection.answer_seconds = 0.05
            connection.execute(text("SELECT pg_sleep(30)"))

    with pytest.raises(Outage, match="does not answer"):
        wait_for_an_answer()
    with database.write_unqueued() as connection:
        assert connection.scalar(GAMES) == 0


def test_the_event_loop_does_not_wait_long_for_an_answer(database, monkeypatch):
    async def look_up():
        with database.look_up() as connection:
            monkeypatch.setattr("floorman.store.postgres.server.LOOP_SECONDS", 0.05)
            connection.execute(text("SELECT pg_sleep(5)"))

    with pytest.raises(Outage, match="does not answer"):
        asyncio.run(look_up())


def test_slow_pages_leave_connections_for_the_games(url, tmp_path):
    finish = Event()

    async def crowd(office):
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(32))
        pages = asyncio.gather(*(office.read(lambda _: finish.wait()) for _ in range(32)))
        await asyncio.sleep(0.5)
        try:
            with office.database.write() as connection:
                connection.execute(NEW_GAME)
            return office.database.engine.pool.checkedout()
        finally:
            finish.set()
            await pages

    with closing(Folder(tmp_path, url)) as folder:
        assert asyncio.run(crowd(Office(folder))) <= READS_AT_ONCE


def test_no_message_holds_the_password(url, tmp_path, capsys):
    passwords = "hunter2@x", "x@hunter2", "x/hunter2", "hunter2/x", "hunter2%zz", "x?hunter2\n"
    urls = [with_password(url, password) for password in passwords]
    urls += [with_password(url) + ending for ending in ("x", "x?password=hunter2", "?hunter2")]
    for wrong in [*urls, with_password(url).replace("postgresql", "mysql"), ""]:
        assert run(["serve", "--data", str(tmp_path), "--port", "0", "--database", wrong]) == 2
        said = capsys.readouterr().err
        assert "hunter2" not in said
        assert "not of the form" in said or "does not exist" in said
    assert remembered_url(tmp_path) is None


def test_a_folder_remembers_its_database_and_follows_a_new_password(url, tmp_path):
    with closing(Folder(tmp_path, url)) as folder, folder.database.write() as connection:
        connection.execute(NEW_GAME)
    Folder(tmp_path, with_password(url)).close()
    Folder(tmp_path).close()
    assert remembered_url(tmp_path) == with_password(url)
    assert (tmp_path / "room.url").stat().st_mode & 0o077 == 0
    with closing(existing_database(tmp_path)) as database, database.read() as connection:
        assert connection.scalar(GAMES) == 1
    assert not (tmp_path / "room.db").exists()


def test_a_folder_is_refused_any_database_but_its_own(postgres, url, tmp_path, empty_room):
    ours, theirs, bare = tmp_path / "ours", postgres.new_database(), postgres.url
    Folder(ours, url).close()
    Folder(tmp_path / "theirs", theirs).close()
    for path, wrong, reason in (
        (ours, bare, "does not hold the room"),
        (ours, theirs, "whose key is not in"),
        (tmp_path / "node", url, "copy room.key"),
        (shutil.copytree(empty_room, tmp_path / "sqlite"), bare, "floorman move"),
    ):
        with pytest.raises(Refusal, match=reason):
            Folder(path, wrong)
    assert remembered_url(ours) == url
    assert not look_at(bare).has_tables
    shutil.copy(ours / "room.key", tmp_path / "node")
    Folder(tmp_path / "node", url).close()


def test_a_lost_key_is_replaced_only_when_its_mark_is_deleted(database, url, tmp_path):
    Folder(tmp_path, url).close()
    (tmp_path / "room.key").unlink()
    with pytest.raises(Refusal, match="whose key"):
        Folder(tmp_path)
    with database.write() as connection:
        connection.execute(text("DELETE FROM key_mark"))
    Folder(tmp_path).close()


def test_a_continuous_copy_is_refused(url, tmp_path, capsys):
    flags = ["--port", "0", "--database", url, "--copy-to", str(tmp_path / "drive")]
    assert run(["serve", "--data", str(tmp_path / "room"), *flags]) == 2
    assert "floorman backup" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
