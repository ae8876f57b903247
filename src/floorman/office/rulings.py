"""Rulings on the record: who made each, where and about whom, and any striking out (FPL-11)."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, insert, select, update

from floorman.office.members import Member
from floorman.office.staff import check_not_about_themself
from floorman.refusal import Refusal
from floorman.store.hands import game_kind
from floorman.store.rulings_schema import rulings

MAX_REASON_LENGTH = 500


class Made(Struct, frozen=True, kw_only=True):
    slip: str
    """Made with the form, so that sending it twice records it once."""
    at: int
    made_by: int
    game: int | None
    table_no: int | None
    member: int | None
    situation: str
    facts: str
    rules: str
    """The name of the house rules."""
    verdict: str
    """What the rules say."""
    clauses: str
    """Their ids, with spaces between."""
    decision: str = ""
    """The floor's own, which stands in place of the verdict."""
    reason: str = ""


class Recorded(Made, frozen=True, kw_only=True):
    id: int
    struck_at: int | None
    struck_by: int | None
    struck_reason: str | None


def may_record(member: Member, game: int | None, hosted: Collection[int]) -> bool:
    """The one check for recording, listing and striking out. No game means the whole room.

    `hosted` are the member's own live events.
    """
    return member.may("floor") or game in hosted


def check_may_record(member: Member, game: int | None, hosted: Collection[int]) -> None:
    if not may_record(member, game, hosted):
        raise Refusal("forbidden", "Only the floor keeps the record of rulings.")


def record(connection: Connection, made: Made) -> None:
    if made.game is not None and game_kind(connection, made.game) is None:
        raise Refusal("not_found", "There is no such event.")
    earlier = connection.execute(select(rulings).where(rulings.c.slip == made.slip)).first()
    if earlier is None:
        connection.execute(insert(rulings).values(asdict(made)))
    elif any(getattr(earlier, key) != value for key, value in asdict(made).items() if key != "at"):
        raise Refusal("stale", "This form has recorded another ruling. Send it again for this one.")


def recorded(
    connection: Connection, game: int | None, *, before: int | None = None, most: int | None = None
) -> list[Recorded]:
    """Of one game, or with None of the whole room; the latest first, with those struck out."""
    query = select(rulings).order_by(rulings.c.id.desc()).limit(most)
    if game is not None:
        query = query.where(rulings.c.game == game)
    if before is not None:
        query = query.where(rulings.c.id < before)
    return [Recorded(**row) for row in connection.execute(query).mappings()]


def strike_out(
    connection: Connection, ruling: int, by: Member, hosted: Collection[int], reason: str, now: int
) -> None:
    found = connection.execute(select(rulings).where(rulings.c.id == ruling)).first()
    check_may_record(by, found.game if found else None, hosted)
    if found is None:
        raise Refusal("not_found", "There is no such ruling.")
    if found.member and found.game not in hosted:
        check_not_about_themself(found.member, by)
    struck = connection.execute(
        update(rulings)
        .where(rulings.c.id == ruling, rulings.c.struck_at.is_(None))
        .values(struck_at=now, struck_by=by.id, struck_reason=reason)
    )
    if not struck.rowcount:
        raise Refusal("stale", "That ruling has been struck out already.")
