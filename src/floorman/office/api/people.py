"""Members, as the API shows and makes them."""

from collections.abc import Callable, Collection, Sequence
from datetime import date
from typing import Annotated, TypeVar

from msgspec import Meta, Struct
from sqlalchemy import Connection, select

from floorman.office import claims, members
from floorman.office.api.values import Id, Page, Paging, Time, time_of
from floorman.office.api.writes import Write
from floorman.office.names import MAX_NAME_LENGTH, clean_name
from floorman.office.recurrence import today_in
from floorman.office.register import details, search
from floorman.office.settings import RoomSettings
from floorman.refusal import Refusal
from floorman.store.members_schema import members as member_rows

T = TypeVar("T")

MOST_FOUND = 1000

_Detail = Annotated[str, Meta(max_length=details.MAX_LENGTH)]


class Member(Struct):
    """A full member. Guests and scripted players are not listed."""

    id: Id
    name: Annotated[str, Meta(description="At the tables.")]
    full_name: str
    born: date | None
    email: str | None
    phone: str | None
    joined_at: Time


class NewMember(Struct, forbid_unknown_fields=True):
    """Only the name is needed."""

    name: Annotated[
        str,
        Meta(
            min_length=1,
            max_length=MAX_NAME_LENGTH,
            description="At the tables. It may not look like another member's.",
        ),
    ]
    full_name: _Detail = ""
    born: Annotated[
        date | None, Meta(description="A room with a minimum age needs it before play for money.")
    ] = None
    email: _Detail = ""
    phone: Annotated[str, Meta(max_length=40)] = ""


class AddedMember(Struct):
    """A new member, who has no password yet."""

    member: Member
    claim_url: Annotated[str, Meta(description="Sets the password, once. Give it to them alone.")]
    claim_expires_at: Time


class Search(Paging, kw_only=True):
    q: Annotated[
        str,
        Meta(
            max_length=search.MAX_TYPED_LENGTH,
            description="The starts of a name's words, a member's number, or part of a phone's.",
        ),
    ] = ""


def page(connection: Connection, asked: Search) -> Page[Member]:
    if asked.q.strip():
        most = min(asked.after + asked.limit + 1, MOST_FOUND)
        found, cursor = asked.cut_ranking(search.find(connection, asked.q, most))
    else:
        newest = search.newest(connection, asked.limit + 1, asked.before)
        found, cursor = asked.cut(newest, lambda listing: listing.id)
    return Page(_shown(connection, found), cursor)


def one(connection: Connection, member: int) -> Member:
    members.full_member(connection, member)
    return _shown(connection, list(search.listings(connection, [member]).values()))[0]


def names(connection: Connection, wanted: Collection[int]) -> dict[int, str]:
    rows = select(member_rows.c.id, member_rows.c.name).where(member_rows.c.id.in_(wanted))
    return {row.id: row.name for row in connection.execute(rows)}


def add(
    connection: Connection,
    new: NewMember,
    write: Write,
    room: RoomSettings,
    address: str,
    now: int,
) -> AddedMember:
    """`address` is the room's, for the claim link."""
    today = today_in(room.time_zone, now)
    name = cleaned("name", clean_name, new.name)
    given = details.Details(
        cleaned("full_name", details.clean_full_name, new.full_name or name),
        new.born and cleaned("born", lambda born: details.check_born(born, today), new.born),
        email=cleaned("email", details.clean_email, new.email),
        phone=cleaned("phone", details.clean_phone, new.phone),
    )
    details.check_age(given.born, room.rules.members.minimum_age, today)
    member = members.add_member(connection, "member", name, now)
    details.save_details(connection, member, given)
    link = claims.make_link(connection, member, write.owner, now, api_token=write.token)
    return AddedMember(one(connection, member), address + link.path, time_of(link.expires_at))


def cleaned(field: str, clean: Callable[[T], T], sent: T) -> T:
    try:
        return clean(sent)
    except Refusal as refusal:
        raise Refusal("malformed", f"{field}: {refusal.reason}") from None


def _shown(connection: Connection, listings: Sequence[search.Listing]) -> list[Member]:
    among = member_rows.c.id.in_([listing.id for listing in listings])
    rows = connection.execute(select(member_rows.c.id, member_rows.c.joined_at).where(among))
    joined = {row.id: time_of(row.joined_at) for row in rows}
    return [
        Member(
            each.id,
            each.name,
            each.details.full_name,
            each.details.born,
            each.details.email or None,
            each.details.phone or None,
            joined[each.id],
        )
        for each in listings
    ]
