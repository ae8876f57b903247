"""The member list as a sheet, which can be imported again."""

from contextlib import closing
from pathlib import Path

from floorman.office.register.consents import agreeing_to
from floorman.office.register.search import everyone
from floorman.store.folder import existing_database
from floorman.web.sheets import Cell, Format, sheet_bytes

_HEADER = "Number,Name,Name in the room,Date of birth,Place of birth,City,Email,Phone,Marketing"


def member_sheet(folder: Path, form: Format) -> bytes:
    rows: list[tuple[Cell, ...]] = [tuple(_HEADER.split(","))]
    with closing(existing_database(folder)) as database, database.read() as connection:
        agreeing = agreeing_to(connection, "marketing")
        for one in everyone(connection):
            given = one.details
            contact = given.birthplace, given.city, given.email, given.phone
            marketing = "yes" if one.id in agreeing else "no"
            rows.append((one.id, given.full_name, one.name, given.born, *contact, marketing))
    return sheet_bytes(rows, form)
