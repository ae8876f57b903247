"""Changing the ways into an account: its password and its authenticator."""

import logging

from sqlalchemy import Connection

from floorman.office import authenticators, claims, members, sanctions, sessions
from floorman.office.members import Member
from floorman.office.office import Office
from floorman.office.open_games import every_game
from floorman.office.passwords import check_password, hash_password, password_matches
from floorman.office.rate_limit import GuessLimit
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.store.staff_log import COMMAND_LINE

log = logging.getLogger(__name__)


class Credentials:
    """The caller closes the sockets of the sessions that these end."""

    def __init__(self, office: Office) -> None:
        self._office = office
        self._passwords = GuessLimit(
            office.everywhere, "password", "wrong passwords", burst=8, every_seconds=30
        )
        self._codes = GuessLimit(
            office.everywhere, "code", "wrong codes", burst=5, every_seconds=180
        )

    async def check_password(self, member: int, typed: str) -> None:
        self._passwords.spend(member)
        stored = await self._office.read(members.password_hash_of, member)
        if not await password_matches(stored, typed):
            raise Refusal("forbidden", "That is not your password.")
        self._passwords.refund(member)

    async def spend_code(self, member: int, typed: str) -> None:
        office = self._office
        try:
            self._codes.spend(member)
        except Refusal:
            log.warning("Member %d is locked out after too many wrong codes", member)
            raise
        await office.write(authenticators.spend_code, office.seal, member, typed, now_ms())
        self._codes.refund(member)

    async def change_password(self, member: int, password: str) -> str:
        """Gives the token of the one session that the member now has."""
        password_hash = await hash_password(check_password(password))

        def change(connection: Connection) -> str:
            claims.set_password(connection, member, password_hash)
            return sessions.open_session(connection, member, now_ms())

        return await self._office.write(change)

    async def claim(self, token: str, password: str) -> tuple[Member, str]:
        """Gives the account's holder, and the hash of their new password."""
        office = self._office
        claim = await office.read(claims.look, token, now_ms())
        await office.read(sanctions.check_may_sign_in, claim.holder.id, now_ms())
        self._check_holds_no_cards(claim)
        password_hash = await hash_password(check_password(password))
        self._check_holds_no_cards(claim)
        await office.write(claims.redeem, token, password_hash, now_ms())
        return claim.holder, password_hash

    async def confirm_authenticator(self, member: int, typed: str, session: str) -> list[str]:
        """Gives the recovery codes. Every session ends but the one that showed a code."""
        office = self._office

        def confirm(connection: Connection) -> list[str]:
            sessions.close_sessions(connection, member, but=session)
            return authenticators.confirm(connection, office.seal, member, session, typed, now_ms())

        self._codes.spend(member)
        codes = await office.write(confirm)
        self._codes.refund(member)
        return codes

    def _check_holds_no_cards(self, claim: claims.Claim) -> None:
        """Or whoever made the link could use it themselves, and see them."""
        self._office.live.room.check_is_up()
        games = every_game(self._office.live.room)
        if claim.made_by != COMMAND_LINE and any(g.tables_of(claim.holder.id) for g in games):
            raise Refusal(
                "stale", "This account has a seat at a table. The link works once it has none."
            )
