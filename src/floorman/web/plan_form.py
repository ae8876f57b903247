"""The operator's form for a tournament, filled from a template and read into plans."""

import re
from typing import Any, get_args

from msgspec import Struct, structs

from floorman.money import MAX_AMOUNT
from floorman.money.amounts import parse_amount
from floorman.money.transfers import MONEY, PLAY
from floorman.office.recurrence import Recurrence, next_start, wall_text
from floorman.office.settings import RoomSettings
from floorman.tournament import checks
from floorman.tournament.level_text import levels_text, parse_levels
from floorman.tournament.plan import MAX_PLAYERS, Bounties, Extra, Flight, Night, Plan
from floorman.web.forms import Form
from floorman.web.game_form import game_fields, read_game, read_seats
from floorman.web.rule_choices import chosen_rules, current_choice

NIGHTS = range(1, 5)
FLIGHTS = "ABCDEF"
_EVENINGS = Recurrence(tuple(range(7)), 20, 0)
_PRICES = ("buy_in", "fee", "guarantee", "ticket")


class Draft(Struct):
    """A plan that is checked as each field joins it, so that a refusal has a field to blame."""

    form: Form
    plan: Plan
    now: int

    def add(self, field: str, /, **changes: Any) -> None:
        self.plan = structs.replace(self.plan, **changes)
        with self.form.blaming(field):
            checks.check_plan(self.plan, self.now)

    def price(self, field: str) -> int:
        return self.form.amount(field, self.plan.decimals, if_empty=0)

    def level(self, field: str, if_empty: int | None = None) -> int:
        return self.form.whole(field, 1 if if_empty is None else 0, checks.MAX_LEVELS, if_empty)


def template_form(template: Plan, room: RoomSettings, now: int) -> Form:
    """A template's prices are in major units, which is how they are typed."""
    typed = structs.asdict(template) | {
        **game_fields(template),
        "book": MONEY,
        "preset": current_choice(room.rules),
        "levels": levels_text(template.levels),
        "start": "reopen" if template.max_players <= template.seats else "time",
        "max_players": template.max_players % MAX_PLAYERS,
        "prize_unit": "",
        "starts_at": wall_text(next_start(_EVENINGS, room.time_zone, now), room.time_zone),
        "weekly_at": "20:00",
        "days_ahead": 3,
    }
    for kind in "rebuy", "add_on":
        del typed[kind]
        extra = getattr(template, kind)
        typed |= {
            f"{kind}_{name}": v for name, v in (structs.asdict(extra) if extra else {}).items()
        }
    return Form({name: value for name, value in typed.items() if value})


def read_plans(
    form: Form, room: RoomSettings, starts_at: int | None, now: int
) -> tuple[Plan, list[Plan]]:
    """The tournament and, if it is a final, its flights, which do not know its number yet."""
    return fill_in(Draft(form, _outline(form, room), now), room, starts_at)


def fill_in(draft: Draft, room: RoomSettings, starts_at: int | None) -> tuple[Plan, list[Plan]]:
    """Adds the prices, prizes, days and flights to an outline."""
    form = draft.form
    draft.add("starting_stack")
    draft.add("starts_at", starts_at=starts_at)
    for price in _PRICES:
        draft.add(price, **{price: draft.price(price)})
    add_bounty(draft)
    draft.add("prize_unit", prize_unit=draft.price("prize_unit") or usual_unit(draft.plan))
    draft.add("prize_shares", prize_shares=form.read("prize_shares", read_shares))
    draft.add("late_levels", late_levels=draft.level("late_levels", 0))
    draft.add("re_entries", re_entries=form.whole("re_entries", 0, checks.MAX_PURCHASES, 0))
    for kind in "rebuy", "add_on":
        draft.add(f"{kind}_last_level", **{kind: _extra(draft, kind)})
    draft.add("shootout", shootout=bool(form["shootout"]))
    flights = _flights(draft, room)
    for day in NIGHTS:
        level, at = f"night_level_{day}", f"night_at_{day}"
        if form[level].strip() or form[at]:
            form.require(at, form["start"] == "time", "Several days need one set starting time.")
            night = Night(draft.level(level), form.moment(at, room.time_zone))
            draft.add(at, nights=(*draft.plan.nights, night))
    return draft.plan, flights


