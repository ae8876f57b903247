import asyncio
from contextlib import closing
from types import SimpleNamespace

import pytest

from floorman.office import members, staff
from floorman.office.office import Office
from floorman.refusal import Outage
from floorman.store import staff_log
from floorman.store.folder import Folder
from floorman.web.witness import write_witnessed


def test_a_role_and_its_line_are_stored_together_or_not_at_all(tmp_path, monkeypatch):
    def role_and_lines(connection):
        return members.full_member(connection, clerk).role, staff_log.last_link(connection)[0]

    def cut_off(*_):
        raise Outage

    async def appoint():
        with monkeypatch.context() as patched:
            patched.setattr(staff_log, "append", cut_off)
            with pytest.raises(Outage):
                await write_witnessed(visit, staff.set_role, clerk, "cashier")
        assert await office.read(role_and_lines) == ("player", 0)
        await write_witnessed(visit, staff.set_role, clerk, "cashier")
        assert await office.read(role_and_lines) == ("cashier", 1)

    with closing(Folder(tmp_path / "room")) as folder:
        office = Office(folder)
        with office.database.write() as connection:
            owner = members.add_member(connection, "member", "Olive", 0, role="owner")
            clerk = members.add_member(connection, "member", "Clerk", 0)
        scope = {"path": f"/office/staff/{clerk}/role", "endpoint": staff.set_role}
        request = SimpleNamespace(scope=scope, path_params={})
        me = office.directory.get(owner)
        visit = SimpleNamespace(office=office, me=me, request=request, posted={})
        asyncio.run(appoint())
