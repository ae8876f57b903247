"""The open tournaments, as one member sees them listed."""

from collections.abc import Iterable

from msgspec import Struct

from floorman.games.tournament.state import TournamentGame
from floorman.table.mixes import game_name
from floorman.tournament.entries import is_taking_entries
from floorman.tournament.plan import MAX_PLAYERS, Plan
from floorman.tournament.state import Director, Hold, Stage

SOON_MS = 15 * 60_000


class TournamentRow(Struct):
    id: int
    plan: Plan
    stage: Stage
    takes_entries: bool
    entries: int
    left: int
    pool: int
    playing: bool
    """The member has entered, and is not out."""
    holds: tuple[Hold, ...]
    """Why play has stopped, if it has."""


class Summons(Struct):
    """A member is wanted at a tournament: it has their chips in play, or is about to."""

    game: int
    name: str
    table: int
    """0 before play starts or resumes."""
    at: int | None


def schedule(games: Iterable[TournamentGame], member: int) -> list[TournamentRow]:
    """The member's own, then those that can be entered, each with the soonest first."""
    rows = [
        TournamentRow(
            game.id,
            game.plan,
            game.director.stage,
            is_taking_entries(game.director),
            game.director.entries,
            game.director.left,
            game.director.prize_pool,
            _is_playing(game.director, member),
            tuple(game.director.holds),
        )
        for game in games
        if game.director.stage in ("registering", "running")
    ]
    rows.sort(key=lambda r: (not r.playing, not r.takes_entries, r.plan.starts_at or 0, r.id))
    return rows


def summonses(games: Iterable[TournamentGame], member: int, now: int) -> list[Summons] | None:
    """None if the member is in no tournament, so that none can come."""
    own = [game for game in games if _is_playing(game.director, member)]
    found = []
    for game in own:
        alarms, table = game.director.alarms, game.table_of(member)
        at = alarms.get("start") or alarms.get("night")
        if at is None or at < now + SOON_MS:
            found.append(Summons(game.id, game.plan.name, table.number if table else 0, at))
    return found if own else None


def formats(plan: Plan) -> list[str]:
    """What sets it apart, in a word or two each."""
    bounty = "Bounty" if plan.bounties == "fixed" else f"{plan.bounties.capitalize()} bounty"
    marks = {
        game_name(plan.limit, plan.variant): plan.variant != "holdem",
        "Sit-and-go": plan.starts_at is None
        and plan.max_players < MAX_PLAYERS
        and not plan.private,
        "Freeroll": not plan.price,
        "Rebuy": plan.rebuy,
        "Add-on": plan.add_on,
        "Re-entry": plan.re_entries,
        bounty: plan.bounty,
        "Satellite": plan.ticket,
        "Shootout": plan.shootout,
        f"{len(plan.nights) + 1} days": plan.nights,
        "Flight": plan.flight,
        "Final": plan.flights,
        "Private": plan.private,
    }
    return [word for word, applies in marks.items() if applies]


def _is_playing(director: Director, member: int) -> bool:
    player = director.players.get(member)
    return player is not None and not player.out and director.stage in ("registering", "running")
