"""What follows by itself in a tournament: each wait ends here, once what it waits for has come."""

from msgspec.structs import replace

from floorman.games.events import Frozen, GameClosed
from floorman.games.machine import Step
from floorman.games.tournament import hands, outages, requests, seating, stages, votes
from floorman.games.tournament.events import RoundSet
from floorman.games.tournament.state import Round, TournamentGame, TournamentTable
from floorman.table import play
from floorman.table.events import ClockStopped, CustomsChanged
from floorman.tournament import clock, places, talks
from floorman.tournament.events import AlarmSet, EntriesClosed, HandForHand, Held

NEXT_HAND_MS = 400
FIRST_HAND_MS = 8000
"""Time for the players' screens to find their new table."""


def wake_director(game: TournamentGame, step: Step) -> None:
    director, now = game.director, step.now
    # "last_hands" sorts before "level", and must: on a short level they fall together.
    _, alarm = min((at, name) for name, at in director.alarms.items())
    director.record(AlarmSet(alarm, None))
    if alarm == "level":
        clock.begin_level(director, director.level + 1)
    elif alarm == "last_hands":
        stages.call_last_hands(game)
    elif alarm == "next_break":
        clock.plan_next_break(director, now)
        if director.tables > 1 and not {"night", "break"}.intersection(director.holds):
            minutes = game.rules.tournament.break_minutes
            director.record(Held("break", True, minutes * clock.MINUTE_MS))
    elif alarm == "count_outage":
        outages.count_outage(game, now)
    elif alarm == "outage":
        outages.end_outage(game)
    elif alarm == "deal":
        talks.end_talk(director)
    elif alarm != "start":
        director.record(Held(alarm, False))
        if alarm == "night":
            clock.plan_next_break(director, now)
            outages.play_on_without_the_lost(game, now, outages.just_cut_off(game, step))


def wake_table(game: TournamentGame, table: TournamentTable, step: Step) -> None:
    if table.poll and table.poll.ends_at <= step.now:
        votes.count_votes(game, step)
        return
    assert table.clock is not None
    if table.deal:
        play.clock_ran_out(table, step.now)
    elif table.busts:
        requests.end_rebuys(game, table)
    elif hands.may_deal(game, table):
        hands.start_hand(game, table, step)
    else:
        table.record(ClockStopped())


def follow_through(game: TournamentGame, step: Step) -> None:
    """Each step may allow another, so go round until all is still."""
    director, recorded = game.director, -1
    while recorded != (recorded := _recorded(game)):
        for table in _touched(game):
            _keep_table(game, table, step)
        if stages.has_lost_its_final(game, step):
            stages.cancel(game, 1, step)
        elif director.stage == "registering":
            stages.start_if_due(game, step)
        elif director.stage == "running":
            _keep_running(game, step)
        elif not director.closed:
            _wind_up(game)
        _keep_clocks(game, step)


def _recorded(game: TournamentGame) -> int:
    count = 0
    for number in game.touched:
        count += len(game.part(number).journal.events)
    return count


def _touched(game: TournamentGame) -> list[TournamentTable]:
    return [game.tables[number] for number in sorted(game.touched) if number]


def _keep_table(game: TournamentGame, table: TournamentTable, step: Step) -> None:
    if not table.frozen and game.director.stage == "running":
        if table.in_play:
            seat = play.seat_to_act(table)
            if game.director.turn_clocks_stopped:
                play.stop_turn_clock(table, step.now)
            elif seat is not None and table.seat(seat).away_since is not None:
                _move_on(game, table, step)
        elif table.busts and not requests.awaits_rebuy(game, table):
            requests.end_rebuys(game, table)
        if game.host and not (table.deal or table.busts):
            votes.pay_fines_to_each(table)
        for number, player in enumerate(table.seats):
            if player and not (player.stack or table.busts or table.is_dealt_in(number)):
                seating.stand_up(game, table, number, "left")
    game.index(table)


def _move_on(game: TournamentGame, table: TournamentTable, step: Step) -> None:
    play.move_on(table, step.now)
    if not table.in_play:
        hands.hand_ended(game, table, step)
    game.index(table)


def _keep_running(game: TournamentGame, step: Step) -> None:
    director, now = game.director, step.now
    if step.room.in_maintenance != ("maintenance" in director.holds):
        director.record(Held("maintenance", step.room.in_maintenance))
    outages.watch_connections(game, now)
    if game.host:
        votes.count_votes(game, step)
    _end_round(game, step)
    _close_entries(game)
    _keep_talk(game)
    if not _end_if_over(game, step):
        _keep_hand_for_hand(game, step)
        if "break" in director.holds and not (game.busy or "break" in director.alarms):
            director.record(AlarmSet("break", now + director.break_ms))
        clock.keep_level_clock(director, now)


def _end_round(game: TournamentGame, step: Step) -> None:
    """Play out held all-ins one table at a time (TRN-19), and then give the round's places."""
    director = game.director
    if game.holding and game.holding == game.in_play and not (game.permitted - game.stalled):
        if tables := [n for n in sorted(game.holding) if not game.tables[n].frozen]:
            table = game.tables[tables[0]]
            table.record(CustomsChanged(replace(table.dealt().customs, holds_all_in=False)))
            _move_on(game, table, step)
    elif game.plan.shootout:
        if director.left - len(director.busts) <= len(game.open_tables):
            places.end_round(director)
    elif not (game.in_play or game.permitted):
        places.end_round(director)


