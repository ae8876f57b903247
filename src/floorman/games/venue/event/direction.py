"""What the director decides: the programme, the clock, the days, the prizes, and what to undo."""

from floorman.games.events import HostSet
from floorman.games.machine import Open
from floorman.games.venue.base import WakeSet
from floorman.games.venue.event import commands, floor, till
from floorman.games.venue.event.state import EventOpened
from floorman.games.venue.event.turn import Turn
from floorman.refusal import Refusal
from floorman.tournament import cancelling
from floorman.tournament.checks import check_flight, has_same_price
from floorman.tournament.prizes import check_prizes
from floorman.tournament.refunds import Option
from floorman.venue import clock, facts
from floorman.venue.deals import deal_shares
from floorman.venue.programme import MAX_BREAK_MINUTES, Programme, check_programme
from floorman.venue.reckoning import reckon
from floorman.venue.standing import UNDER_WAY, Standing


def open_event(turn: Turn, command: Open) -> None:
    programme = command.terms
    assert isinstance(programme, Programme)
    check_programme(programme)
    if flight := programme.plan.flight:
        check_flight(programme.plan, turn.step.room.terms_of(flight.final))
    turn.desk.record(EventOpened(programme, turn.step.entropy(16)))
    if command.host:
        turn.desk.record(HostSet(command.host))


def replan(turn: Turn, command: commands.Replan) -> None:
    standing, new = turn.standing, command.programme
    old, director = standing.programme, standing.director
    check_programme(new)
    if new == old:
        raise Refusal("malformed", "That changes nothing.")
    finals = {plan.flight and plan.flight.final for plan in (old.plan, new.plan)}
    if len(finals) > 1 or bool(old.plan.flights) != bool(new.plan.flights):
        raise Refusal("illegal", "An event cannot become a flight or a final, or stop being one.")
    changes_currency = (old.plan.book, old.plan.decimals) != (new.plan.book, new.plan.decimals)
    if new.plan.flights < director.flights_in or changes_currency:
        raise Refusal("illegal", "The currency, and the flights that are in, cannot change.")
    is_bound = director.players or old.plan.flight or old.plan.flights
    if is_bound and not has_same_price(old.plan, new.plan):
        raise Refusal("illegal", "The price cannot change once there are entries or flights.")
    if is_bound and new.plan.guarantee < old.plan.guarantee and not command.why:
        raise Refusal(
            "illegal",
            "Only force majeure lowers a guarantee once there are entries or flights. "
            "Say what has happened, under Prizes (TRN-23).",
        )
    changes_stack = old.plan.starting_stack != new.plan.starting_stack
    if director.stage != "registering" and (
        changes_stack or old.plan.shootout != new.plan.shootout
    ):
        raise Refusal("illegal", "The starting stack and the format cannot change after the start.")
    if any(table not in new.table_numbers for table, _ in standing.hall.places.values()):
        raise Refusal("illegal", "Players are sitting at a table that the event would not have.")
    _check_steps_stand(turn, new)
    turn.log(facts.Replanned(new))


def _check_steps_stand(turn: Turn, new: Programme) -> None:
    """A programme holds from the first step, and must not put out somebody who has paid."""
    desk, lapsed = turn.desk, turn.standing.lapsed
    assert desk.first is not None
    trial = facts.Line(len(desk.log) + 1, turn.now, turn.by, 0, "", facts.Replanned(new))
    for step, reason in reckon(desk.first, [*desk.log, trial]).lapsed.items():
        if step not in lapsed:
            raise Refusal("illegal", f"Under that plan, step {step} would not stand. {reason}")


def start(turn: Turn, command: commands.Start) -> None:
    standing = turn.standing
    standing.check_stage("registering")
    plan, hall = standing.plan, standing.hall
    if standing.director.flights_in < plan.flights:
        raise Refusal("illegal", "A final starts when the books of all its flights are closed.")
    least = 1 if plan.flights else plan.min_players
    if len(hall.places) < least:
        raise Refusal("illegal", f"It takes {least} players, and {len(hall.places)} have a seat.")
    taken = {table: [s for s, m in enumerate(at) if m] for table, at in hall.tables.items()}
    turn.log(facts.Started(floor.draw_buttons(turn, taken)))


