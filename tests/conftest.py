import gc
import logging
import os
import shutil

import pytest

from floorman.store.folder import Folder
from tests import on_postgres
from tests.cardroom import CardRoom
from tests.services import Nats, NotInstalled, Postgres

SLOW_FOLDERS = tuple(f"tests/{name}/" for name in ("browser", "docs", "runtime", "web"))


@pytest.fixture(scope="session")
def postgres():
    """Shared: take a `new_database()`. A test that stops it must start it again."""
    yield from _running(Postgres, fsync=False)


@pytest.fixture(scope="session")
def nats():
    yield from _running(Nats)


@pytest.fixture(scope="session", autouse=on_postgres.WANTED)
def _session_on_postgres(postgres):
    on_postgres.server = postgres


@pytest.fixture(autouse=on_postgres.WANTED)
def _test_on_postgres(postgres, request, monkeypatch):
    if request.node.get_closest_marker("sqlite_only"):
        monkeypatch.setattr(on_postgres, "server", None)
    before = set(on_postgres.folders)
    yield
    for url in on_postgres.folders.keys() - before:
        postgres.drop_database(url)
        del on_postgres.folders[url]


def _running(kind, **options):
    try:
        service = kind(**options)
    except NotInstalled as missing:
        pytest.skip(str(missing))
    with service:
        yield service


@pytest.fixture(scope="session")
def empty_room(tmp_path_factory):
    """Migrating takes longer than most tests, so each copies a room that is migrated already."""
    path = tmp_path_factory.mktemp("empty") / "room"
    Folder(path).close()
    return path


@pytest.fixture
def club(tmp_path, empty_room, caplog):
    """A `CardRoom` that must end with clean books, and with no fault logged."""
    room = CardRoom(shutil.copytree(empty_room, tmp_path / "room"))
    yield room
    room.close()
    faults = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not faults, faults[0].exc_text


def pytest_configure():
    # By default Python would go through every collected test again and again, looking for garbage.
    gc.set_threshold(50_000, 10, 10)


def pytest_collection_modifyitems(items):
    """A long file that started last would leave the other workers idle."""
    items.sort(key=lambda item: not item.nodeid.startswith(SLOW_FOLDERS))


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped_in_ci((yield))


def _fail_if_skipped_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI may not skip a test: {report.longrepr}"
    return report
