import pytest
from sqlalchemy import Connection

from floorman.office import claims, staff
from floorman.office.api import tokens
from floorman.office.members import add_member, full_member, password_hash_of
from floorman.office.sessions import DAY_MS
from floorman.refusal import Refusal


@pytest.mark.parametrize(
    ("role", "password_hash", "days"),
    [("player", None, 30), ("player", "x", 1), ("floor", None, 1)],
)
def test_only_an_imported_players_link_lasts_a_month(
    connection: Connection, role: str, password_hash: str | None, days: int
) -> None:
    owner = full_member(connection, add_member(connection, "member", "Olive", 0, role="owner"))
    member = add_member(connection, "member", "Ann", 0, role=role, password_hash=password_hash)
    token = claims.make_link(connection, member, owner, 0).path.removeprefix("/claim/")
    with pytest.raises(Refusal, match="too old"):
        claims.redeem(connection, token, "new", days * DAY_MS)
    claims.redeem(connection, token, "new", days * DAY_MS - 1)
    assert password_hash_of(connection, member) == "new"


@pytest.mark.parametrize("kind", ["guest", "scripted"])
def test_only_a_full_member_has_an_account_to_claim(connection: Connection, kind: str) -> None:
    with pytest.raises(Refusal, match="no such member"):
        claims.make_link(connection, add_member(connection, kind, "Ann", 0), None, 0)


@pytest.mark.parametrize("role", ["cashier", "floor", "moderator"])
def test_a_link_stops_when_its_maker_is_no_longer_a_manager(connection: Connection, role) -> None:
    maker = full_member(connection, add_member(connection, "member", "Max", 0, role="manager"))
    link = claims.make_link(connection, add_member(connection, "member", "Ann", 0), maker, 0)
    token = link.path.removeprefix("/claim/")
    assert claims.look(connection, token, 0).holder.name == "Ann"
    staff.set_role(connection, maker.id, role)
    with pytest.raises(Refusal, match="has been used"):
        claims.look(connection, token, 0)


def test_an_api_tokens_link_opens_no_account_with_a_role(connection: Connection) -> None:
    owner = full_member(connection, add_member(connection, "member", "Olive", 0, role="owner"))
    tokens.make(connection, "Shop", ["members:write"], 60, owner.id, 0)
    [shop], ann = tokens.listed(connection), add_member(connection, "member", "Ann", 0)
    link = claims.make_link(connection, ann, owner, 0, api_token=shop.id)
    token = link.path.removeprefix("/claim/")
    assert claims.look(connection, token, 0).holder.id == ann
    staff.set_role(connection, ann, "cashier")
    with pytest.raises(Refusal, match="has been used"):
        claims.look(connection, token, 0)
