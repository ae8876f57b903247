"""Nothing waits for ever, and what must wait does. These read the tables, not their indexes."""

from collections.abc import Iterator

from floorman.games.tournament.state import TournamentGame, TournamentTable

_ENDED_BY_A_PERSON = frozenset({"floor", "frozen", "maintenance"})


def stuck(game: TournamentGame, now: int) -> Iterator[str]:
    director = game.director
    tables = [table for table in game.tables.values() if table.open]
    clocks = [table.clock.ends_at for table in tables if table.clock]
    if min([*clocks, *director.alarms.values()], default=now) < now:
        yield "a deadline has passed unnoticed"
    if director.stage == "registering":
        is_due = director.flights_in >= game.plan.flights and game.plan.starts_at is not None
        if is_due and "start" not in director.alarms:
            yield "its time has come, and it has not started"
        return
    holds = set(director.holds)
    if not (clocks or holds & _ENDED_BY_A_PERSON or holds & director.alarms.keys()):
        yield f"no clock is running, and it waits for {sorted(holds) or 'nothing'}"
    if holds or director.hand_for_hand or director.stage != "running":
        return
    sizes = [table.players() for table in tables]
    settled = max(sizes) - min(sizes) < 2 and sum(sizes) > (len(tables) - 1) * game.plan.seats
    for table in tables:
        could_deal = table.players() > 1 and table.hands_left != 0
        if table.clock is None and table.deal:
            yield f"table {table.number} has a hand and no clock"
        elif table.clock is None and could_deal and (settled or game.plan.shootout):
            yield f"table {table.number} has players, and no deal is coming"


def turned_up_early(game: TournamentGame, table: TournamentTable) -> Iterator[str]:
    """TRN-19, for a table that has just turned up cards."""
    if not (game.director.hand_for_hand and table.round == "playing" and table.in_play):
        return
    for other in game.tables.values():
        if other is table or not other.open:
            continue
        betting = other.deal is not None and other.deal.hand.to_act is not None
        if betting or other.round == "permit":
            yield f"turned up table {table.number}'s all-in before table {other.number} finished"
        elif other.clock and other.clock.kind == "run_out":
            yield f"plays out all-ins at tables {table.number} and {other.number} at once"