def set_clock(turn: Turn, command: commands.SetClock) -> None:
    standing, action, value = turn.standing, command.action, command.value
    standing.check_stage("running")
    shown = standing.clock_at(turn.now)
    if action in ("pause", "resume") and (shown.running_at is None) == (action == "pause"):
        raise Refusal("stale", f"The clock is {'stopped' if action == 'pause' else 'running'}.")
    if action == "resume" and not standing.hall.places:
        raise Refusal("illegal", "Draw the day's seats first.")
    if action == "level" and not 1 <= value <= clock.LAST_LEVEL:
        raise Refusal("malformed", f"Levels go from 1 to {clock.LAST_LEVEL}.")
    if action == "break" and not 0 <= value <= MAX_BREAK_MINUTES:
        raise Refusal("malformed", f"A break lasts up to {MAX_BREAK_MINUTES} minutes.")
    if not value and (action == "add" or (action == "break" and not shown.break_ms)):
        raise Refusal("stale", "That changes nothing.")
    turn.log(facts.ClockChanged(action, value))


def is_past_registration(turn: Turn) -> bool:
    standing = turn.standing
    late = standing.clock_at(turn.now).paying_level > standing.plan.last_paying_level
    return late and standing.director.stage != "registering"


def keep_registration(turn: Turn, was_past: bool) -> None:
    """It closes as the clock passes its last level, and opens again if the clock is set back.

    Only the passing closes it, so it stays open for a director who undoes that.
    """
    desk, is_past = turn.desk, is_past_registration(turn)
    director = turn.standing.director
    is_open = director.stage == "running" and not director.entries_closed
    is_due = desk.wake_at is not None and desk.wake_at <= turn.now
    if is_open and is_past and (is_due or not was_past):
        turn.log(_closing(desk.log), by_room=True)
    elif was_past and not is_past:
        for line in desk.log.copy():
            if type(line.fact) is facts.RegistrationClosed and not (line.by or line.undone):
                turn.log(facts.Undone(line.number), by_room=True)
    if (wake_at := None if is_past else _registration_ends_at(turn)) != desk.wake_at:
        desk.record(WakeSet(wake_at))


def _closing(log: list[facts.Line]) -> facts.Fact:
    """If nothing was sold since the clock reopened it, it closed when it first did.

    The envelopes opened and any deal made since then depend on that.
    """
    reopened = {line.fact.step for line in log if type(line.fact) is facts.Undone and not line.by}
    for line in reversed(log):
        if isinstance(line.fact, facts.Entry | facts.Purchase | facts.Started) and not line.undone:
            break
        if line.undone and line.number in reopened:
            return facts.Undone(line.number, restored=True)
    return facts.RegistrationClosed()


def _registration_ends_at(turn: Turn) -> int | None:
    standing = turn.standing
    ahead = clock.periods(standing.clock, standing.timed_by)
    return next(
        (p.running_at for p in ahead if p.paying_level > standing.plan.last_paying_level), None
    )


def withdraw(turn: Turn, command: commands.Withdraw) -> None:
    standing, member = turn.standing, command.member
    standing.check_in(member)
    place, director = standing.hall.places.get(member), standing.director
    if director.entries_closed or standing.plan.flights:
        raise Refusal("illegal", "Registration is closed, and every stack is in play.")
    if place and director.stage == "running" and place[1] in standing.seats_in_play:
        raise Refusal("illegal", f"The stacks of seat {place[1] + 1} are in play (TRN-12).")
    made = (
        line.number
        for line in reversed(turn.desk.log)
        if type(line.fact) is facts.Entry and line.fact.member == member
        if not (line.undone or line.number in standing.lapsed)
    )
    turn.log(facts.Undone(next(made)))


def identify(turn: Turn, command: commands.Identify) -> None:
    if command.member not in turn.standing.unidentified:
        raise Refusal("stale", "That player needs no identity check.")
    turn.log(facts.Identified(command.member))


def call_last_hands(turn: Turn, command: commands.CallLastHands) -> None:
    standing = turn.standing
    if standing.last_hands or standing.bagged:
        raise Refusal("stale", "The last hands have been called.")
    turn.log(facts.LastHands(max(1, standing.plan.rules.tournament.last_hands)))


