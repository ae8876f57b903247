"""When connections go: one player's, most players', or the room's own (FLT-1 to FLT-3)."""

from collections.abc import Container

from floorman.games.events import Frozen
from floorman.games.machine import Presence, Resume, Step
from floorman.games.playing import own_seat, void_if_cut
from floorman.games.tournament import hands
from floorman.games.tournament.state import TournamentGame, TournamentTable
from floorman.table.events import Connection, SatIn, SatOut
from floorman.tournament import clock
from floorman.tournament.events import AlarmSet, Held

BLIP_MS = 5000
"""A page that loads after a move or a redraw is back sooner than this."""
TIME_TO_RETURN_MS = 120_000


def presence(game: TournamentGame, table: TournamentTable, command: Presence, step: Step) -> None:
    number = own_seat(table, step)
    seat = table.seat(number)
    if seat.disconnected == command.connected:
        table.record(Connection(number, lost=not command.connected))
        if command.connected and seat.timed_out and not seat.leaving:
            table.record(SatIn(number, seat.member))


def resume(game: TournamentGame, command: Resume, step: Step) -> None:
    director = game.director
    if director.frozen:
        director.record(Frozen(False))
    # A day's play that fell due in the stop must not begin before anyone can be there.
    back_by = step.now + TIME_TO_RETURN_MS
    if director.alarms.get("start", back_by) < step.now:
        director.record(AlarmSet("start", back_by))
    if director.alarms.get("night", back_by) < back_by:
        director.record(AlarmSet("night", back_by))
    if director.stage != "running":
        return
    clock.stop_level_clock(director, command.stopped_at)
    director.record(Held("restart", True))
    director.record(AlarmSet("restart", back_by))
    if "outage" in director.holds:
        _pause(game, step.now)
    for table in game.tables.values():
        for number, seat in table.taken():
            if not seat.disconnected:
                table.record(Connection(number, lost=True))
        # All in one step: a held all-in is played out as soon as no other hand is in play.
        if table.in_play and not table.frozen:
            void_if_cut(table, step.now)
            if not table.in_play:
                hands.hand_ended(game, table, step)


def wait_for_the_floor(game: TournamentGame, step: Step) -> None:
    """One whose start has passed may have been played since, and so starts paused."""
    director, starts_at = game.director, game.plan.starts_at
    is_late = director.stage == "registering" and starts_at is not None and starts_at <= step.now
    if (is_late or director.stage == "running") and "floor" not in director.holds:
        director.record(Held("floor", True))


def _percent_lost(game: TournamentGame) -> float:
    """Those who are sitting out are not waited for, so they do not count as lost."""
    return 100 * game.totals["lost"] / max(1, game.totals["seated"])


def _is_outage(game: TournamentGame, percent_lost: float) -> bool:
    rules = game.rules.tournament
    if game.director.left <= rules.small_field:
        return percent_lost >= rules.small_field_outage_percent
    return percent_lost > rules.outage_percent


def just_cut_off(game: TournamentGame, step: Step) -> set[int]:
    """As a day starts: those who were here minutes ago, if so many have gone that it is an outage.

    Those who never came are only absent, or a freeroll would freeze for want of them.
    """
    since, room = step.now - game.rules.tournament.outage_minutes * 60_000, step.room
    left = [player.member for player in game.director.remaining()]
    gone = {member for member in left if room.has_left_since(member, game.id, since)}
    return gone if _is_outage(game, 100 * len(gone) / len(left)) else set()


def watch_connections(game: TournamentGame, now: int) -> None:
    director = game.director
    if "restart" in director.holds and not game.totals["lost"]:
        director.record(Held("restart", False))
    # People close their laptops in a break, so count only while play is on.
    may_count = not director.holds and "count_outage" not in director.alarms
    if may_count and _is_outage(game, _percent_lost(game)):
        director.record(AlarmSet("count_outage", now + BLIP_MS))


def count_outage(game: TournamentGame, now: int) -> None:
    if not game.director.holds and _is_outage(game, _percent_lost(game)):
        _pause(game, now)


def _pause(game: TournamentGame, now: int) -> None:
    game.director.record(Held("outage", True))
    game.director.record(AlarmSet("outage", now + game.rules.tournament.outage_minutes * 60_000))


def end_outage(game: TournamentGame) -> None:
    rules, lost = game.rules.tournament, _percent_lost(game)
    small = game.director.left <= rules.small_field
    allowed = 100 - rules.small_field_outage_percent if small else rules.outage_resume_percent
    game.director.record(Held("outage", False))
    if lost > allowed:
        game.director.record(Held("frozen", True))


def play_on_without_the_lost(game: TournamentGame, now: int, besides: Container[int] = ()) -> None:
    """They are blinded off until they are back."""
    for table in game.tables.values():
        for number, seat in table.taken():
            if seat.disconnected and seat.away_since is None and seat.member not in besides:
                table.record(SatOut(number, seat.member, now, timed_out=True))
