import shutil

import pytest

from floorman.store.folder import remember_url


@pytest.fixture(params=["sqlite", "postgres"])
def room_path(request, tmp_path, empty_room):
    """The folder of an empty room, on each database."""
    path = tmp_path / "room"
    if request.param == "sqlite":
        return shutil.copytree(empty_room, path)
    path.mkdir()
    remember_url(path, request.getfixturevalue("url"))
    return path


@pytest.fixture
def url(postgres):
    """Of a PostgreSQL database that is migrated, and holds no room."""
    url = postgres.new_database()
    yield url
    postgres.drop_database(url)
