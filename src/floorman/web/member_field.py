"""Finding whom a field or an address names."""

from floorman.office import members
from floorman.office.members import Member
from floorman.refusal import Refusal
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


def person_numbered(visit: Visit, member: int) -> Member:
    """A member or a guest."""
    found = visit.office.directory.get(member)
    if found is None or found.kind == "scripted":
        raise Refusal("not_found", "There is no such member.")
    return found


async def person_named(visit: Visit, typed: str) -> Member:
    typed = typed.strip()[:100]
    number = typed.removeprefix("#")
    if number.isdecimal() and len(number) < 10:
        return person_numbered(visit, int(number))
    if found := await visit.office.read(members.holder_of, typed):
        return found
    raise Refusal("not_found", "Nobody plays under that name. Try their member number.")
