"""A live event's clock, for anyone to see. It names nobody.

It holds the levels and breaks ahead, so that a screen needs only the time to go on counting.
"""

from itertools import islice
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from floorman.games.tournament.hands import blinds_of
from floorman.games.venue.event.game import LiveEvent
from floorman.money.amounts import format_amount
from floorman.table.mixes import LIMIT_NAMES, game_name, legs_of
from floorman.table.stakes import stakes_for
from floorman.tournament.clock import MINUTE_MS
from floorman.tournament.plan import Plan
from floorman.tournament.prizes import bands, tickets_paid
from floorman.venue.clock import periods
from floorman.venue.standing import Standing
from floorman.views.venue.calls import calls_edition

PERIODS_AHEAD = 60

Phase = Literal[
    "registering", "running", "paused", "last_hands", "night", "bagged", "finished", "cancelled"
]
Labelled = tuple[str, str]


class Period(Struct, gc=False):
    kind: Literal["level", "break", "end"]
    """An "end" is that of the day: the clock waits there."""
    level: int
    """In a break, the level that play goes on with."""
    paying_level: int
    length_ms: int
    ends_at: int | None
    """On a stopped clock, counted from 0."""


class Timetable(Struct):
    phase: Phase
    periods: list[Period]
    stakes: dict[int, list[Labelled]]
    """By level, the chief figure first."""
    big_blinds: dict[int, int]
    late_levels: int
    """0 once nobody can enter."""
    begins_at: int | None
    """The announced start of the event, or of its next day."""
    last_hands: int
    hand_for_hand: int
    """The hand that is being played, or 0."""
    message: str


class ChipInPlay(Struct, gc=False):
    value: int
    colour: str
    last_level: int | None
    """It is coloured up in the break after this one."""


class ClockFace(Struct):
    name: str
    game: str
    day: int
    """0 for an event of one day."""
    timetable: Timetable
    entries: int
    left: int
    rebuys: int
    average: int
    pool: str
    prizes: list[Labelled]
    places_paid: int
    prizes_fixed: bool
    dealt: bool
    chips: list[ChipInPlay]
    calls: str
    """It changes when `views.venue.calls` may have."""


def clock_face(event: LiveEvent, now: int) -> ClockFace:
    standing, director, plan = event.standing, event.director, event.plan
    prizes = prize_bands(standing)
    leaving = {v: rest.after_level for rest in standing.programme.breaks for v in rest.colour_up}
    paid_in = (paid for player in director.players.values() for paid in player.payments)
    return ClockFace(
        name=plan.name,
        game=game_name(plan.limit, plan.variant),
        day=standing.day if plan.nights else 0,
        timetable=timetable(event, now),
        entries=director.entries,
        left=standing.left,
        rebuys=sum(paid.purchase == "rebuy" for paid in paid_in) if plan.rebuy else 0,
        average=average_stack(standing),
        pool=format_amount(director.prize_pool, plan.decimals, plan.symbol),
        prizes=[(places, prize) for places, prize, _ in prizes],
        places_paid=prizes[-1][2] if prizes else 0,
        prizes_fixed=director.prizes is not None,
        calls=calls_edition(event),
        dealt=director.deal is not None,
        chips=[
            ChipInPlay(chip.value, chip.colour, leaving.get(chip.value))
            for chip in standing.programme.chips
            if chip.value not in standing.withdrawn_chips
        ],
    )


def average_stack(standing: Standing) -> int:
    return standing.director.chips // standing.left if standing.left else 0


def timetable(event: LiveEvent, now: int) -> Timetable:
    """Entries, moves and knock-outs leave it as it is, so a crowd's phones are seldom sent it."""
    standing, director, plan = event.standing, event.director, event.plan
    ahead = _periods(standing, now)
    levels = range(ahead[0].level, ahead[-1].level + 2)
    starts = [plan.starts_at, *(night.resumes_at for night in plan.nights)]
    return Timetable(
        phase=phase_of(standing),
        periods=ahead,
        stakes={level: stakes_in_words(plan, level) for level in levels},
        big_blinds={level: plan.level(level).big_blind for level in levels},
        late_levels=0 if director.entries_closed or plan.flights else plan.late_levels,
        begins_at=starts[standing.day - 1] if standing.day <= len(starts) else None,
        last_hands=standing.last_hands,
        hand_for_hand=standing.round,
        message=standing.message,
    )


def phase_of(standing: Standing) -> Phase:
    if standing.director.stage != "running":
        return standing.director.stage
    if standing.bagged:
        return "night"
    if standing.last_hands:
        return "last_hands"
    return "paused" if standing.clock.running_at is None else "running"


def _periods(standing: Standing, now: int) -> list[Period]:
    clock, programme = standing.clock, standing.timed_by
    if clock.running_at is None:
        clock, now = replace(clock, running_at=0), -1
    to_come = (p for p in periods(clock, programme) if p.ends_at is None or p.ends_at > now)
    return [
        Period(
            "end" if p.ends_at is None else "break" if p.break_ms else "level",
            p.level,
            p.paying_level,
            p.break_ms or max(p.left_ms, programme.plan.level(p.level).minutes * MINUTE_MS),
            p.ends_at,
        )
        for p in islice(to_come, PERIODS_AHEAD)
    ]


def stakes_in_words(plan: Plan, level: int) -> list[Labelled]:
    """All that is posted or bet at a level, in any of the event's games."""
    legs, blinds = legs_of(plan.variant, plan.limit), blinds_of(plan, level)
    has_limit_games = any(leg.limit == "fixed_limit" for leg in legs)
    said: dict[str, tuple[int, ...]] = {}
    for leg in legs:
        stakes = stakes_for(leg, plan.variant, blinds, plan.rules.hand)
        big, is_limit = stakes.big_blind, leg.limit == "fixed_limit"
        own = f"{LIMIT_NAMES[leg.limit]} " if has_limit_games and not is_limit else ""
        if is_limit:
            said["limits"] = big, 2 * big
        if stakes.forced == "bring_in":
            said["stud ante" if len(legs) > 1 else "ante"] = (stakes.ante,)
            said["bring-in"] = (stakes.bring_in,)
        elif stakes.forced == "button_blind":
            said[f"{own}button blind"] = (big,)
            said["button-blind ante" if len(legs) > 1 else "ante"] = (stakes.ante,)
        else:
            said[f"{own}blinds"] = stakes.small_blind, big
            said[f"{own}{'big blind ' * stakes.big_blind_ante}ante"] = (stakes.ante,)
    return [
        (label.capitalize(), " / ".join(f"{chips:,}" for chips in amounts))
        for label, amounts in said.items()
        if any(amounts)
    ]


def prize_bands(standing: Standing) -> list[tuple[str, str, int]]:
    """The places of each run of equal prizes, the prize, and the last of those places."""
    plan, director = standing.plan, standing.director
    prizes = [] if director.stage == "cancelled" else standing.prizes()
    tickets = tickets_paid(plan, len(director.players), sum(prizes))

    def worded(place: int, amount: int) -> str:
        money = amount - plan.ticket * (place <= tickets)
        words = ["Ticket"] * (place <= tickets)
        return " + ".join(words + [format_amount(money, plan.decimals, plan.symbol)] * (money > 0))

    return [
        (f"{first:,}" if first == last else f"{first:,}–{last:,}", worded(first, amount), last)
        for first, last, amount in bands(prizes)
    ]