def count(turn: Turn, command: commands.Count) -> None:
    for member in command.stacks:
        turn.standing.check_in(member)
    if not (command.stacks and all(command.stacks.values())):
        raise Refusal("malformed", "A count is above nothing. Knock out a player with no chips.")
    turn.log(facts.Counted(tuple(command.stacks.items())))


def end_day(turn: Turn, command: commands.EndDay) -> None:
    """TRN-25."""
    standing = turn.standing
    if not standing.last_hands:
        raise Refusal("stale", "A day ends after its last hands have been called.")
    standing.check_counted()
    off = sum(standing.stacks.values()) - standing.director.chips
    if off != command.difference:
        raise Refusal(
            "stale",
            f"The bags hold {abs(off):,} {'more' if off > 0 else 'fewer'} chips than are in play. "
            "Count again, or accept the difference.",
        )
    turn.log(facts.DayEnded())
    if off:
        turn.log(facts.ChipsChanged("count", off))


def set_prizes(turn: Turn, command: commands.SetPrizes) -> None:
    standing = turn.standing
    director, plan = standing.director, standing.plan
    if plan.flight or director.deal or director.stage == "cancelled":
        raise Refusal("illegal", "A flight, a deal and a cancelled event have no prizes to edit.")
    field = standing.field
    if sum(places for places, _ in command.bands) > field:
        raise Refusal("malformed", f"Only {field:,} players can be paid.")
    prizes = tuple(prize for places, prize in command.bands for _ in range(places))
    if prizes:
        check_prizes(prizes, director.prize_pool, field, plan.decimals)
    turn.log(facts.PrizesEdited(prizes))


def make_deal(turn: Turn, command: commands.MakeDeal) -> None:
    standing = turn.standing
    shares = deal_shares(standing, command.kind, command.amounts, command.left_to_play)
    if set(command.agreed) != shares.keys():
        raise Refusal("illegal", "A deal needs every player left to agree (TRN-24).")
    witness = 0 if turn.by in shares else turn.by
    if standing.plan.rules.tournament.deal_needs_staff and not witness:
        raise Refusal("forbidden", "Staff who are not playing must witness a deal (TRN-24).")
    turn.log(facts.Deal(command.kind, tuple(shares.items()), command.left_to_play, witness))


def cancel(turn: Turn, command: commands.Cancel) -> None:
    turn.standing.check_stage(*UNDER_WAY)
    refunds_by(turn.standing, command.option)
    turn.log(facts.Cancellation(command.option))


def refunds_by(standing: Standing, option: Option) -> dict[int, int]:
    counted = standing.just_counted & standing.stacks.keys()
    if option > 1 and standing.director.stage == "running" and len(counted) < standing.left:
        raise Refusal("illegal", "Options 2 and 3 go by chips: count every stack first.")
    return cancelling.refunds(standing.director, option, standing.stacks)


def undo(turn: Turn, command: commands.Undo) -> None:
    """No money moves, unless the step is itself a payment that was recorded by mistake."""
    log = turn.desk.log
    if not 1 <= command.step <= len(log):
        raise Refusal("not_found", "There is no such step.")
    line = log[command.step - 1]
    fact = line.fact
    if line.undone != command.restore:
        raise Refusal("stale", f"That step {'is undone' if line.undone else 'stands'} already.")
    if isinstance(fact, facts.Undone):
        raise Refusal("illegal", f"Undo or restore step {fact.step} itself.")
    if isinstance(fact, facts.FlightIn):
        raise Refusal("illegal", "That flight's books are closed. Correct a stack by a new count.")
    if command.restore and isinstance(fact, facts.Payout | facts.Repayment):
        raise Refusal("illegal", "Record the payment afresh.")
    turn.log(facts.Undone(command.step, command.restore))
    if isinstance(fact, facts.Payout):
        turn.game.take(fact.member, fact.amount, fact.form, line.by, "correction")
    elif isinstance(fact, facts.Repayment):
        till.hand_over(turn, fact.member, fact.amount, fact.form, line.by, "correction")
