"""`floorman reset-password`: the way back in for an owner who is locked out."""

from contextlib import closing
from typing import Annotated

import typer

from floorman.cli.options import DataOption
from floorman.refusal import Refusal


def reset_password(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The member's name.")],
    data: DataOption,
    lost_phone: Annotated[
        bool, typer.Option("--lost-phone", help="Also take their authenticator off.")
    ] = False,
) -> None:
    """Print a one-time link that sets a member's password. The room may be running."""
    from floorman.office import claims, members
    from floorman.runtime.live import now_ms
    from floorman.store import staff_log
    from floorman.store.folder import existing_database

    with closing(existing_database(data)) as database, database.write() as connection:
        holder, now = members.holder_of(connection, name), now_ms()
        if holder is None:
            raise Refusal("not_found", f"No member is called {name}.")
        link = claims.make_link(connection, holder.id, None, now, drops_authenticator=lost_phone)
        deed = staff_log.Deed(
            at=now,
            member=staff_log.COMMAND_LINE,
            role="",
            area="staff",
            action="make password link",
            place=f"/office/staff/{holder.id}/link",
            details="lost phone: on" if lost_phone else "",
        )
        staff_log.append(connection, deed)
    print(f"Add this to the room's address, and open it to set {holder.name}'s password:")
    print(f"  {link.path}")
    print("It works once.")