def read_recurrence(form: Form) -> Recurrence:
    days = tuple(day for day in range(7) if form[f"day_{day}"])
    form.require("days", bool(days), "Tick one day or more.")
    time = re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", form["weekly_at"].strip())
    form.require("weekly_at", time is not None, "Give a time from 00:00 to 23:59.")
    assert time
    return Recurrence(days, int(time[1]), int(time[2]))


def add_bounty(draft: Draft) -> None:
    kind = draft.form.choice("bounties", get_args(Bounties))
    draft.add("bounty", bounty=draft.price("bounty"), bounties=kind)


def _outline(form: Form, room: RoomSettings) -> Plan:
    book = form.choice("book", (MONEY, PLAY))
    decimals, symbol = room.unit_of(book)
    most = form.whole("max_players", 2, MAX_PLAYERS, MAX_PLAYERS)
    fills = form["start"] != "reopen" or most < MAX_PLAYERS
    form.require("max_players", fills, "A sit-and-go starts when it is full, so give its size.")
    game = read_game(form)
    return Plan(
        name=form.line("name", "A name", checks.MAX_NAME_LENGTH - len(", flight A")),
        description=form.line(
            "description", "A description", checks.MAX_DESCRIPTION_LENGTH, required=False
        ),
        levels=form.read("levels", parse_levels),
        starting_stack=form.amount("starting_stack", 0),
        rules=chosen_rules(form, room.rules),
        **game,
        seats=read_seats(form, game["variant"]),
        big_blind_ante=bool(form["big_blind_ante"]),
        private=bool(form["private"]),
        min_players=form.whole("min_players", 2, most, 2),
        max_players=most,
        book=book,
        decimals=decimals,
        symbol=symbol,
    )


def usual_unit(plan: Plan) -> int:
    """The power of ten that is a tenth of the buy-in or less, and one major unit at most."""
    stake = plan.buy_in or plan.guarantee // 100
    return int(10 ** min(plan.decimals, max(0, len(str(stake)) - 2)))


def read_shares(typed: str) -> tuple[int, ...]:
    """Percentages, divided by spaces, or by commas unless a comma is a decimal point."""
    words = [word.strip(",") for word in re.split(r"[\s%;/]+", typed)]
    if len(words) == 1:
        words = words[0].split(",")
    return tuple(parse_amount(word, 2) for word in words if word)


def _extra(draft: Draft, kind: str) -> Extra | None:
    form = draft.form
    if not any(form[f"{kind}_{name}"].strip() for name in ("price", "chips", "last_level")):
        return None
    chips = form.amount(f"{kind}_chips", 0, if_empty=draft.plan.starting_stack)
    form.require(f"{kind}_chips", chips > 0, "It must bring some chips.")
    limit = form.amount(f"{kind}_stack_limit", 0, if_empty=MAX_AMOUNT)
    return Extra(
        price=form.amount(f"{kind}_price", draft.plan.decimals),
        chips=chips,
        first_level=draft.level(f"{kind}_first_level", 1),
        last_level=draft.level(f"{kind}_last_level"),
        stack_limit=None if limit == MAX_AMOUNT else limit,
        most=form.whole(f"{kind}_most", 0, checks.MAX_PURCHASES, 0),
    )


def _flights(draft: Draft, room: RoomSettings) -> list[Plan]:
    """Turns the draft into their final."""
    form, whole = draft.form, draft.plan
    fields = [f"flight_at_{letter}" for letter in FLIGHTS if form[f"flight_at_{letter}"]]
    if not fields:
        return []
    form.require("start", form["start"] == "time", "A final needs one set starting time.")
    form.require("flight_last_level", bool(form["flight_last_level"]), "Say when the flights end.")
    last = draft.level("flight_last_level")
    first_day = Draft(form, whole, draft.now)
    first_day.add("flight_last_level", flight=Flight(0, last), guarantee=0)
    flights = []
    for letter, field in zip(FLIGHTS, fields, strict=False):
        at = form.moment(field, room.time_zone)
        form.require(field, at < (whole.starts_at or 0), "A flight starts before its final.")
        first_day.add(field, name=f"{whole.name}, flight {letter}", starts_at=at)
        flights.append(first_day.plan)
    draft.add(
        "flight_last_level",
        flights=len(flights),
        first_level=last + 1,
        late_levels=0,
        re_entries=0,
        rebuy=None,
        add_on=None,
    )
    return flights
