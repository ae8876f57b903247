"""What staff and a host may do to a tournament. Every table is told (TRN-28)."""

from msgspec.structs import replace

from floorman.games.commands import (
    Amend,
    Cancel,
    Disqualify,
    EnterForCash,
    NeedsSeat,
    Pause,
    SetBreakOrder,
    SetPrizes,
    Start,
    TakeBreak,
)
from floorman.games.events import Announced
from floorman.games.machine import Step
from floorman.games.playing import named_seat
from floorman.games.tournament import hands, outages, requests, seating, stages
from floorman.games.tournament.state import TournamentGame
from floorman.money.transfers import MONEY
from floorman.refusal import Refusal
from floorman.table.events import GettingUp, SatOut
from floorman.tournament import cancelling, clock, places
from floorman.tournament.events import (
    AlarmSet,
    Disqualified,
    Held,
    Planned,
    PrizesSet,
    SeatNeeded,
)
from floorman.tournament.prizes import check_prizes
from floorman.tournament.state import Stage


def _only_while(game: TournamentGame, *stages: Stage) -> None:
    if game.director.stage not in stages:
        words = {"registering": "has not started", "running": "has started"}
        raise Refusal("stale", f"The tournament {words.get(game.director.stage, 'is over')}.")


def _tell(game: TournamentGame, step: Step, kind: str, member: int = 0, amount: int = 0) -> None:
    for number in (0, *sorted(game.open_tables)):
        game.part(number).record(Announced(kind, step.actor.member, member, amount))


def start(game: TournamentGame, command: Start, step: Step) -> None:
    _only_while(game, "registering")
    director, plan = game.director, game.plan
    if director.flights_in < plan.flights:
        raise Refusal("illegal", "A final starts when its flights are over.")
    here = director.left - len(stages.no_shows(game, step))
    if here < plan.min_players and not plan.flights:
        raise Refusal("illegal", f"It takes {plan.min_players} players, and {here} are here.")
    stages.start(game, step)


def enter_for_cash(game: TournamentGame, command: EnterForCash, step: Step) -> None:
    if game.book != MONEY:
        raise Refusal("illegal", "Only a tournament for money takes cash.")
    requests.enter(game, command.member, "cash", step)


def needs_seat(game: TournamentGame, command: NeedsSeat, step: Step) -> None:
    if command.member not in game.director.players:
        raise Refusal("not_found", "That member has not entered.")
    if command.seat is not None and command.seat >= game.plan.seats:
        raise Refusal("malformed", f"The tables have {game.plan.seats} seats.")
    game.director.record(SeatNeeded(command.member, command.seat))


def pause(game: TournamentGame, command: Pause, step: Step) -> None:
    """Going on also ends a freeze: whoever is still disconnected is then blinded off."""
    _only_while(game, "running")
    director = game.director
    lifted = [hold for hold in director.holds if hold in ("floor", "frozen", "outage")]
    if "floor" in lifted if command.paused else not lifted:
        raise Refusal("stale", f"Play is {'paused' if command.paused else 'not paused'}.")
    if command.paused:
        director.record(Held("floor", True))
    else:
        for hold in lifted:
            director.record(Held(hold, False))
        if lifted != ["floor"]:
            outages.play_on_without_the_lost(game, step.now)
    _tell(game, step, "pause" if command.paused else "resume")


def amend(game: TournamentGame, command: Amend, step: Step) -> None:
    _only_while(game, "registering", "running")
    director, plan = game.director, game.plan
    if command.starts_at is not None:
        _only_while(game, "registering")
        if command.starts_at < step.now or any(
            n.resumes_at <= command.starts_at for n in plan.nights
        ):
            raise Refusal("malformed", "The start must be in the future, and before day two.")
        plan = replace(plan, starts_at=command.starts_at)
    if command.force_majeure:
        if director.is_a_prize_won or not plan.guarantee:
            raise Refusal("illegal", "There is no guarantee, or prizes have been won under it.")
        if director.talk:
            raise Refusal("illegal", "The prizes cannot change while a deal is on the table.")
        plan = replace(plan, guarantee=0)
    if command.level is not None:
        _only_while(game, "running")
        skipped = range(director.level, command.level)
        if director.last_hands or not skipped or any(clock.ends_a_day(plan, n) for n in skipped):
            raise Refusal("illegal", "Only a later level of the same day can be chosen.")
        clock.begin_level(director, command.level)
    elif plan is game.plan:
        raise Refusal("malformed", "That changes nothing.")
    director.record(Planned(plan))
    if command.starts_at is not None:
        director.record(AlarmSet("start", command.starts_at))
    if command.force_majeure and director.prizes is not None:
        director.record(PrizesSet(tuple(places.prizes_now(director))))
        places.fill_envelopes(director)
    _tell(game, step, "force_majeure" if command.force_majeure else "amended")


def set_prizes(game: TournamentGame, command: SetPrizes, step: Step) -> None:
    _only_while(game, "running")
    director = game.director
    if director.prizes is None or director.is_a_prize_won or director.talk:
        raise Refusal("illegal", "Prizes can be edited once entries close, until one is won.")
    if sum(count for count, _ in command.bands) > director.left:
        raise Refusal("malformed", f"Only the {director.left} players left can be paid.")
    prizes = [prize for count, prize in command.bands for _ in range(count)]
    check_prizes(prizes, director.prize_pool, director.left, game.plan.decimals)
    director.record(PrizesSet(tuple(prizes)))
    places.fill_envelopes(director)
    _tell(game, step, "prizes")


def set_break_order(game: TournamentGame, command: SetBreakOrder, step: Step) -> None:
    _only_while(game, "running")
    tables = command.tables
    if len(game.open_tables.intersection(tables)) != len(tables):
        raise Refusal("malformed", "Name open tables, each once.")
    seating.publish_break_order(game, tables)


def take_break(game: TournamentGame, command: TakeBreak, step: Step) -> None:
    _only_while(game, "running")
    director = game.director
    if command.minutes or "break" in director.holds:
        director.record(Held("break", command.minutes > 0, command.minutes * clock.MINUTE_MS))
    elif "next_break" in director.alarms:
        clock.plan_next_break(director, director.alarms["next_break"])
    else:
        raise Refusal("illegal", "There is no break to drop.")
    _tell(game, step, "break" if command.minutes else "break_dropped", amount=command.minutes)


def disqualify(game: TournamentGame, command: Disqualify, step: Step) -> None:
    """TRN-27. They are out at once, but a hand in play is checked or folded to its end."""
    _only_while(game, "running")
    director, member = game.director, command.member
    table = game.table_of(member)
    awaits_place = any(bust.member == member for bust in director.busts)
    if table is None or director.players[member].out or awaits_place:
        raise Refusal("stale", "That player is not in the tournament.")
    stacks = game.stacks()
    if not any(stacks[m] and m != member and not director.players[m].out for m in stacks):
        raise Refusal("illegal", "Somebody must be left. Cancel the tournament instead.")
    number = named_seat(table, member)
    director.record(Disqualified(member))
    table.record(GettingUp(number, "removed"))
    table.record(SatOut(number, member, step.now))
    table.record(Announced("disqualified", step.actor.member, member))
    if not (table.in_play and table.is_dealt_in(number)):
        hands.take_out_of_play(game, table, number)
    places.knock_out(director, [(member,)], step.now)


def cancel(game: TournamentGame, command: Cancel, step: Step) -> None:
    _only_while(game, "registering", "running")
    cancelling.refunds(game.director, command.option, game.stacks())
    _tell(game, step, "cancelled")
    stages.cancel(game, command.option, step)
