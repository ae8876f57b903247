"""A demo room: a few play tables and a sit-and-go, where scripted members leave seats free."""

import asyncio

from msgspec import structs
from sqlalchemy import Connection

from floorman.office import members, play_chips
from floorman.office.office import Office
from floorman.office.stakes import practice_terms
from floorman.office.standing_orders import Instruction, StandingOrders
from floorman.rules.settings import Limit
from floorman.runtime.live import now_ms
from floorman.scripted.demo import NAMES, Demo
from floorman.scripted.entrants import enter_series
from floorman.tournament.templates import TEMPLATES, blind_levels

# Name, game, limit, blinds, seats and scripted players.
_TABLES: list[tuple[str, str, Limit, int, int, int, int]] = [
    ("The Green Room", "holdem", "no_limit", 5, 10, 6, 4),
    ("The Long Table", "holdem", "no_limit", 10, 20, 9, 5),
    ("The Snug", "holdem", "pot_limit", 1, 2, 6, 3),
    ("The Four Corners", "omaha", "pot_limit", 2, 5, 6, 4),
    ("The Carousel", "eight_game", "fixed_limit", 5, 10, 6, 4),
]
_DESCRIPTION = "Play chips, against scripted players."
_SIT_AND_GO = structs.replace(
    TEMPLATES["sit_and_go_6"],
    name="The Quick Six",
    description="Scripted players are waiting. Take the last seat, and it starts at once.",
    levels=blind_levels(2000, 2, "fast", entries=6),
    buy_in=100,
    fee=0,
)


async def open_demo(office: Office, orders: StandingOrders) -> None:
    """Open the demo's tables unless an earlier start did, and let guests in."""
    games = list(office.settings.demo_games)
    for name, variant, limit, small, big, seats, _ in _TABLES[len(games) :]:
        terms = practice_terms(name, small, big, office.settings.rules, _DESCRIPTION)
        terms = structs.replace(terms, variant=variant, limit=limit, seats=seats)
        games.append(await office.live.open_game(terms))
        await office.change_settings(demo_games=games)
    cast = await office.write(_scripted_members)
    entrants = cast[: _SIT_AND_GO.max_players - 1]
    for game, (*_, players) in zip(games, _TABLES, strict=True):
        playing, cast = cast[:players], cast[players:]
        if game in office.live.room.games:
            office.door.demo_games[game] = playing
    if not office.settings.demo_series:
        # An earlier start may have stopped between placing the order and noting it.
        placed = (o.id for o in orders.in_force.values() if not o.instruction.by)
        series = next(placed, 0) or await orders.place(Instruction(_SIT_AND_GO, by=0))
        await office.change_settings(demo_series=series)
    office.door.demo_series[office.settings.demo_series] = entrants


async def play_demo(office: Office) -> None:
    async def refill(member: int) -> None:
        await office.write(play_chips.refill, member, now_ms())

    async with asyncio.TaskGroup() as group:
        group.create_task(Demo(office.live).run(office.door.demo_games, refill))
        for series, cast in office.door.demo_series.items():
            group.create_task(enter_series(office.live, series, cast, refill))


def _scripted_members(connection: Connection) -> list[int]:
    cast = []
    for name in NAMES:
        holder = members.holder_of(connection, name)
        if holder is None:
            cast.append(members.add_member(connection, "scripted", name, now_ms()))
        elif holder.kind == "scripted":
            cast.append(holder.id)
    return cast
