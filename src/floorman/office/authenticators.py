"""A second step at sign-in: codes from an authenticator app (RFC 6238), or a recovery code."""

import base64
import secrets

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from sqlalchemy import Connection, delete, func, insert, select, update

from floorman.office.sessions import hash_token
from floorman.refusal import Refusal
from floorman.store.seal import Seal
from floorman.store.staff_schema import authenticators, recovery_codes

STEP_SECONDS = 30
RECOVERY_CODES = 8

_WRONG = "That code is wrong, or has been used. Wait for the next, and check the phone's clock."
_KEY_LOST = (
    "The room has lost the key to your authenticator. Use a recovery code, or ask an owner for a "
    "link that takes it off."
)


def in_use(connection: Connection, member: int) -> bool:
    return connection.scalar(select(authenticators.c.secret).filter_by(member=member)) is not None


def recovery_codes_left(connection: Connection, member: int) -> int:
    own = select(func.count()).where(recovery_codes.c.member == member)
    return connection.execute(own).scalar_one()


def begin(connection: Connection, seal: Seal, member: int, session: str) -> None:
    """Only this session can finish. One that is in use stays so until then."""
    draft = seal.close(hash_token(session) + secrets.token_bytes(20))
    drafted = update(authenticators).filter_by(member=member).values(draft=draft)
    if not connection.execute(drafted).rowcount:
        connection.execute(insert(authenticators).values(member=member, draft=draft, last_step=0))


def draft_of(connection: Connection, seal: Seal, member: int, session: str) -> bytes:
    sealed = connection.scalar(select(authenticators.c.draft).filter_by(member=member))
    draft = seal.open(sealed) if sealed else None
    if draft is None or not draft.startswith(hash_token(session)):
        raise Refusal("stale", "No authenticator is being set up. Start again under Account.")
    return draft.removeprefix(hash_token(session))


def as_typed(secret: bytes) -> str:
    return _in_fours(base64.b32encode(secret).decode(), " ")


def as_scanned(secret: bytes, member_name: str, room_name: str) -> str:
    # An app takes the first colon for the end of the issuer.
    account, issuer = (name.replace(":", " ") for name in (member_name, room_name))
    return _generator(secret).get_provisioning_uri(account, issuer)


def confirm(
    connection: Connection, seal: Seal, member: int, session: str, typed: str, now: int
) -> list[str]:
    """Put the draft in use. Gives the new recovery codes, of which only hashes are kept."""
    secret = draft_of(connection, seal, member, session)
    step = _step_of(secret, _plain(typed), now)
    if not step:
        raise Refusal("forbidden", _WRONG)
    remove(connection, member)
    connection.execute(
        insert(authenticators).values(member=member, secret=seal.close(secret), last_step=step)
    )
    codes = [base64.b32encode(secrets.token_bytes(10)).decode() for _ in range(RECOVERY_CODES)]
    connection.execute(
        insert(recovery_codes), [{"member": member, "code_hash": hash_token(c)} for c in codes]
    )
    return [_in_fours(code, "-") for code in codes]


def spend_code(connection: Connection, seal: Seal, member: int, typed: str, now: int) -> None:
    """A recovery code needs no key, so it works even if the room's is lost."""
    code = _plain(typed)
    recovered = delete(recovery_codes).filter_by(member=member, code_hash=hash_token(code))
    if connection.execute(recovered).rowcount:
        return
    sealed = connection.scalar(select(authenticators.c.secret).filter_by(member=member))
    secret = seal.open(sealed) if sealed else None
    if sealed and secret is None:
        raise Refusal("forbidden", _KEY_LOST)
    step = _step_of(secret, code, now) if secret else 0
    unused = (authenticators.c.member == member, authenticators.c.last_step < step)
    spent = update(authenticators).where(*unused).values(last_step=step)
    if not connection.execute(spent).rowcount:
        raise Refusal("forbidden", _WRONG)


def remove(connection: Connection, member: int) -> None:
    for table in authenticators, recovery_codes:
        connection.execute(delete(table).filter_by(member=member))


def _generator(secret: bytes) -> TOTP:
    return TOTP(secret, 6, SHA1(), STEP_SECONDS)


def _step_of(secret: bytes, code: str, now: int) -> int:
    """0 for a wrong code. The steps on either side count, as clocks differ."""
    generator, current = _generator(secret), now // 1000 // STEP_SECONDS
    for step in current + 1, current, current - 1:
        if secrets.compare_digest(generator.generate(step * STEP_SECONDS), code.encode()):
            return step
    return 0


def _plain(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


def _in_fours(text: str, between: str) -> str:
    return between.join(text[start : start + 4] for start in range(0, len(text), 4))
