import asyncio
from collections.abc import Awaitable, Callable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace
from sqlalchemy import update

from floorman.games.commands import Register
from floorman.games.machine import Actor
from floorman.office.office import Office
from floorman.office.recurrence import Recurrence
from floorman.office.standing_orders import Instruction, StandingOrders
from floorman.store.folder import Folder
from floorman.store.schedule_schema import standing_orders
from floorman.tournament.templates import TEMPLATES

Visit = Callable[[Office, StandingOrders], Awaitable[object]]

# London's clocks go forward early on Sunday 25 March 2040.
WEEKENDS = Instruction(TEMPLATES["freezeout"], 1, Recurrence((5, 6), 20, 0), days_ahead=3)


def march(day: int, hour: int = 12) -> int:
    return int(datetime(2040, 3, day, hour, tzinfo=UTC).timestamp()) * 1000


def run_room(data: Path, visit: Visit) -> list[tuple[int | None, str]]:
    """From a start to a stop. Gives the start and stage of each open tournament."""

    async def run(folder: Folder) -> list[tuple[int | None, str]]:
        office = Office(folder)
        await office.live.start()
        try:
            await visit(office, StandingOrders(office))
        finally:
            await office.live.stop()
        return [(g.plan.starts_at, g.director.stage) for g in office.live.room.tournaments.values()]

    with closing(Folder(data)) as folder:
        return asyncio.run(run(folder))


def starts_after(data: Path, now: int) -> list[int | None]:
    return [start for start, _ in run_room(data, lambda _, orders: orders.open_due(now))]


def place_weekends(data: Path) -> None:
    async def place(office: Office, orders: StandingOrders) -> None:
        await office.change_settings(time_zone="Europe/London")
        await orders.place(WEEKENDS)

    run_room(data, place)


def test_trn_1_a_weekly_one_keeps_its_hour_across_a_clock_change_and_restarts(
    tmp_path: Path,
) -> None:
    place_weekends(tmp_path)
    assert starts_after(tmp_path, march(21)) == []
    assert starts_after(tmp_path, march(22)) == [march(24, 20)]
    assert starts_after(tmp_path, march(22)) == [march(24, 20)]
    # The room was down when Sunday's was due to open.
    assert starts_after(tmp_path, march(24)) == [march(24, 20), march(25, 19)]

    run_room(tmp_path, lambda _, orders: orders.stop(1))
    assert starts_after(tmp_path, march(30)) == [march(24, 20), march(25, 19)]


def test_a_kill_before_the_opening_is_noted_opens_nothing_twice(tmp_path: Path) -> None:
    place_weekends(tmp_path)
    opened = starts_after(tmp_path, march(23))
    with closing(Folder(tmp_path)) as folder, folder.database.write() as connection:
        connection.execute(update(standing_orders).values(opened_up_to=""))
    assert starts_after(tmp_path, march(23)) == opened == [march(24, 20), march(25, 19)]


def test_a_new_time_zone_repeats_no_day(tmp_path: Path) -> None:
    place_weekends(tmp_path)
    starts_after(tmp_path, march(22))
    run_room(tmp_path, lambda office, _: office.change_settings(time_zone="America/Sao_Paulo"))
    assert starts_after(tmp_path, march(23)) == [march(24, 20), march(25, 23)]


def test_trn_1_a_sit_and_go_starts_when_it_is_full_and_one_more_opens(tmp_path: Path) -> None:
    async def fill(office: Office, orders: StandingOrders) -> None:
        await orders.place(Instruction(replace(TEMPLATES["heads_up"], buy_in=0, fee=0), 1))
        await asyncio.gather(orders.open_due(0), orders.open_due(0))
        [game] = office.live.room.tournaments
        for member in 1, 2:
            await office.live.submit((game, 0), Actor(member), Register())

    assert run_room(tmp_path, fill) == [(None, "running")]
    for _ in range(2):
        stages = run_room(tmp_path, lambda _, orders: orders.open_due(0))
        assert stages == [(None, "running"), (None, "registering")]
