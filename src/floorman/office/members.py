"""The member list: full members, guests who came by a link, and scripted players."""

from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, and_, bindparam, exists, insert, select, update

from floorman.office import play_chips
from floorman.office.names import clean_name, name_key
from floorman.office.register.namesakes import name_in_person
from floorman.office.register.words import index_member
from floorman.office.roles import POWERS, Power, Role
from floorman.office.tidings import Everywhere
from floorman.refusal import Refusal
from floorman.store.database import Database
from floorman.store.happenings import announce
from floorman.store.members_schema import members, room_settings
from floorman.store.membership_schema import applications
from floorman.store.register_schema import member_details
from floorman.store.staff_schema import authenticators
from floorman.views.wire import Person

Kind = Literal["member", "guest", "scripted"]


class Member(Struct, frozen=True, gc=False):
    id: int
    kind: Kind
    role: Role
    name: str
    name_key: str
    avatar: str
    """A URL; empty for none."""
    lacks_authenticator: bool = False
    """Of staff, while the room requires one. Their role gives no power until they have it."""
    awaits_approval: bool = False
    full_name: str | None = None
    """From the register, for staff alone."""

    @property
    def staff(self) -> bool:
        return bool(POWERS[self.role])

    def may(self, *any_of: Power) -> bool:
        return not (self.lacks_authenticator or POWERS[self.role].isdisjoint(any_of))

    @property
    def guest(self) -> bool:
        return self.kind == "guest"

    @property
    def admitted(self) -> bool:
        """Until a member is approved, they go only where a guest may."""
        return not (self.guest or self.awaits_approval)


_WORKED_OUT = {
    "lacks_authenticator": and_(
        members.c.role != "player",
        exists().where(
            room_settings.c.name == "staff_need_authenticators", room_settings.c.value == b"true"
        ),
        ~exists().where(
            authenticators.c.member == members.c.id, authenticators.c.secret.is_not(None)
        ),
    ),
    "awaits_approval": exists().where(
        applications.c.member == members.c.id, applications.c.decided_by.is_(None)
    ),
    "full_name": select(member_details.c.full_name)
    .where(member_details.c.member == members.c.id)
    .correlate(members)
    .scalar_subquery(),
}
_COLUMNS = {**dict(members.c.items()), **_WORKED_OUT}
_MEMBERS = select(*(_COLUMNS[field] for field in Member.__struct_fields__))
_BY_ID = _MEMBERS.where(members.c.id == bindparam("member"))


class Directory:
    """Members by id, cached for the event loop. Call `forget` after changing one."""

    def __init__(self, database: Database, everywhere: Everywhere) -> None:
        self.forget = everywhere("member", self._forget)
        self._database = database
        self._known: dict[int, Member] = {}
        self._people: dict[int, Person] = {}

    def get(self, member: int) -> Member | None:
        if member not in self._known:
            with self._database.look_up() as connection:
                row = connection.execute(_BY_ID, {"member": member}).first()
            if row is None:
                return None
            self._known[member] = Member(*row)
        return self._known[member]

    def person(self, member: int) -> Person:
        if person := self._people.get(member):
            return person
        found = self.get(member)
        if found is None:
            return Person(member, f"Player {member}" if member else "The house")
        person = Person(member, found.name, found.avatar, scripted=found.kind == "scripted")
        self._people[member] = person
        return person

    def in_person(self, member: int) -> Person:
        """By their full name, as the staff of a game with real cards know them."""
        found = self.get(member)
        if found and found.full_name:
            return Person(member, name_in_person(found.name, found.full_name), found.avatar)
        return self.person(member)

    def known(self) -> list[Member]:
        return list(self._known.values())

    def forget_here(self, *changed: int) -> None:
        for member in changed:
            self._forget(member)

    def _forget(self, member: int) -> None:
        self._known.pop(member, None)
        self._people.pop(member, None)


def outdated(connection: Connection, known: list[Member]) -> list[int]:
    """Those of them who are no longer as they were."""
    changed = []
    for at in range(0, len(known), 1000):
        some = known[at : at + 1000]
        rows = connection.execute(_MEMBERS.where(members.c.id.in_([each.id for each in some])))
        stored = {row.id: Member(*row) for row in rows}
        changed += [each.id for each in some if stored.get(each.id) != each]
    return changed


