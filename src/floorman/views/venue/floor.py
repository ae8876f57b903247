"""What the floor's phones show. Players are numbers: a phone asks for each name once.

`static/live/floor/view.d.ts` has the same shapes.
"""

from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from floorman.games.venue.event.game import LiveEvent
from floorman.tournament import talks
from floorman.tournament.clock import ends_a_day
from floorman.tournament.state import Stage
from floorman.venue import clock, facts, proposals
from floorman.venue.facts import Place
from floorman.venue.hall import Rivals, no_rivals
from floorman.venue.proposals import Proposal
from floorman.venue.standing import Standing
from floorman.views.venue.step_words import MOST_LISTED, Names, StepWords

PERIODS_AHEAD = 30
LATEST_STEPS = 4
FINISHERS = 10


class Period(Struct, frozen=True, omit_defaults=True):
    level: int
    blinds: tuple[int, int, int]
    """Small, big and ante. In a break, those that follow it."""
    minutes: int
    left_ms: int
    ends_at: int | None
    """None while the clock is stopped."""
    is_break: bool = False
    ends_day: bool = False
    colour_up: tuple[int, ...] = ()


class Step(Struct, frozen=True):
    number: int
    words: list[str]
    by: str
    can_undo: bool


class FloorView(Struct, frozen=True, kw_only=True):
    stage: Stage
    closed: bool
    periods: list[Period]
    """This level or break and those after it, so that the phone's clock runs on by itself."""
    levels: int
    message: str
    day: int
    entries: int
    left: int
    chips: int
    pool: int
    places_paid: int
    entries_closed: bool
    flights_due: int
    has_bounties: bool
    orders_level_stacks: bool

    seats: int
    tables: dict[int, list[int]]
    spare_table: int | None
    all_seats: int
    waiting: list[int]
    re_entries: dict[int, int]
    """How often each has entered, if more than once."""
    buttons: tuple[Place, ...]
    redraws: int
    proposals: list[Proposal]
    break_order: list[int]
    kept_apart: list[tuple[int, int]]
    """Pairs who share a table all the same. A host is not told of the office's pairs."""
    stopped: list[int]
    seats_to_play: list[int]

    hand_for_hand_due: bool
    round: int
    """Of hand for hand; 0 outside it."""
    finished_tables: list[int]
    penalties: dict[int, int]
    unidentified: list[int]
    chip_values: list[int]
    withdrawn_chips: list[int]
    races: list[tuple[int, int]]
    last_hands: int
    bagged: bool
    stacks: dict[int, int]

    prizes_to_deal: int
    """0 unless a deal can be made."""
    overpaid: int
    lapsed: int
    finishers: list[tuple[int, str]]
    latest: list[Step]


