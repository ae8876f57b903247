"""What the rest of the code may take for granted, on SQLite and on PostgreSQL alike."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from floorman.office.members import add_member
from floorman.store import ledger, staff_log
from floorman.store.cases_schema import case_history, cases
from floorman.store.folder import existing_database
from floorman.store.members_schema import members
from floorman.store.moving import all_tables
from floorman.store.schema import accounts, games, metadata
from floorman.store.staff_schema import staff_log as lines


@pytest.fixture
def database(room_path):
    with closing(existing_database(room_path)) as database:
        yield database


def open_accounts(database, **balances):
    with database.write() as connection:
        rows = [{"book": "money", "name": name, "balance": n} for name, n in balances.items()]
        connection.execute(insert(accounts), rows)


def refused(database, statement):
    with pytest.raises(IntegrityError) as caught, database.write() as connection:
        connection.execute(statement)
    return str(caught.value.orig)


def test_the_migrations_make_every_table_as_the_code_knows_it(database):
    assert all_tables()
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_read_is_one_view(database):
    count = select(func.count()).select_from(accounts)
    with database.read() as connection:
        assert connection.scalar(count) == 0
        open_accounts(database, rake=1)
        assert connection.scalar(count) == 0


def test_writers_with_no_lock_in_common_take_turns(database, room_path):
    open_accounts(database, rake=0)

    def count_to_40(_):
        with closing(existing_database(room_path)) as own:
            for _ in range(40):
                with own.write() as connection:
                    seen = ledger.balance(connection, "money", "rake")
                    connection.execute(update(accounts).values(balance=seen + 1))

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(count_to_40, range(3)))
    with database.read() as connection:
        assert ledger.balance(connection, "money", "rake") == 120


def test_integers_have_64_bits_and_their_sums_are_integers(database):
    open_accounts(database, a=2**53, b=3)
    with database.write() as connection:
        connection.execute(insert(games).values(id=2**40, kind="cash", opened_at=0))
        assert connection.scalar(select(members.c.id).filter_by(id=2**53)) is None
        total = func.sum(accounts.c.balance)
        figures = connection.execute(select(total, total // 2)).one()
    assert [(type(each), each) for each in figures] == [(int, 2**53 + 3), (int, 2**52 + 1)]


def test_any_text_comes_back_as_it_was_in_the_order_of_its_bytes(database):
    names = ["a", "a\0", "a\0b", "a\1", "a\1\1", "a\2", "B", "é", "till", "till:1", "tillx", "🂡"]
    open_accounts(database, **dict.fromkeys(names, 1))
    with database.read() as connection:
        name = select(accounts.c.name).order_by(accounts.c.name)
        assert connection.scalars(name).all() == sorted(names)
        assert connection.scalars(name.filter_by(name="a\0b")).all() == ["a\0b"]
        tills = connection.scalars(name.where(ledger.of_kind("money", "till")))
        assert tills.all() == ["till", "till:1"]


def test_guests_alone_may_share_a_name(database):
    with database.write() as connection:
        for kind in "guest", "guest":
            add_member(connection, kind, "Ann", 0)
        connection.execute(update(members).filter_by(id=1).values(kind="member"))
    assert "unique" in refused(database, update(members).values(kind="member")).lower()


def test_the_staff_log_and_a_cases_history_only_grow(database):
    deed = staff_log.Deed(0, 1, "owner", "staff", "hire", "/", "\0")
    said = {"case_id": 1, "at": 0, "by": 1, "member": 1, "game": 0, "deed": "note", "text": "Ann"}
    case = dict.fromkeys(("kind", "subject", "clause", "reason", "slip"), "")
    with database.write() as connection:
        staff_log.append(connection, deed)
        connection.execute(insert(cases).values(opened_at=0, upheld=False, **case))
        connection.execute(insert(case_history).values(said))
    for change in (
        update(lines).values(member=2),
        delete(lines),
        insert(lines).values(id=0, hash=b"", **deed._asdict()),
        update(case_history).values(by=2),
        update(case_history).values(text="Bob"),
        delete(case_history),
    ):
        assert "cannot be changed" in refused(database, change)
    with database.write() as connection:
        connection.execute(update(case_history).values(text="[erased]"))
        assert not list(staff_log.faults(connection))
