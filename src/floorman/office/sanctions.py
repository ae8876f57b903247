"""What a person has decided against a member (MEM-9, FPL-5, FPL-7, FPL-8), and self-exclusion.

`impose` and `lift` run in the caller's transaction, and every way in reads what they store. Once
it has committed, `await site.ushers.enforce(member)` reaches the member's open sockets and seats.
"""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, bindparam, insert, or_, select, update

from floorman.office import sessions
from floorman.office.avatars import set_avatar
from floorman.office.members import Member
from floorman.office.names import clean_line
from floorman.office.roles import Power
from floorman.refusal import Refusal
from floorman.store.looking_up import rows_of
from floorman.store.members_schema import members
from floorman.store.membership_schema import sanctions

MAX_REASON_LENGTH = 500

Kind = Literal[
    "warning", "chat_ban", "avatar_loss", "bar", "freeze", "ban", "closure", "self_exclusion"
]


class Measure(NamedTuple):
    label: str
    effect: str
    powers: tuple[Power, ...]
    """Any one of them may impose it or lift it."""


MEASURES: dict[Kind, Measure] = {
    "warning": Measure("Warning", "Nothing else changes.", ("moderate", "floor")),
    "chat_ban": Measure("Chat ban", "No chat at any table.", ("moderate",)),
    "avatar_loss": Measure("Loss of the avatar", "No picture at the tables.", ("moderate",)),
    "bar": Measure("Barred from a game", "No seat there.", ("floor",)),
    "freeze": Measure("Funds frozen", "No buy-ins, entries or withdrawals.", ("investigate",)),
    "ban": Measure("Ban", "No signing in and no play.", ("manage",)),
    "closure": Measure("Account closed", "No signing in and no play.", ("manage",)),
    "self_exclusion": Measure("Self-exclusion", "No play and no deposits.", ()),
}

# The kinds that stop each thing.
SIGNING_IN: tuple[Kind, ...] = ("ban", "closure")
CHAT: tuple[Kind, ...] = ("chat_ban", *SIGNING_IN)
PLAY: tuple[Kind, ...] = ("self_exclusion", *SIGNING_IN)
STAKING: tuple[Kind, ...] = ("freeze", *PLAY)
AVATAR: tuple[Kind, ...] = ("avatar_loss",)
DEPOSITS = PLAY
WITHDRAWALS: tuple[Kind, ...] = ("freeze",)