def floor_view(event: LiveEvent, name: Names, now: int, rivals: Rivals = no_rivals) -> FloorView:
    standing, log = event.standing, event.head.log
    director, hall, plan = standing.director, standing.hall, standing.plan
    words = StepWords(standing, log, name)
    ties = plan.rules.tournament.ties_same_table, plan.rules.tournament.ties_across_tables
    can_deal = not (director.busts or talks.bar_to_deal(director, 0, floor=True))
    return FloorView(
        stage=director.stage,
        closed=event.head.closed,
        periods=_periods(standing, now),
        levels=len(plan.levels),
        message=standing.message,
        day=standing.day,
        entries=director.entries,
        left=standing.left,
        chips=director.chips,
        pool=director.prize_pool,
        places_paid=len(director.prizes or ()),
        entries_closed=director.entries_closed,
        flights_due=plan.flights - director.flights_in,
        has_bounties=bool(plan.bounty),
        orders_level_stacks="stack_hand_position_lot" in ties,
        seats=hall.seats,
        tables=hall.tables,
        spare_table=next((table for table in hall.numbers if table not in hall.tables), None),
        all_seats=len(hall.numbers) * hall.seats,
        waiting=list(hall.waiting),
        re_entries={m: p.entries for m, p in director.players.items() if p.entries > 1},
        buttons=standing.buttons,
        redraws=standing.redraws,
        # The rest of a long queue is proposed when these have sat down.
        proposals=[
            replace(each, moves=each.moves[:MOST_LISTED]) for each in event.proposals(rivals)
        ],
        break_order=proposals.break_order(standing),
        kept_apart=[] if event.host else hall.rivals_together(rivals),
        stopped=proposals.stopped_tables(standing),
        seats_to_play=_seats_to_play(standing),
        hand_for_hand_due=proposals.is_hand_for_hand_due(standing),
        round=standing.round if director.hand_for_hand else 0,
        finished_tables=sorted(standing.finished_tables),
        penalties=standing.penalties,
        unidentified=sorted(standing.unidentified),
        chip_values=[chip.value for chip in standing.programme.chips],
        withdrawn_chips=sorted(standing.withdrawn_chips),
        races=sorted(race for race in standing.races if race[1] not in standing.withdrawn_chips),
        last_hands=standing.last_hands,
        bagged=standing.bagged,
        stacks=standing.stacks,
        prizes_to_deal=sum(talks.prizes_left(director)) if can_deal else 0,
        overpaid=sum(standing.overpaid().values()),
        lapsed=len(standing.lapsed),
        finishers=_finishers(standing, words),
        latest=[step_view(event, line, name) for line in log[: -LATEST_STEPS - 1 : -1]],
    )


def step_view(event: LiveEvent, line: facts.Line, name: Names) -> Step:
    words = StepWords(event.standing, event.head.log, name).of(line)
    if isinstance(line.fact, facts.Seating) and line.fact.redraw:
        # The tables themselves show who sits where.
        words = words[:1]
    if line.undone:
        words = [f"Undone: {words[0]}"]
    elif lapse := event.standing.lapsed.get(line.number):
        words = [f"Lapsed: {words[0]}", lapse]
    return Step(line.number, words, name(line.by), can_turn_over(event, line) and not line.undone)


def can_turn_over(event: LiveEvent, line: facts.Line) -> bool:
    """Whether the step can be undone or, if it has been, restored."""
    if event.head.closed or isinstance(line.fact, facts.Undone | facts.FlightIn):
        return False
    return not (line.undone and isinstance(line.fact, facts.Payout | facts.Repayment))


def _periods(standing: Standing, now: int) -> list[Period]:
    ahead = clock.periods(standing.clock_at(now), standing.timed_by)
    return [_period(standing, each) for each in islice(ahead, PERIODS_AHEAD)]


def _period(standing: Standing, shown: clock.Clock) -> Period:
    level, is_break = standing.plan.level(shown.level), shown.break_ms > 0
    # A colour-up stays due through the level after its break, in case the break was too short.
    rest = standing.programme.break_after(shown.level - 1)
    return Period(
        level=shown.level,
        blinds=(level.small_blind, level.big_blind, level.ante),
        minutes=level.minutes,
        left_ms=shown.break_ms or shown.left_ms,
        ends_at=shown.ends_at,
        is_break=is_break,
        ends_day=not is_break and ends_a_day(standing.plan, shown.level),
        colour_up=rest.colour_up if rest else (),
    )


def _seats_to_play(standing: Standing) -> list[int]:
    """TRN-12. It matters only while stacks are being handed out at several tables."""
    director, hall = standing.director, standing.hall
    if director.stage != "running" or director.entries_closed or len(hall.tables) < 2:
        return []
    return [seat for seat in hall.full_seat_numbers() if seat not in standing.seats_in_play]


def _finishers(standing: Standing, words: StepWords) -> list[tuple[int, str]]:
    """The best placed so far, once the end is near."""
    if standing.left > FINISHERS:
        return []
    placed = sorted((p.place, m) for m, p in standing.director.players.items() if p.place)
    return [(member, words.finish(member)) for _, member in placed[:FINISHERS]]
