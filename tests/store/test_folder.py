from contextlib import closing

import msgspec
import pytest

from floorman.refusal import Refusal
from floorman.store import codec
from floorman.store.folder import Folder, existing_database


def test_a_second_server_in_the_same_folder_is_refused(room_path):
    with closing(Folder(room_path)), pytest.raises(Refusal, match="Another Floorman is running"):
        Folder(room_path)


def test_commits_are_fully_durable_and_the_key_is_private(tmp_path):
    folder = Folder(tmp_path / "room")
    with folder.database.read() as connection:
        pragmas = [f"PRAGMA {name}" for name in ("journal_mode", "synchronous")]
        assert [connection.exec_driver_sql(pragma).scalar() for pragma in pragmas] == ["wal", 2]
    assert (folder.path / "room.key").stat().st_mode & 0o077 == 0
    folder.close()


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (tmp_path / "room.db").write_bytes(b"not a database" * 100)
    with pytest.raises(Refusal, match="cannot be opened"):
        existing_database(tmp_path)
    assert (tmp_path / "room.db").read_bytes() == b"not a database" * 100


def test_a_newer_schema_or_log_is_refused(room_path):
    folder = Folder(room_path)
    with folder.database.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    folder.close()
    with pytest.raises(Refusal, match="newer Floorman"):
        existing_database(room_path)
    with pytest.raises(Refusal, match="newer Floorman"):
        codec.Codec(None).decode_entry(msgspec.msgpack.encode([codec.FORMAT + 1, 0, 0, [["new"]]]))
