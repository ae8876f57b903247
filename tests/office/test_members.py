import importlib
import pkgutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import Connection, delete, select

import floorman.store
from floorman.money.transfers import MONEY, OUTSIDE, PLAY, Transfer, member_account
from floorman.office import play_chips, sessions
from floorman.office.members import add_member, search
from floorman.office.rate_limit import RateLimit
from floorman.office.settings import RoomSettings, load_settings, save_settings
from floorman.refusal import Refusal
from floorman.rules.loading import amended, preset
from floorman.store import home_schema, ledger, members_schema, schedule_schema
from floorman.store.schema import metadata


def test_the_migrated_schema_equals_the_metadata(connection: Connection) -> None:
    for module in pkgutil.iter_modules(floorman.store.__path__):
        if module.name.endswith("schema"):
            importlib.import_module(f"floorman.store.{module.name}")
    assert home_schema.metadata is schedule_schema.metadata is metadata
    assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_an_id_is_never_given_out_twice(connection: Connection) -> None:
    first = add_member(connection, "guest", "Ann", 0)
    connection.execute(delete(members_schema.members))
    assert add_member(connection, "guest", "Bob", 0) > first


def test_members_own_their_name_and_guests_share_theirs(connection: Connection) -> None:
    add_member(connection, "guest", "Tom", 0)
    member = add_member(connection, "member", "Tom", 0)
    add_member(connection, "guest", "Tom", 0)
    with pytest.raises(Refusal, match="taken"):
        add_member(connection, "member", "T0M", 0)
    assert [found.id for found in search(connection, "OM", 10)] == [member]
    assert search(connection, "x%", 10) == []


def test_mem_3_play_chips_are_refilled_only_when_low(connection: Connection) -> None:
    member = add_member(connection, "member", "Ann", 0)
    account = member_account(member)

    def lose(amount: int) -> None:
        lost = Transfer(PLAY, account, OUTSIDE, amount, "withdrawal")
        ledger.post(connection, [ledger.Posting(lost, 0)])

    lose(5000)
    assert play_chips.refill(connection, member, 0) == 5000
    lose(1)
    assert play_chips.refill(connection, member, 0) == 10_000
    assert ledger.balance(connection, PLAY, account) == 10_000
    assert ledger.balance(connection, MONEY, account) == 0


def test_a_session_is_stored_hashed_and_lasts_while_it_is_used(connection: Connection) -> None:
    member = add_member(connection, "member", "Ann", 0)
    token = sessions.open_session(connection, member, 0)
    assert token not in repr(connection.execute(select(members_schema.sessions)).all())
    assert sessions.find_session(connection, token, 1) == (member, False)
    assert sessions.find_session(connection, token, sessions.LIFE_MS - 1) == (member, True)
    assert sessions.find_session(connection, token, sessions.LIFE_MS) is None
    sessions.renew_session(connection, token, sessions.LIFE_MS - 1)
    assert sessions.find_session(connection, token, sessions.LIFE_MS) == (member, False)


def test_settings_are_remembered(connection: Connection) -> None:
    rules = amended(preset("casino"), {"rake.percent": "2.5"})
    save_settings(connection, name="Old", rules=rules)
    save_settings(connection, name="New")
    assert load_settings(connection) == RoomSettings(name="New", rules=rules)


def test_a_rate_limit_allows_a_burst_and_then_its_rate() -> None:
    now = 0.0
    limit = RateLimit("tries", burst=3, every_seconds=10, clock=lambda: now)
    for _ in range(3):
        limit.spend("a")
    with pytest.raises(Refusal, match="Try again in 10 seconds"):
        limit.spend("a")
    limit.spend("b")
    now = 10.0
    limit.spend("a")
    with pytest.raises(Refusal):
        limit.spend("a")
