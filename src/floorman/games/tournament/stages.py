"""Starting a tournament, ending its days, and ending it."""

from floorman.games.events import HostSet
from floorman.games.machine import Open, Report, Step
from floorman.games.tournament import outages, seating
from floorman.games.tournament.events import Busted, HandsLeft
from floorman.games.tournament.state import TournamentGame
from floorman.money.transfers import is_tab
from floorman.refusal import Refusal
from floorman.table import play
from floorman.table.mixes import offer_fault, seats_fault
from floorman.tournament import cancelling, clock, entries, payments, places
from floorman.tournament.checks import check_flight, check_plan
from floorman.tournament.events import (
    AlarmSet,
    Bagged,
    FeesTaken,
    FlightMerged,
    Held,
    LastHandsCalled,
    Planned,
    PoolReceived,
    PoolSent,
    StageSet,
)
from floorman.tournament.plan import Plan
from floorman.tournament.refunds import Option
from floorman.tournament.state import FlightReport

SHORTEST_NIGHT_MS = 60_000


def open_tournament(game: TournamentGame, command: Open, step: Step) -> None:
    plan = command.terms
    assert isinstance(plan, Plan)
    check_plan(plan, step.now)
    if fault := offer_fault(plan) or seats_fault(plan.variant, plan.seats):
        raise Refusal("malformed", fault)
    if plan.flight:
        check_flight(plan, step.room.terms_of(plan.flight.final))
    game.director.record(Planned(plan))
    if command.host:
        game.director.record(HostSet(command.host))
    if plan.starts_at is not None:
        game.director.record(AlarmSet("start", plan.starts_at))


def start_if_due(game: TournamentGame, step: Step) -> None:
    """TRN-1. A final also waits for its flights."""
    director, plan = game.director, game.plan
    if "start" in director.alarms or director.flights_in < plan.flights:
        return
    if plan.flights or plan.starts_at is not None or director.left == plan.max_players:
        start(game, step)


def no_shows(game: TournamentGame, step: Step) -> list[int]:
    if not game.plan.withdraws_no_shows:
        return []
    return [m for m in game.director.players if not step.room.is_watching(m, game.id)]


def start(game: TournamentGame, step: Step) -> None:
    director, plan = game.director, game.plan
    absent = no_shows(game, step)
    if director.left - len(absent) < (1 if plan.flights else plan.min_players):
        if plan.starts_at is not None or plan.flights:
            cancel(game, 1, step)
        return
    for member in absent:
        entries.withdraw(director, member)
    was_paused = "floor" in director.holds
    director.record(StageSet("running", step.now))
    if was_paused:
        director.record(Held("floor", True))
    clock.begin_level(director, plan.first_level)
    clock.plan_next_break(director, step.now)
    places.place_those_out_in_flights(director)
    cut_off = outages.just_cut_off(game, step)
    stacks = [
        seating.issue_stack(game, p.member, p.bagged or plan.starting_stack, step, cut_off)
        for p in director.remaining()
    ]
    seating.draw_seats(game, stacks, step)


def call_last_hands(game: TournamentGame) -> None:
    game.director.record(LastHandsCalled())
    for number in sorted(game.open_tables):
        game.tables[number].record(HandsLeft(game.rules.tournament.last_hands))


def end_day(game: TournamentGame, step: Step) -> None:
    """TRN-25."""
    director, plan = game.director, game.plan
    director.record(Bagged(game.stacks()))
    if plan.flight:
        players = places.players_for_final(director)
        report = FlightReport(players, director.pool, director.fees, director.held)
        director.record(PoolSent(plan.flight.final, director.held))
        director.record(StageSet("bagged", step.now))
        step.letters.append((plan.flight.final, Report(report)))
        return
    [night] = [night for night in plan.nights if night.after_level == director.level]
    clock.begin_level(director, director.level + 1)
    director.record(Held("night", True))
    director.record(AlarmSet("night", max(night.resumes_at, step.now + SHORTEST_NIGHT_MS)))
    seating.draw_seats(game, [], step)


def has_lost_its_final(game: TournamentGame, step: Step) -> bool:
    """A flight has nothing to play for once its final is called off."""
    flight, is_on = game.plan.flight, game.director.stage in ("registering", "running")
    return is_on and flight is not None and step.room.terms_of(flight.final) is None


def take_report(game: TournamentGame, command: Report, step: Step) -> None:
    """A letter is never refused: a final that cannot take a flight refunds it."""
    director, flight = game.director, command.flight
    director.record(PoolReceived(flight.held))
    if director.stage == "registering":
        director.record(FlightMerged(flight))
    else:
        for player in flight.players:
            # A tab has no house to keep what the disqualified lose.
            if is_tab(game.book) or not player.disqualified:
                payments.refund_payments(director, player)
        if director.held:
            director.record(FeesTaken(director.held))


def cancel(game: TournamentGame, option: Option, step: Step) -> None:
    director = game.director
    cancelling.cancel(director, option, game.stacks(), step.now)
    for number in sorted(game.open_tables):
        table = game.tables[number]
        if table.in_play:
            play.void_hand(table, step.now)
        if table.busts:
            table.record(Busted(()))
    if game.plan.flight:
        step.letters.append((game.plan.flight.final, Report(FlightReport())))
