from contextlib import closing

from sqlalchemy import select

from floorman.store.batch import EntryRow
from floorman.store.database import Database
from floorman.store.inserting import insert_rows
from floorman.store.schema import entries


def test_any_number_of_rows_is_inserted_once_each(tmp_path):
    counts = 0, 1, 8, 9, 31, 64, 65, 203
    batches = [[EntryRow(count, 1, n, b"%d" % n, b"#") for n in range(count)] for count in counts]
    with closing(Database(tmp_path / "room.db")) as database, database.write() as connection:
        for rows in batches:
            insert_rows(connection, entries, rows)
        stored = connection.execute(select(entries).order_by("game", "seq")).all()
    assert list(map(tuple, stored)) == [row for rows in batches for row in rows]


def test_a_look_up_sees_each_commit_and_holds_no_view_open(tmp_path):
    newest = select(entries.c.seq).order_by(entries.c.seq.desc())
    with closing(Database(tmp_path / "room.db")) as database:
        for seq in range(5):
            with database.write() as connection:
                insert_rows(connection, entries, [EntryRow(1, 1, seq, b"", b"")])
            with database.look_up() as connection:
                assert connection.execute(newest).first() == (seq,)