def _close_entries(game: TournamentGame) -> None:
    """At the end of their last level, or sooner if the money is reached first."""
    director, plan = game.director, game.plan
    if not director.entries_closed:
        # A first few entrants may be no more than the places paid, and that is not the money yet.
        half_are_out = 0 in game.touched and director.left <= max(1, director.places_to_give // 2)
        in_the_money = half_are_out and director.left <= max(1, places.places_paid(director))
        if director.level > plan.last_paying_level or plan.flights or in_the_money:
            director.record(EntriesClosed())
            seating.publish_break_order(
                game, tuple(game.open_tables.intersection(director.break_order))
            )
    settled = director.entries_closed and not (director.ordered or game.rebuying)
    if settled and director.prizes is None and not plan.flight:
        places.fix_prizes(director)


def _keep_talk(game: TournamentGame) -> None:
    director, talk = game.director, game.director.talk
    if talk is None:
        return
    if len(talk.shares or talk.waiting_for) != director.left:
        talks.end_talk(director)
    elif game.in_play:
        return
    elif talk.shares is None:
        talks.work_out_shares(director, talk, {m: s for m, s in game.stacks().items() if s})
    elif not (talk.waiting_for or talk.needs_staff):
        talks.make_deal(director, talk)


def _end_if_over(game: TournamentGame, step: Step) -> bool:
    """TRN-21, and the end of a day or of a flight."""
    director, plan = game.director, game.plan
    if plan.flight:
        # A flight stops short of the money, which its final pays.
        through = director.entries * game.rules.tournament.paid_percent // 100
        over = director.entries_closed and director.left <= max(1, through)
    else:
        over = director.is_decided or places.prizes_left_are_equal(director)
    if over != ("ending" in director.holds):
        director.record(Held("ending", over))
    if over and not (plan.flight or game.in_play):
        places.end_round(director)
        places.finish(director, game.stacks(), step.now)
    elif (over or director.last_hands) and not (game.busy or director.busts):
        seating.balance(game, step)
        tables = (game.tables[number] for number in game.open_tables)
        if over or not any(hands.can_deal(game, table) for table in tables):
            stages.end_day(game, step)
    return director.stage != "running"


def _keep_hand_for_hand(game: TournamentGame, step: Step) -> None:
    """TRN-18. Between its rounds, and whenever it is off, the tables are balanced."""
    director = game.director
    if director.hand_for_hand and (game.busy or _is_round_half_dealt(game)):
        return
    seating.balance(game, step)
    from_money = director.left - len(director.prizes or ()) if director.prizes else 0
    near = 0 < from_money <= game.rules.tournament.hand_for_hand_within
    on = near and len(game.open_tables) > 1 and not game.plan.shootout
    if on != director.hand_for_hand:
        director.record(HandForHand(on))
    if (on or game.permitted) and not game.busy:
        for number in sorted(game.open_tables):
            table = game.tables[number]
            deals = on and not director.holds and hands.can_deal(game, table)
            turn: Round = "permit" if deals else ""
            if table.round != turn:
                table.record(RoundSet(turn))
                game.index(table)


def _is_round_half_dealt(game: TournamentGame) -> bool:
    tables = game.tables.values()
    return bool(game.permitted) and any(table.round == "playing" for table in tables)


def _keep_clocks(game: TournamentGame, step: Step) -> None:
    director = game.director
    waiting = game.touched - {0}
    if director.turn_clocks_stopped:
        if 0 in game.touched:
            waiting |= (game.in_play | game.rebuying) - game.untimed - game.holding
    else:
        waiting |= game.untimed
    if not (director.holds or director.hand_for_hand):
        waiting |= game.stalled
    elif not director.holds:
        waiting |= game.permitted
    for number in sorted(waiting):
        table = game.tables[number]
        if table.open and not table.frozen:
            _keep_clock(game, table, step)
            game.index(table)


def _keep_clock(game: TournamentGame, table: TournamentTable, step: Step) -> None:
    running, now = table.clock.kind if table.clock else None, step.now
    if table.deal:
        if game.director.turn_clocks_stopped:
            play.stop_turn_clock(table, now)
        elif running is None and not table.holds_all_in:
            _move_on(game, table, step)
    elif table.busts:
        if game.director.turn_clocks_stopped:
            if running:
                table.record(ClockStopped())
        elif running != "rebuy":
            play.set_clock(table, "rebuy", now, game.rules.tournament.rebuy_seconds * 1000)
    elif table.round == "permit" and not hands.can_deal(game, table):
        table.record(RoundSet(""))
    elif running != "deal" and hands.may_deal(game, table):
        is_first = table.hands == table.laid_after
        play.set_clock(table, "deal", now, FIRST_HAND_MS if is_first else NEXT_HAND_MS)
    elif running == "rebuy":
        table.record(ClockStopped())


def _wind_up(game: TournamentGame) -> None:
    """The last hand stays on show for its usual time."""
    for number in sorted(game.open_tables):
        table = game.tables[number]
        if table.frozen:
            table.record(Frozen(False))
        if table.deal is None:
            seating.clear_table(game, table, "closed")
    if not game.open_tables:
        game.director.record(GameClosed())
