"""A demo room: a few play tables where scripted members leave seats free."""

from msgspec import structs
from sqlalchemy import Connection

from floorman.hand.setup import Limit
from floorman.office import members, play_chips
from floorman.office.office import Office
from floorman.office.stakes import practice_terms
from floorman.runtime.live import now_ms
from floorman.scripted.demo import NAMES, Demo

# Name, limit, blinds, seats and scripted players.
_TABLES: list[tuple[str, Limit, int, int, int, int]] = [
    ("The Green Room", "no_limit", 5, 10, 6, 4),
    ("The Long Table", "no_limit", 10, 20, 9, 5),
    ("The Snug", "pot_limit", 1, 2, 6, 3),
]
_DESCRIPTION = "Play chips, against scripted players."


async def open_demo(office: Office) -> None:
    """Open the demo's tables unless an earlier start did, and let guests in."""
    games = list(office.settings.demo_games)
    for name, limit, small, big, seats, _ in _TABLES[len(games) :]:
        terms = practice_terms(name, small, big, office.settings.rules, _DESCRIPTION)
        games.append(await office.live.open_game(structs.replace(terms, limit=limit, seats=seats)))
        await office.change_settings(demo_games=games)
    cast = await office.write(_scripted_members)
    for game, (*_, players) in zip(games, _TABLES, strict=True):
        playing, cast = cast[:players], cast[players:]
        if game in office.live.room.games:
            office.door.demo_games[game] = playing


async def play_demo(office: Office) -> None:
    async def refill(member: int) -> None:
        await office.write(play_chips.refill, member, now_ms())

    await Demo(office.live).run(office.door.demo_games, refill)


def _scripted_members(connection: Connection) -> list[int]:
    cast = []
    for name in NAMES:
        holder = members.holder_of(connection, name)
        if holder is None:
            cast.append(members.add_member(connection, "scripted", name, now_ms()))
        elif holder.kind == "scripted":
            cast.append(holder.id)
    return cast
