"""Opening a tournament, with its flights if it has any."""

from collections.abc import Sequence

from floorman.office.office import Office
from floorman.refusal import Refusal
from floorman.tournament.plan import Plan


async def open_tournament(office: Office, plan: Plan, flights: Sequence[Plan], by: int) -> int:
    """One that is taking entries cannot be opened again, so a second click opens nothing."""
    async with office.opening_game.turn():
        for game in office.live.room.tournaments.values():
            same = (game.plan.name, game.plan.starts_at) == (plan.name, plan.starts_at)
            if same and not game.host and game.director.stage == "registering":
                raise Refusal("repeated", "A tournament of that name and start is open already.")
        return await office.live.open_with_flights(plan, flights, by=by)
