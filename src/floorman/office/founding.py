"""A room's first start: the one-time link that makes its owner and opens its first tables."""

import secrets

from msgspec import Struct
from sqlalchemy import Connection

from floorman.office import members, publishing, sessions
from floorman.office.office import Office
from floorman.office.passwords import hash_password
from floorman.office.settings import save_settings
from floorman.office.stakes import first_stakes
from floorman.refusal import Refusal
from floorman.rules.settings import HouseRules
from floorman.runtime.live import now_ms

_SPENT = "This link has been used, or the room has printed a newer one."


class Currency(Struct, frozen=True):
    code: str
    symbol: str
    decimals: int


def currency(typed: str) -> Currency:
    from babel import numbers  # Slow to load, and most starts do not need it.

    code = typed.strip().upper()
    if not numbers.is_currency(code):
        raise Refusal("malformed", "A currency is a three-letter code, such as EUR or USD.")
    symbol = numbers.get_currency_symbol(code, "en")
    return Currency(code, symbol, numbers.get_currency_precision(code))


class Founding:
    def __init__(self, office: Office) -> None:
        self._office = office
        self._token: str | None = secrets.token_urlsafe(24)
        if office.live.is_shared:
            self._token = office.seal.derived("founding").close(b"owner").hex()

    @property
    def token(self) -> str | None:
        """Each start has a new one, unless there may be several nodes, which must agree on it."""
        if self._token:
            with self._office.database.read() as connection:
                self._token = None if members.has_owner(connection) else self._token
        return self._token

    def check(self, token: str) -> None:
        wanted = self.token
        if wanted is None or not secrets.compare_digest(token.encode(), wanted.encode()):
            raise Refusal("not_found", _SPENT)

    async def found(
        self, *, owner: str, password: str, room: str, money: Currency, zone: str, rules: HouseRules
    ) -> str:
        """Gives the owner's session token."""
        office = self._office
        password_hash = await hash_password(password)

        def make_owner(connection: Connection) -> tuple[int, str]:
            if members.has_owner(connection):
                raise Refusal("not_found", _SPENT)
            now = now_ms()
            member = members.add_member(
                connection, "member", owner, now, password_hash=password_hash, role="owner"
            )
            save_settings(
                connection,
                name=room,
                currency=money.code,
                symbol=money.symbol,
                decimals=money.decimals,
                time_zone=zone,
                first_steps_shown=True,
            )
            publishing.adopt(connection, rules, by=member)
            return member, sessions.open_session(connection, member, now)

        stakes = first_stakes(rules, money.symbol, money.decimals)
        member, session = await office.write(make_owner)
        office.reload_settings()
        await publishing.apply_published(office)
        for terms in stakes:
            await office.live.open_game(terms, by=member)
        return session
