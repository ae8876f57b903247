"""Sessions. A browser holds the token, and the database only its hash."""

import hashlib
import secrets

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from floorman.store.members_schema import sessions

DAY_MS = 86_400_000
LIFE_MS = 180 * DAY_MS
"""Since the last visit. It is long because a guest has no other way back to their season."""

_FIND = select(sessions.c.member, sessions.c.expires_at).where(
    sessions.c.token_hash == bindparam("hash"), sessions.c.expires_at > bindparam("now")
)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def open_session(connection: Connection, member: int, now: int) -> str:
    token = new_token()
    connection.execute(delete(sessions).where(sessions.c.expires_at <= now))
    connection.execute(
        insert(sessions).values(token_hash=_hash(token), member=member, expires_at=now + LIFE_MS)
    )
    return token


def find_session(connection: Connection, token: str, now: int) -> tuple[int, bool] | None:
    """Its member, and whether it is time to renew it."""
    row = connection.execute(_FIND, {"hash": _hash(token), "now": now}).first()
    return (row.member, row.expires_at < now + LIFE_MS - DAY_MS) if row else None


def renew_session(connection: Connection, token: str, now: int) -> None:
    connection.execute(
        update(sessions)
        .where(sessions.c.token_hash == _hash(token))
        .values(expires_at=now + LIFE_MS)
    )


def close_session(connection: Connection, token: str) -> None:
    connection.execute(delete(sessions).where(sessions.c.token_hash == _hash(token)))


def csrf_token(token: str) -> str:
    """What a form must carry to show that it came from a page served to this token's holder."""
    return _hash(f"csrf:{token}").hex()


def _hash(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()
