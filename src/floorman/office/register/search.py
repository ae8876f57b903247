"""Finding members by the starts of their names' words, by member number or by phone."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, Select, func, select

from floorman.office.names import name_key
from floorman.office.register.details import DETAIL_COLUMNS, Details
from floorman.office.register.words import digits_of, phone_key, words_of
from floorman.store.members_schema import members
from floorman.store.membership_schema import erasures
from floorman.store.register_schema import member_details, member_words

MAX_TYPED_LENGTH = 120

_MOST_WORDS = 8
_LEAST_PHONE_DIGITS = 4
_NUMBER = re.compile(r"[#+(]?[0-9][0-9 ()./-]*")
_IS_MEMBER = members.c.kind == "member"
_NOT_ERASED = members.c.id.not_in(select(erasures.c.member))


class Listing(Struct, frozen=True, gc=False):
    id: int
    """The member number."""
    name: str
    """In the room."""
    details: Details


_LISTINGS = (
    select(members.c.id, members.c.name, *DETAIL_COLUMNS)
    .outerjoin(member_details, member_details.c.member == members.c.id)
    .where(_IS_MEMBER)
)


def find(connection: Connection, typed: str, most: int, *, by_phone: bool = True) -> list[Listing]:
    """The closest first. Words may come in any order, without case or accents."""
    found: dict[int, Listing] = {}
    for query in _queries(typed[:MAX_TYPED_LENGTH].strip(), by_phone):
        new = [member for member in connection.scalars(query.limit(most)) if member not in found]
        listed = listings(connection, new)
        found |= {member: listed[member] for member in new if member in listed}
        if len(found) >= most:
            break
    return list(islice(found.values(), most))


def listings(connection: Connection, wanted: Iterable[int]) -> dict[int, Listing]:
    query = _LISTINGS.where(members.c.id.in_(list(wanted)))
    return {listing.id: listing for listing in _read(connection, query)}


def newest(connection: Connection, most: int, before: int) -> list[Listing]:
    query = (
        _LISTINGS.where(members.c.id < before, _NOT_ERASED)
        .order_by(members.c.id.desc())
        .limit(most)
    )
    return list(_read(connection, query))


def everyone(connection: Connection) -> Iterator[Listing]:
    return _read(connection, _LISTINGS.where(_NOT_ERASED).order_by(members.c.id))


def count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(_IS_MEMBER, _NOT_ERASED)) or 0


def _read(connection: Connection, query: Select[*tuple[Any, ...]]) -> Iterator[Listing]:
    for member, name, *details in connection.execute(query):
        yield Listing(member, name, Details(*details) if details[0] else Details(name))


def _queries(typed: str, by_phone: bool) -> Iterator[Select[int]]:
    text = member_words.c.words
    if _NUMBER.fullmatch(typed):
        digits = digits_of(typed)
        if len(digits) < 10:
            yield select(members.c.id).where(members.c.id == int(digits))
        if by_phone and typed[0] != "#" and len(phone_key(typed)) >= _LEAST_PHONE_DIGITS:
            yield select(member_words.c.member).where(text.like(f"%#%{phone_key(typed)}%"))
        return
    # A word holds no punctuation, and so no wildcard.
    words = sorted(words_of(typed)[:_MOST_WORDS], key=len, reverse=True)
    if not words:
        return
    yield select(members.c.id).where(members.c.name_key == name_key(typed))
    yield (
        select(member_words.c.member)
        .where(*(text.like(f"% {word}%") for word in words))
        .order_by(*(~text.like(f"% {word} %") for word in words), text, member_words.c.member)
    )
