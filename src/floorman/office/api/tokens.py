"""Bearer tokens. Only a hash is stored, and a token acts for the owner who made it."""

from collections.abc import Collection
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import Connection, Row, func, insert, select, update

from floorman.office import claims, sessions
from floorman.refusal import Refusal
from floorman.store.api_schema import api_tokens

Scope = Literal[
    "members:read",
    "members:write",
    "balances:read",
    "balances:write",
    "tables:read",
    "tournaments:read",
    "tournaments:write",
    "hands:read",
]

SCOPES: dict[Scope, str] = {
    "members:read": "Names, dates of birth and contact details",
    "members:write": "Add members, and get their claim links",
    "balances:read": "Balances and ledger entries",
    "balances:write": "Credit and debit any member, as a cashier",
    "tables:read": "Stakes, tables and who sits there",
    "tournaments:read": "Tournaments, their players and results",
    "tournaments:write": "Register any member, at their cost",
    "hands:read": "Finished hands, as a spectator saw them",
}

MAX_TOKENS = 50
MAX_NAME_LENGTH = 60
USUAL_PER_MINUTE = 600
MAX_PER_MINUTE = 60_000

_PREFIX = "floorman_"
_STANDS = api_tokens.c.revoked_at.is_(None)


class Token(Struct, frozen=True):
    id: int
    name: str
    scopes: list[str]
    per_minute: int
    made_by: int
    made_at: int
    used_at: int | None
    revoked_at: int | None


_TOKENS = select(*(api_tokens.c[field] for field in Token.__struct_fields__))


def _token(row: Row[Any]) -> Token:
    return Token(**row._asdict() | {"scopes": row.scopes.split()})


def make(
    connection: Connection, name: str, scopes: Collection[Scope], per_minute: int, by: int, now: int
) -> str:
    """Gives the secret, which cannot be had again."""
    if (connection.scalar(select(func.count()).where(_STANDS)) or 0) >= MAX_TOKENS:
        raise Refusal("too_large", f"A room has at most {MAX_TOKENS} tokens. Revoke one first.")
    secret = _PREFIX + sessions.new_token()
    row = insert(api_tokens).values(
        token_hash=sessions.hash_token(secret),
        name=name,
        scopes=" ".join(scopes),
        per_minute=per_minute,
        made_by=by,
        made_at=now,
    )
    connection.execute(row)
    return secret


def find(connection: Connection, secret: str) -> Token | None:
    matching = _TOKENS.where(_STANDS, api_tokens.c.token_hash == sessions.hash_token(secret))
    row = connection.execute(matching).first()
    return _token(row) if row else None


def listed(connection: Connection) -> list[Token]:
    """All that stand, and then the newest of the revoked."""
    in_order = _TOKENS.order_by(~_STANDS, api_tokens.c.id.desc()).limit(2 * MAX_TOKENS)
    return [_token(row) for row in connection.execute(in_order)]


def note_use(connection: Connection, token: int, now: int) -> None:
    connection.execute(update(api_tokens).filter_by(id=token).values(used_at=now))


def revoke(connection: Connection, token: int, now: int) -> None:
    revoking = update(api_tokens).filter_by(id=token).where(_STANDS).values(revoked_at=now)
    if not connection.execute(revoking).rowcount:
        raise Refusal("not_found", "There is no such token, or it is revoked already.")
    claims.cancel_made_with(connection, token)