def add_member(
    connection: Connection,
    kind: Kind,
    name: str,
    now: int,
    *,
    password_hash: str | None = None,
    role: Role = "player",
) -> int:
    """Everyone starts with play chips."""
    name = clean_name(name)
    if kind != "guest":
        check_name_is_free(connection, name)
    row = {"kind": kind, "role": role, "avatar": "", "password_hash": password_hash}
    member: int = connection.execute(
        insert(members).returning(members.c.id),
        row | {"name": name, "name_key": name_key(name), "joined_at": now},
    ).scalar_one()
    if kind == "member":
        index_member(connection, member, name)
        announce(connection, "member.joined", [member], now)
    play_chips.refill(connection, member, now)
    return member


def add_numbered_guest(connection: Connection, now: int) -> int:
    guest = add_member(connection, "guest", "Guest", now)
    name = f"Guest {guest}"
    connection.execute(
        update(members).where(members.c.id == guest).values(name=name, name_key=name_key(name))
    )
    return guest


def enrol_guest(connection: Connection, guest: int, name: str, password_hash: str, now: int) -> int:
    """Make a guest a full member. The id stays, and with it their seats, chips and history."""
    check_name_is_free(connection, name)
    changed = connection.execute(
        update(members)
        .where(members.c.id == guest, members.c.kind == "guest")
        .values(kind="member", name=name, name_key=name_key(name), password_hash=password_hash)
    )
    if not changed.rowcount:
        raise Refusal("stale", "You have an account already. Sign in with it.")
    index_member(connection, guest, name)
    announce(connection, "member.joined", [guest], now)
    return guest


def full_member(connection: Connection, member: int) -> Member:
    row = connection.execute(_BY_ID, {"member": member}).first()
    if row is None or row.kind != "member":
        raise Refusal("not_found", "There is no such member.")
    return Member(*row)


def holder_of(connection: Connection, name: str) -> Member | None:
    """The one member, never a guest, whose name looks like this."""
    row = connection.execute(
        _MEMBERS.where(members.c.name_key == name_key(name), members.c.kind != "guest")
    ).first()
    return Member(*row) if row else None


def check_name_is_free(connection: Connection, name: str) -> None:
    if holder_of(connection, name):
        raise Refusal("illegal", "That name, or one that looks like it, is taken.")


def namesakes(connection: Connection, key: str) -> list[int]:
    return sorted(connection.scalars(select(members.c.id).where(members.c.name_key == key)))


def named_like(connection: Connection, typed: str) -> list[int]:
    """Everyone, guests too, whose name holds `typed`."""
    holds = members.c.name_key.contains(name_key(typed), autoescape=True)
    return sorted(connection.scalars(select(members.c.id).where(holds)))


def every_name(connection: Connection) -> dict[int, str]:
    return {row.id: row.name for row in connection.execute(select(members.c.id, members.c.name))}


def password_hash_of(connection: Connection, member: int) -> str | None:
    stored: str | None = connection.scalar(select(members.c.password_hash).filter_by(id=member))
    return stored


def set_password_hash(connection: Connection, member: int, password_hash: str) -> None:
    connection.execute(update(members).filter_by(id=member).values(password_hash=password_hash))


def has_owner(connection: Connection) -> bool:
    return connection.scalar(select(members.c.id).where(members.c.role == "owner")) is not None


def search(connection: Connection, typed: str, most: int) -> list[Member]:
    """Full members whose name holds `typed`, the closest first."""
    key = name_key(typed)
    full = _MEMBERS.where(members.c.kind == "member")
    exact = connection.execute(full.where(members.c.name_key == key)).all()
    # In the order of an index, so that the search ends as soon as it has enough.
    others = connection.execute(
        full.where(members.c.name_key.contains(key, autoescape=True), members.c.name_key != key)
        .order_by(members.c.name_key, members.c.id)
        .limit(most - len(exact))
    )
    found = [*exact, *sorted(others, key=lambda row: row.name.casefold())]
    return [Member(*row) for row in found]
