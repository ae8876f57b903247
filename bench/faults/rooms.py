"""A new room with money in it, and the games that are to be played there."""

from contextlib import closing
from decimal import Decimal
from pathlib import Path

from msgspec import Struct
from sqlalchemy import update

from bench.load.rooms import Builder
from floorman.games.terms import Terms
from floorman.money.transfers import MONEY
from floorman.rules.settings import CashRules, HouseRules, RakeRules, TournamentRules
from floorman.store.folder import Folder
from floorman.store.members_schema import members
from floorman.tournament.plan import Level, Plan

SEATS, STEADY_STAKES, TOURNAMENT_TABLES = 4, 2, 3

# A break, or the pause for a mass disconnection, would hide a table that is stuck.
_RULES = HouseRules(
    cash=CashRules(return_with_stack_minutes=0),
    rake=RakeRules(Decimal(5), Decimal(3)),
    tournament=TournamentRules(break_minutes=0, outage_percent=100, small_field=0),
)


class Programme(Struct):
    floor: int
    cash_players: dict[int, int]
    """By member: the stake at which they begin."""
    closing_stakes: list[int]
    """Each in turn closes, and sends its players to the next."""
    tournament: int
    entrants: list[int]


def build_room(path: Path, database_url: str | None, closings: int) -> Programme:
    with closing(Folder(path, database_url)) as folder:
        builder = Builder(folder)
        seated, entries = SEATS * (STEADY_STAKES + 1), SEATS * TOURNAMENT_TABLES
        floor, *players = builder.enrol(1 + seated + entries)
        with folder.database.write() as connection:
            connection.execute(update(members).filter_by(id=floor).values(role="owner"))
        stakes = [builder.open(_stake(n)) for n in range(STEADY_STAKES + 1 + closings)]
        tournament = builder.open(_tournament(entries))
        builder.commit()
    cash_players = {member: stakes[n // SEATS] for n, member in enumerate(players[:seated])}
    return Programme(floor, cash_players, stakes[STEADY_STAKES:], tournament, players[seated:])


def _stake(number: int) -> Terms:
    name = f"Stake {number + 1}"
    return Terms(name=name, small_blind=50, big_blind=100, seats=SEATS, book=MONEY, rules=_RULES)


def _tournament(entries: int) -> Plan:
    """It starts when it is full, and takes re-entries for hours."""
    return Plan(
        name="The Long One",
        levels=(Level(50, 100, 0, 1),) * 200,
        late_levels=199,
        re_entries=100,
        starting_stack=2000,
        seats=SEATS,
        max_players=entries,
        book=MONEY,
        buy_in=1000,
        fee=100,
        rules=_RULES,
    )
