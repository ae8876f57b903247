"""A field in which staff name a member."""

from floorman.office import members
from floorman.office.members import Member
from floorman.web.forms import Form
from floorman.web.visit import Visit


async def named_member(visit: Visit, form: Form, field: str) -> Member:
    """By their name in the room, or by their number after a #."""
    typed = form.line(field, "A member", 100)
    if typed[0] == "#" and typed[1:].isdecimal() and len(typed) < 11:
        found = visit.office.directory.get(int(typed[1:]))
    else:
        found = await visit.office.read(members.holder_of, typed)
    form.require(field, bool(found and found.kind == "member"), "There is no such member.")
    assert found
    return found
