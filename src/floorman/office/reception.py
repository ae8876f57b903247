"""Signing up, signing in and out, and coming in as a guest. Each way in gives a session token."""

import logging
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from floorman.office import authenticators, members, sanctions, sessions
from floorman.office.credentials import Credentials
from floorman.office.members import Member
from floorman.office.membership import joining
from floorman.office.names import MAX_NAME_LENGTH, clean_name, name_key
from floorman.office.office import Office
from floorman.office.passwords import (
    check_password,
    check_room_to_hash,
    hash_password,
    password_matches,
)
from floorman.office.rate_limit import GuessLimit, RateLimit
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms

log = logging.getLogger(__name__)

CODE_MINUTES = 5


class CodeDue(NamedTuple):
    """The password was right. With this ticket, an authenticator's code finishes the sign-in."""

    ticket: str


class _Waiting(NamedTuple):
    member: int
    password_hash: str | None
    expires_at: int


def _open_session(connection: Connection, member: int, password_hash: str | None) -> str:
    if members.password_hash_of(connection, member) != password_hash:
        raise Refusal("stale", "That password has just been changed. Sign in again.")
    sanctions.check_may_sign_in(connection, member, now_ms())
    return sessions.open_session(connection, member, now_ms())


class Reception:
    """`address` is where a request came from. A whole club may share one, so bursts are large."""

    def __init__(self, office: Office, credentials: Credentials) -> None:
        self._office = office
        self._credentials = credentials
        self._waiting: dict[str, _Waiting] = {}
        self._await_code = office.everywhere("code due", self._await_code_here)
        self._sign_ups = RateLimit("new accounts from here", burst=400, every_seconds=20)
        self._guests = RateLimit("new guests from here", burst=400, every_seconds=10)
        guesses = partial(GuessLimit, office.everywhere)
        self._tries_at_name = guesses("name here", "tries at that name", burst=8, every_seconds=30)
        self._tries = guesses("here", "tries to sign in from here", burst=300, every_seconds=5)
        # Looser than one address is allowed at a name, so only guessing from many can reach it.
        self._tries_from_anywhere = guesses(
            "name", "tries at that name", burst=100, every_seconds=10
        )

    async def sign_up(
        self,
        address: str,
        name: str,
        password: str,
        guest: Member | None,
        given: joining.Particulars,
    ) -> str:
        """A guest who signs up keeps their history."""
        office = self._office
        name = clean_name(name)
        check_password(password)
        await office.read(members.check_name_is_free, name)
        self._sign_ups.spend(address)
        password_hash = await hash_password(password)

        def enrol(connection: Connection) -> str:
            now = now_ms()
            if guest:
                member = members.enrol_guest(connection, guest.id, name, password_hash, now)
            else:
                member = members.add_member(
                    connection, "member", name, now, password_hash=password_hash
                )
            joining.join(connection, office.settings, member, name, given, now)
            return sessions.open_session(connection, member, now)

        if guest is None:
            return await office.write(enrol)
        with office.door.renaming(guest, name):
            token = await office.write(enrol)
            office.directory.forget(guest.id)
        return token

    async def sign_in(self, address: str, name: str, password: str) -> str | CodeDue:
        name = name[: MAX_NAME_LENGTH * 4]
        # By address as well as name, so that a stranger cannot lock a member out.
        counts = (
            (self._tries_at_name, (address, name_key(name))),
            (self._tries, address),
            (self._tries_from_anywhere, name_key(name)),
        )
        # A try that is turned away is not counted: a flood of them would push out those that are.
        check_room_to_hash()
        try:
            for limit, key in counts:
                limit.check(key)
        except Refusal:
            # Not the name: people type their password there.
            log.warning("A sign-in from %s is locked out after too many tries", address)
            raise
        for limit, key in counts:
            limit.spend(key)
        member = await self._office.read(members.holder_of, name)
        stored = await self._office.read(members.password_hash_of, member.id) if member else None
        if not await password_matches(stored, password) or member is None:
            raise Refusal("forbidden", "That name and password do not match.")
        for limit, key in counts:
            limit.refund(key)
        return await self.after_password(member.id, stored)

    async def after_password(self, member: int, password_hash: str | None) -> str | CodeDue:
        if not await self._office.read(authenticators.in_use, member):
            return await self._office.write(_open_session, member, password_hash)
        now, ticket = now_ms(), sessions.new_token()
        self._await_code(ticket, _Waiting(member, password_hash, now + CODE_MINUTES * 60_000))
        return CodeDue(ticket)

    def _await_code_here(self, ticket: str, new: _Waiting) -> None:
        self._waiting = {key: w for key, w in self._waiting.items() if w.member != new.member}
        self._waiting[ticket] = new

    async def give_code(self, ticket: str, code: str) -> str:
        waiting = self._waiting.get(ticket)
        if waiting is None or waiting.expires_at <= now_ms():
            raise Refusal("stale", "That took too long. Sign in again.")
        await self._credentials.spend_code(waiting.member, code)
        self._await_code(ticket, waiting._replace(expires_at=0))
        return await self._office.write(_open_session, waiting.member, waiting.password_hash)

    async def welcome_guest(self, address: str, name: str | None = None) -> tuple[int, str]:
        """The new guest's id and token. Without a name they get a number."""
        name = None if name is None else clean_name(name)
        self._guests.spend(address)

        def welcome(connection: Connection) -> tuple[int, str]:
            now = now_ms()
            if name is None:
                guest = members.add_numbered_guest(connection, now)
            else:
                guest = members.add_member(connection, "guest", name, now)
            return guest, sessions.open_session(connection, guest, now)

        return await self._office.write(welcome)
