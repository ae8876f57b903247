"""Barred players, and those who are kept apart, in a tournament (FPL-7)."""

from floorman.games.machine import Enforce, Step
from floorman.games.playing import named_seat
from floorman.games.tournament.state import TournamentGame
from floorman.refusal import Refusal
from floorman.seating.bars import Bar
from floorman.table.events import SatOut
from floorman.tournament import entries


def _bars(game: TournamentGame, member: int, step: Step) -> list[Bar]:
    """A bar from a final covers its flights."""
    games = (game.id, game.plan.flight.final) if game.plan.flight else (game.id,)
    return [bar for each in games for bar in step.room.bars.against(member, each, step.now)]


def check_may_pay(game: TournamentGame, member: int, step: Step) -> None:
    for bar in _bars(game, member, step):
        raise Refusal("forbidden", bar.told)


def check_may_enter(game: TournamentGame, member: int, step: Step) -> None:
    check_may_pay(game, member, step)
    if game.plan.max_players <= game.plan.seats:
        step.room.bars.check(member, game.id, step.now, company=game.director.players)


def check_may_play(game: TournamentGame, member: int, step: Step) -> None:
    for bar in _bars(game, member, step):
        if not bar.plays_on:
            raise Refusal("forbidden", bar.told)


def enforce(game: TournamentGame, command: Enforce, step: Step) -> None:
    """Before the start an entry is refunded. After it, only a person disqualifies (MEM-7)."""
    director, member = game.director, command.member
    bars = _bars(game, member, step)
    if director.stage == "registering" and not game.plan.flights:
        pair = [m for m in director.players if m == member or m in step.room.bars.rivals(member)]
        if member in pair and bars:
            entries.withdraw(director, member)
        elif member in pair and game.plan.max_players <= game.plan.seats:
            for later in pair[1:] if pair[0] == member else [member]:
                entries.withdraw(director, later)
    elif (table := game.table_of(member)) and not all(bar.plays_on for bar in bars):
        number = named_seat(table, member)
        if table.seat(number).away_since is None or table.seat(number).timed_out:
            table.record(SatOut(number, member, step.now))
