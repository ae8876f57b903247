"""Signing up, signing in and out, and coming in as a guest. Each way in gives a session token."""

from sqlalchemy import Connection

from floorman.office import members, sessions
from floorman.office.members import Member
from floorman.office.names import MAX_NAME_LENGTH, clean_name, name_key
from floorman.office.office import Office
from floorman.office.passwords import check_password, hash_password, password_matches
from floorman.office.rate_limit import RateLimit
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms


class Reception:
    """`address` is where a request came from. A whole club may share one, so bursts are large."""

    def __init__(self, office: Office) -> None:
        self._office = office
        self._sign_ups = RateLimit("new accounts from here", burst=40, every_seconds=20)
        self._guests = RateLimit("new guests from here", burst=60, every_seconds=10)
        self._tries_at_name = RateLimit("tries at that name", burst=8, every_seconds=30)
        self._tries = RateLimit("tries to sign in from here", burst=40, every_seconds=5)

    async def sign_up(self, address: str, name: str, password: str, guest: Member | None) -> str:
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
                member = members.enrol_guest(connection, guest.id, name, password_hash)
            else:
                member = members.add_member(
                    connection, "member", name, now, password_hash=password_hash
                )
            return sessions.open_session(connection, member, now)

        if guest is None:
            return await office.write(enrol)
        with office.door.renaming(guest, name):
            token = await office.write(enrol)
            office.directory.forget(guest.id)
        return token

    async def sign_in(self, address: str, name: str, password: str) -> str:
        name = name[: MAX_NAME_LENGTH * 4]
        # By address as well as name, so that a stranger cannot lock a member out.
        attempt = (address, name_key(name))
        self._tries_at_name.spend(attempt)
        self._tries.spend(address)
        member = await self._office.read(members.holder_of, name)
        stored = await self._office.read(members.password_hash_of, member.id) if member else None
        if not await password_matches(stored, password) or member is None:
            raise Refusal("forbidden", "That name and password do not match.")
        self._tries_at_name.refund(attempt)
        self._tries.refund(address)
        return await self._office.write(sessions.open_session, member.id, now_ms())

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
