"""One-time links that set a password: for new staff, a forgotten one, or an imported account."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from floorman.office import authenticators, members, sessions, staff
from floorman.office.members import Member
from floorman.office.roles import POWERS
from floorman.office.sessions import DAY_MS
from floorman.refusal import Refusal
from floorman.store.staff_log import COMMAND_LINE
from floorman.store.staff_schema import claims

RESET_DAYS = 1
IMPORT_DAYS = 30
"""For a player who has never had a password."""

SPENT = "That link has been used, or is too old. Ask the room's staff for another."


class Claim(NamedTuple):
    holder: Member
    made_by: int
    drops_authenticator: bool


class Link(NamedTuple):
    path: str
    expires_at: int


def make_link(
    connection: Connection,
    member: int,
    by: Member | None,
    now: int,
    *,
    drops_authenticator: bool = False,
    api_token: int | None = None,
) -> Link:
    """It replaces the member's last. `by` is None at the command line.

    Only its hash is stored, so it cannot be shown again.
    """
    holder = members.full_member(connection, member)
    if by:
        staff.check_answers_to(holder, by)
        if by.id == member:
            raise Refusal("forbidden", "Change your own password under Account.")
        if drops_authenticator and not by.may("own"):
            raise Refusal("forbidden", "Only an owner may take an authenticator off.")
    imported = not holder.staff and members.password_hash_of(connection, member) is None
    token, expires_at = (
        sessions.new_token(),
        now + DAY_MS * (IMPORT_DAYS if imported else RESET_DAYS),
    )
    cancel(connection, member)
    connection.execute(
        insert(claims),
        {
            "member": member,
            "token_hash": sessions.hash_token(token),
            "made_by": by.id if by else COMMAND_LINE,
            "expires_at": expires_at,
            "drops_authenticator": drops_authenticator,
            "api_token": api_token,
        },
    )
    return Link(f"/claim/{token}", expires_at)


def cancel(connection: Connection, member: int) -> None:
    connection.execute(delete(claims).where(claims.c.member == member))


def cancel_made_with(connection: Connection, api_token: int) -> None:
    connection.execute(delete(claims).where(claims.c.api_token == api_token))


def look(connection: Connection, token: str, now: int) -> Claim:
    row = connection.execute(
        select(claims).where(
            claims.c.token_hash == sessions.hash_token(token), claims.c.expires_at > now
        )
    ).first()
    if row is None:
        raise Refusal("not_found", SPENT)
    holder = members.full_member(connection, row.member)
    if row.made_by != COMMAND_LINE:
        maker = members.full_member(connection, row.made_by)
        if not _could_still_make(maker, holder, by_api=row.api_token is not None):
            raise Refusal("not_found", SPENT)
    return Claim(holder, row.made_by, row.drops_authenticator)


def _could_still_make(maker: Member, holder: Member, *, by_api: bool) -> bool:
    """A link's maker may have kept it, and either role may have changed since."""
    if by_api:
        return maker.may("own") and not holder.staff
    return "manage" in POWERS[maker.role] and staff.answers_to(holder, maker)


def redeem(connection: Connection, token: str, password_hash: str, now: int) -> None:
    claim = look(connection, token, now)
    set_password(connection, claim.holder.id, password_hash)
    if claim.drops_authenticator:
        authenticators.remove(connection, claim.holder.id)


def set_password(connection: Connection, member: int, password_hash: str) -> None:
    """Every other way in ends: the member's sessions, and any link."""
    members.set_password_hash(connection, member, password_hash)
    sessions.close_sessions(connection, member)
    cancel(connection, member)
