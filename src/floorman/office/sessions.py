"""Sessions. A browser holds the token, and the database only its hash."""

import hashlib
import secrets
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from floorman.store.looking_up import rows_of
from floorman.store.members_schema import sessions

DAY_MS = 86_400_000
LIFE_MS = 180 * DAY_MS
"""Since the last visit. It is long because a guest has no other way back to their season."""
MAX_SESSIONS_EACH = 100

_FIND = select(sessions.c.member, sessions.c.expires_at).where(
    sessions.c.token_hash == bindparam("hash"), sessions.c.expires_at > bindparam("now")
)


class Session(NamedTuple):
    id: str
    """Names it on a page, and opens nothing."""
    opened_at: int | None
    device: str | None
    address: str | None


def new_token() -> str:
    return secrets.token_urlsafe(32)


def open_session(connection: Connection, member: int, now: int) -> str:
    token = new_token()
    connection.execute(delete(sessions).where(sessions.c.expires_at <= now))
    own = select(sessions.c.token_hash).filter_by(member=member)
    stalest = own.order_by(sessions.c.expires_at.desc()).offset(MAX_SESSIONS_EACH - 1)
    connection.execute(delete(sessions).where(sessions.c.token_hash.in_(stalest)))
    connection.execute(
        insert(sessions).values(
            token_hash=hash_token(token), member=member, opened_at=now, expires_at=now + LIFE_MS
        )
    )
    return token


def find_session(connection: Connection, token: str, now: int) -> tuple[int, bool] | None:
    """Its member, and whether it is time to renew it."""
    for member, expires_at in rows_of(connection, _FIND, {"hash": hash_token(token), "now": now}):
        return member, expires_at < now + LIFE_MS - DAY_MS
    return None


def ended(connection: Connection, tokens: Collection[str], now: int) -> set[str]:
    left = {hash_token(token): token for token in tokens}
    hashes = list(left)
    for at in range(0, len(hashes), 1000):
        among = sessions.c.token_hash.in_(hashes[at : at + 1000])
        running = select(sessions.c.token_hash).where(among, sessions.c.expires_at > now)
        for found in connection.scalars(running):
            del left[found]
    return set(left.values())


def renew_session(connection: Connection, token: str, now: int) -> None:
    connection.execute(
        update(sessions)
        .where(sessions.c.token_hash == hash_token(token))
        .values(expires_at=now + LIFE_MS)
    )


def close_session(connection: Connection, token: str) -> None:
    connection.execute(delete(sessions).where(sessions.c.token_hash == hash_token(token)))


def note_device(connection: Connection, token: str, device: str, address: str) -> None:
    own = update(sessions).filter_by(token_hash=hash_token(token))
    connection.execute(own.values(device=device, address=address))


def sessions_of(connection: Connection, member: int, now: int) -> list[Session]:
    """The newest first."""
    rows = connection.execute(
        select(sessions)
        .where(sessions.c.member == member, sessions.c.expires_at > now)
        .order_by(sessions.c.opened_at.desc().nulls_last(), sessions.c.token_hash)
    )
    return [Session(r.token_hash.hex(), r.opened_at, r.device, r.address) for r in rows]


def close_listed(connection: Connection, member: int, session_id: str) -> None:
    for stored in connection.scalars(select(sessions.c.token_hash).filter_by(member=member)).all():
        if stored.hex() == session_id:
            connection.execute(delete(sessions).filter_by(token_hash=stored))


def close_sessions(connection: Connection, member: int, but: str = "") -> None:
    others = (sessions.c.member == member, sessions.c.token_hash != hash_token(but))
    connection.execute(delete(sessions).where(*others))


def csrf_token(token: str) -> str:
    """What a form must carry to show that it came from a page served to this token's holder."""
    return hash_token(f"csrf:{token}").hex()


def hash_token(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()