class Sanction(Struct, frozen=True):
    id: int
    member: int
    kind: Kind
    reason: str
    at: int
    by: int
    until: int | None
    game: int
    table_no: int
    read: bool
    lifted_at: int | None
    lifted_by: int | None
    lifted_because: str

    @property
    def measure(self) -> Measure:
        return MEASURES[self.kind]

    def stands(self, now: int) -> bool:
        return self.lifted_at is None and (self.until is None or now < self.until)

    def told(self) -> str:
        """For a refusal. Any staff may read one, so the reason is left out."""
        if self.until is None:
            return f"{self.measure.label}. {self.measure.effect}"
        end = datetime.fromtimestamp(self.until // 1000, UTC)
        return f"{self.measure.label} until {end:%Y-%m-%d %H:%M} UTC. {self.measure.effect}"


_ALL = select(*(sanctions.c[field] for field in Sanction.__struct_fields__))
_IN_FORCE = _ALL.where(
    sanctions.c.lifted_at.is_(None),
    or_(sanctions.c.until.is_(None), sanctions.c.until > bindparam("now")),
).order_by(sanctions.c.until.desc().nulls_first(), sanctions.c.id)
_STANDING = _IN_FORCE.where(sanctions.c.member == bindparam("member"))
_UNREAD = select(sanctions.c.id).where(sanctions.c.member == bindparam("member"), ~sanctions.c.read)


def impose(
    connection: Connection,
    member: int,
    kind: Kind,
    by: Member,
    reason: str,
    now: int,
    *,
    until: int | None = None,
    game: int = 0,
    table_no: int = 0,
) -> int:
    """Gives the sanction's id. The member reads `reason`, and `by` needs its measure's power.

    No `until` is for good. A bar names its `game`: a stake, a tournament or a live event. With a
    `table_no` it covers only that table of a stake.
    """
    _check_may_decide(connection, member, kind, by)
    if (kind == "bar") != bool(game):
        raise Refusal("malformed", "A bar names its game, and no other sanction does.")
    if until is not None and until <= now:
        raise Refusal("malformed", "Its end has already passed.")
    sanction = _add(
        connection, member, kind, by.id, clean_reason(reason), now, until, game, table_no
    )
    if kind == "avatar_loss":
        set_avatar(connection, member, None)
    elif kind in SIGNING_IN:
        sessions.close_sessions(connection, member)
    return sanction


def exclude_self(connection: Connection, member: int, now: int, until: int | None) -> None:
    """Nobody can lift it, and a shorter one later leaves the longer standing."""
    _add(connection, member, "self_exclusion", member, "", now, until)


def lift(connection: Connection, sanction: int, by: Member, reason: str, now: int) -> Sanction:
    """It stays on the record. Gives it as it was."""
    row = connection.execute(_ALL.where(sanctions.c.id == sanction)).first()
    if row is None:
        raise Refusal("not_found", "There is no such sanction.")
    found = Sanction(*row)
    _check_may_decide(connection, found.member, found.kind, by)
    if not found.stands(now):
        raise Refusal("stale", "That has already ended.")
    lifted = {"lifted_at": now, "lifted_by": by.id, "lifted_because": clean_reason(reason)}
    connection.execute(update(sanctions).filter_by(id=sanction).values(lifted))
    return found


def record_of(connection: Connection, member: int) -> list[Sanction]:
    """Ended and lifted ones too, the newest first."""
    rows = connection.execute(_ALL.filter_by(member=member).order_by(sanctions.c.id.desc()))
    return [Sanction(*row) for row in rows]


def standing(connection: Connection, member: int, now: int) -> list[Sanction]:
    """The longest first."""
    return [Sanction(*row) for row in connection.execute(_STANDING, {"member": member, "now": now})]


def all_standing(connection: Connection, kinds: Collection[Kind], now: int) -> list[Sanction]:
    """The longest first."""
    rows = connection.execute(_IN_FORCE.where(sanctions.c.kind.in_(kinds)), {"now": now})
    return [Sanction(*row) for row in rows]


def check_may_sign_in(connection: Connection, member: int, now: int) -> None:
    """For one who has shown who they are, and so may read the reason."""
    for sanction in standing(connection, member, now):
        if sanction.kind in SIGNING_IN:
            raise Refusal("forbidden", f"{sanction.told()} The reason: {sanction.reason}")


def check_free_of(connection: Connection, member: int, kinds: Collection[Kind], now: int) -> None:
    for sanction in standing(connection, member, now):
        if sanction.kind in kinds:
            raise Refusal("forbidden", sanction.told())


def has_unread(connection: Connection, member: int) -> bool:
    return bool(rows_of(connection, _UNREAD, {"member": member}))


def mark_read(connection: Connection, member: int) -> None:
    connection.execute(update(sanctions).filter_by(member=member).values(read=True))


def clean_reason(typed: str) -> str:
    reason = clean_line(typed, "A reason", MAX_REASON_LENGTH)
    if not reason:
        raise Refusal("malformed", "Give a reason.")
    return reason


def _check_may_decide(connection: Connection, member: int, kind: Kind, by: Member) -> None:
    if kind == "self_exclusion":
        raise Refusal("forbidden", "A self-exclusion is the member's own, and nobody shortens it.")
    if not by.may(*MEASURES[kind].powers):
        raise Refusal("forbidden", "Your role does not allow that.")
    role = connection.scalar(select(members.c.role).filter_by(id=member))
    if role is None:
        raise Refusal("not_found", "There is no such member.")
    if member == by.id:
        raise Refusal("forbidden", "Nobody decides their own case.")
    if role != "player" and not by.may("own"):
        raise Refusal("forbidden", "Only an owner decides about staff.")
    if role == "owner" and kind in SIGNING_IN:
        raise Refusal("forbidden", "Take the owner's role away first.")


def _add(
    connection: Connection,
    member: int,
    kind: Kind,
    by: int,
    reason: str,
    now: int,
    until: int | None,
    game: int = 0,
    table_no: int = 0,
) -> int:
    row = {"member": member, "kind": kind, "reason": reason, "at": now, "by": by, "until": until}
    rest = {"game": game, "table_no": table_no, "read": by == member, "lifted_because": ""}
    added: int = connection.execute(
        insert(sanctions).returning(sanctions.c.id), row | rest
    ).scalar_one()
    return added
