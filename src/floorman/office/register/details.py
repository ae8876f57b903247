"""A member's real name, birth and contact details."""

import re
from datetime import date

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, insert, select, update

from floorman.office.names import clean_line
from floorman.office.register.words import digits_of, index_member
from floorman.refusal import Refusal
from floorman.store.members_schema import members
from floorman.store.register_schema import member_details

MAX_LENGTH = 120
EARLIEST_BIRTH = date(1900, 1, 1)

_EMAIL = re.compile(r"[^@\s]+@[^@\s.]+(\.[^@\s.]+)+")


class Details(Struct, frozen=True, gc=False):
    """Make each field with its `clean_` function. Only the name is needed."""

    full_name: str
    born: date | None = None
    birthplace: str = ""
    city: str = ""
    email: str = ""
    phone: str = ""


DETAIL_COLUMNS = [member_details.c[field] for field in Details.__struct_fields__]


def clean_full_name(typed: str) -> str:
    name = clean_line(typed, "A name", MAX_LENGTH)
    if not any(map(str.isalnum, name)):
        raise Refusal("malformed", "The name is missing.")
    return name


def clean_place(typed: str) -> str:
    return clean_line(typed, "A place", MAX_LENGTH)


def clean_email(typed: str) -> str:
    email = clean_line(typed, "An email address", MAX_LENGTH)
    if email and not _EMAIL.fullmatch(email):
        raise Refusal("malformed", f"“{email}” is not an email address.")
    return email


def clean_phone(typed: str) -> str:
    phone = clean_line(typed, "A phone number", 40)
    if re.fullmatch(r"[0-9][.,][0-9]+E\+?[0-9]+", phone, re.IGNORECASE):
        raise Refusal("malformed", f"The phone number “{phone}” was rounded by a spreadsheet.")
    if phone and len(digits_of(phone)) < 4:
        raise Refusal("malformed", f"“{phone}” is not a phone number.")
    return phone


def check_born(born: date, today: date) -> date:
    if not EARLIEST_BIRTH <= born <= today:
        raise Refusal("malformed", f"A date of birth is from 1900 to today, and {born} is not.")
    return born


def age_on(today: date, born: date) -> int:
    """Someone born on 29 February comes of age on 1 March."""
    return today.year - born.year - ((today.month, today.day) < (born.month, born.day))


def check_age(born: date | None, minimum_age: int, today: date) -> None:
    """MEM-1."""
    if born and age_on(today, born) < minimum_age:
        raise Refusal("forbidden", f"Under the minimum age of {minimum_age} (MEM-1).")


def details_of(connection: Connection, member: int) -> Details:
    """For one who has given none, their name in the room."""
    row = connection.execute(select(*DETAIL_COLUMNS).filter_by(member=member)).first()
    return Details(*row) if row else Details(_room_name(connection, member))


def save_details(connection: Connection, member: int, details: Details) -> None:
    """Their name in the room stays as it is."""
    index_member(
        connection, member, _room_name(connection, member), details.full_name, details.phone
    )
    row = asdict(details)
    if not connection.execute(update(member_details).filter_by(member=member).values(row)).rowcount:
        connection.execute(
            insert(member_details).values(member=member, opening_balance_due=False, **row)
        )


def _room_name(connection: Connection, member: int) -> str:
    name: str | None = connection.scalar(select(members.c.name).filter_by(id=member))
    if name is None:
        raise Refusal("not_found", "There is no such member.")
    return name
