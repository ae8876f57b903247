"""What goes into the staff log. It cannot be erased, so it holds no name and no free text."""

import asyncio
import logging
import re
from collections.abc import Callable, Mapping

import msgspec

from floorman.games.commands import Command
from floorman.games.machine import TableKey
from floorman.office.members import Member
from floorman.runtime.live import now_ms
from floorman.store import staff_log
from floorman.store.database import Database
from floorman.store.staff_log import Deed

log = logging.getLogger(__name__)

# A form's field is logged only if it is named here and its value has the shape.
_FIGURES = {
    *("amount", "member", "player", "entry", "table", "seat", "level", "minutes", "days", "count"),
    *("option", "small_blind", "big_blind", "ante", "buy_in", "fee", "guarantee"),
    *("starts_at", "ends_at", "until", "rate", "room_rate"),
}
_CHOICES = {
    *("do", "kind", "role", "answer", "decision", "book", "hosting", "preset", "pay", "limit"),
    *("required", "call_off", "lost_phone", "then"),
}
_FIGURE = re.compile(r"[^\w\s]?[0-9][0-9.,:T -]{0,23}")
_CHOICE = re.compile(r"[a-z0-9_]{1,24}")


def safe_details(fields: Mapping[str, object]) -> str:
    typed = ((name, value.strip()) for name, value in fields.items() if isinstance(value, str))
    return _listed(
        {
            name: value
            for name, value in typed
            if (name in _FIGURES and _FIGURE.fullmatch(value))
            or (name in _CHOICES and _CHOICE.fullmatch(value))
        }
    )


def _listed(details: Mapping[str, object]) -> str:
    return "; ".join(
        f"{name.replace('_', ' ')}: "
        + (value if isinstance(value, str) else msgspec.json.encode(value).decode())
        for name, value in details.items()
    )


def deed_by(member: Member, area: str, action: str, place: str, details: str) -> Deed:
    return Deed(now_ms(), member.id, member.role, area, action.replace("_", " "), place, details)


class Deeds:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._writing: set[asyncio.Task[None]] = set()

    async def record(self, deed: Deed) -> None:
        """It is done by now, so a failure here must not be answered as if it were not."""
        try:
            await asyncio.to_thread(self._append, deed)
        except Exception:
            log.exception(
                "The staff log could not take “%s” by member %d", deed.action, deed.member
            )

    def record_command(
        self, by: Member, table: TableKey, command: Command, then: Callable[[], None]
    ) -> None:
        """`then` is called once the line is stored."""
        fields = msgspec.to_builtins(command)
        fields.pop("why", None)  # It is kept with the game, where it can be erased.
        action, place = fields.pop("type"), f"/table/{table[0]}-{table[1]}"
        task = asyncio.create_task(
            self.record(deed_by(by, "floor", action, place, _listed(fields)))
        )
        self._writing.add(task)
        task.add_done_callback(self._writing.discard)
        task.add_done_callback(lambda _: then())

    def _append(self, deed: Deed) -> None:
        with self._database.write() as connection:
            staff_log.append(connection, deed)
