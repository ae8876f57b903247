"""Everyone whom an import must not add again, and the names in the room that are taken."""

from hashlib import blake2b

from msgspec import Struct
from sqlalchemy import Connection, select

from floorman.office.member_lists.applicants import Applicant
from floorman.office.names import name_key
from floorman.office.register.details import DETAIL_COLUMNS, Details
from floorman.office.register.namesakes import MAX_NAMESAKES, room_name, told_apart
from floorman.office.register.words import person_key, phone_key
from floorman.refusal import Refusal
from floorman.store.members_schema import members
from floorman.store.register_schema import member_details

_PEOPLE = (
    select(members.c.id, members.c.kind, members.c.name, members.c.name_key)
    .add_columns(member_details.c.imported_as, member_details.c.opening_balance_due)
    .add_columns(*DETAIL_COLUMNS)
    .outerjoin(member_details, member_details.c.member == members.c.id)
    .where(members.c.kind != "guest")
    .order_by(members.c.id)
)


class Known(Struct, gc=False):
    details: Details
    member: int = 0
    row: int = 0
    """Of this file, once one has named them."""
    balance_due: bool = False


class Newcomer(Struct, frozen=True, gc=False):
    applicant: Applicant
    name: str
    name_key: str
    digest: bytes


class Roll:
    def __init__(self) -> None:
        self.read_up_to = 0
        self._by_name: dict[str, list[Known]] = {}
        self._by_digest: dict[bytes, Known] = {}
        self._taken: set[str] = set()
        self._last_number: dict[str, int] = {}

    def catch_up(self, connection: Connection) -> None:
        """With those who have joined since it last did."""
        rows = connection.execute(_PEOPLE.where(members.c.id > self.read_up_to))
        for member, kind, name, key, digest, due, *given in rows:
            self.read_up_to = member
            self._taken.add(key)
            if kind == "member":
                details = Details(*given) if given[0] else Details(name)
                known = Known(details, member, balance_due=bool(due))
                self._by_name.setdefault(person_key(details.full_name), []).append(known)
                if digest:
                    self._by_digest[digest] = known

    def admit(self, applicant: Applicant) -> Newcomer | Known:
        """A name in the room for someone new, or else who they already are."""
        details = applicant.details
        key = person_key(details.full_name)
        digest = _digest(key, details)
        namesakes = self._by_name.setdefault(key, [])
        same = self._by_digest.get(digest) or next(
            (other for other in namesakes if not told_apart(details, other.details)), None
        )
        if same:
            return same
        if len(namesakes) >= MAX_NAMESAKES:
            raise Refusal("too_large", f"At most {MAX_NAMESAKES:,} members can share a name.")
        namesakes.append(Known(details, row=applicant.row))
        return Newcomer(applicant, *self._free_name(details.full_name), digest)

    def _free_name(self, full_name: str) -> tuple[str, str]:
        name = room_name(full_name)
        key = plain = name_key(name)
        while key in self._taken:
            number = self._last_number[plain] = self._last_number.get(plain, 1) + 1
            name = room_name(full_name, number)
            key = name_key(name)
        self._taken.add(key)
        return name, key


def _digest(key: str, details: Details) -> bytes:
    marks = details.born or f"{details.email.casefold()}\n{phone_key(details.phone)}"
    return blake2b(f"{key}\n{marks}".encode(), digest_size=16).digest()
