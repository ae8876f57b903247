"""Idempotency: a write is done once for its key, and its answer is kept for the repeats."""

from typing import NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, insert, select

from floorman.office.members import Member
from floorman.refusal import Refusal
from floorman.store import staff_log
from floorman.store.api_schema import api_answers
from floorman.store.seal import Seal


class KeyReused(Exception):
    """The key has been used for a different request."""


class Answered(Exception):
    """Another node has answered the same request meanwhile."""

    def __init__(self, answer: bytes) -> None:
        self.answer = answer


class Done(NamedTuple):
    answer: object
    member: int
    """Whom it concerns. The answer is erased with their data."""
    details: str
    """For the staff log, so with no name or free text."""


class Earlier(NamedTuple):
    answer: bytes | None
    """None if it was begun, and its outcome was never stored."""
    entries_before: int


class Write(msgspec.Struct, frozen=True):
    token: int
    owner: Member
    key_hash: bytes
    request_hash: bytes
    action: str
    path: str
    seal: Seal

    @property
    def slip(self) -> str:
        """So that the ledger or the game knows a repeat for itself."""
        return f"api:{self.token}:{self.key_hash.hex()}"[:40]

    def earlier(self, connection: Connection) -> Earlier | None:
        row = connection.execute(select(api_answers).where(self._is_mine())).first()
        if row is None:
            return None
        if row.request_hash != self.request_hash:
            raise KeyReused
        if row.answer is None:
            return Earlier(None, row.entries_before)
        if answer := self.seal.open(row.answer):
            return Earlier(answer, 0)
        raise Refusal("repeated", "That was done already. Its answer was lost with the room's key.")

    def unanswered(self, connection: Connection) -> Earlier | None:
        """A try that was only begun. Raises `Answered` if one was finished."""
        earlier = self.earlier(connection)
        if earlier and earlier.answer:
            raise Answered(earlier.answer)
        return earlier

    def begin(self, connection: Connection, member: int, entries_before: int) -> int:
        """For an entry to a tournament, which the game stores in a commit of its own.

        Gives the member's entries before the first try.
        """
        if earlier := self.unanswered(connection):
            return earlier.entries_before
        self._store(connection, member=member, entries_before=entries_before)
        return entries_before

    def forget(self, connection: Connection) -> None:
        unanswered = api_answers.c.answer.is_(None)
        connection.execute(delete(api_answers).where(self._is_mine(), unanswered))

    def finish(self, connection: Connection, done: Done, now: int) -> bytes:
        answer = msgspec.json.encode(done.answer)
        if self.unanswered(connection):
            self.forget(connection)
        self._store(connection, member=done.member, answer=self.seal.close(answer))
        details = f"token: {self.token}; member: {done.member}; {done.details}".rstrip("; ")
        by = (self.owner.id, self.owner.role)
        staff_log.append(
            connection, staff_log.Deed(now, *by, "api", self.action, self.path, details)
        )
        return answer

    def _store(self, connection: Connection, **more: object) -> None:
        mine = {"token": self.token, "key_hash": self.key_hash, "request_hash": self.request_hash}
        connection.execute(insert(api_answers), mine | more)

    def _is_mine(self) -> ColumnElement[bool]:
        return (api_answers.c.token == self.token) & (api_answers.c.key_hash == self.key_hash)
