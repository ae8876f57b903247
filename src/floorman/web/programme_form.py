"""The form for everything about a live event, filled from a programme and read into programmes."""

import re
from math import ceil
from typing import Any

from msgspec import structs

from floorman.hand.variants import VARIANTS
from floorman.money.amounts import parse_amount
from floorman.office.recurrence import wall_text
from floorman.office.settings import RoomSettings
from floorman.table.mixes import GAME_NAMES, MOST_SEATS, legs_of
from floorman.tournament import checks
from floorman.tournament.plan import MAX_PLAYERS, Plan
from floorman.venue.programme import MAX_TABLES, Programme, check_programme
from floorman.venue.schedule_text import parse_schedule, schedule_text
from floorman.web.forms import Form, typed_text
from floorman.web.game_form import game_fields, read_game
from floorman.web.plan_form import FLIGHTS, Draft, fill_in
from floorman.web.rule_choices import chosen_rules, current_choice
from floorman.web.wishes_form import chip_fields, read_chips

_PRICES = ("buy_in", "fee", "bounty", "guarantee", "ticket", "prize_unit")
_MOST_BANKNOTES = 20
_MOST_STACKS = 10**6


def offered_form(programme: Programme, zone: str) -> Form:
    plan = programme.plan
    typed: dict[str, Any] = structs.asdict(plan) | structs.asdict(programme)
    typed |= chip_fields(programme.chips)
    for kind in "rebuy", "add_on":
        if extra := typed.pop(kind):
            typed |= {f"{kind}_{name}": value for name, value in structs.asdict(extra).items()}
            if extra.stack_limit is not None:
                typed[f"{kind}_stack_limit"] = str(extra.stack_limit)
            typed[f"{kind}_price"] = typed_text(extra.price, plan.decimals)
    for day, night in enumerate(plan.nights, 1):
        typed[f"night_level_{day}"] = night.after_level
        typed[f"night_at_{day}"] = wall_text(night.resumes_at, zone)
    typed |= {name: typed[name] and typed_text(typed[name], plan.decimals) for name in _PRICES}
    typed |= {
        **game_fields(plan),
        "preset": current_choice(plan.rules),
        "levels": schedule_text(programme),
        "starts_at": plan.starts_at and wall_text(plan.starts_at, zone),
        "max_players": plan.max_players % MAX_PLAYERS,
        "prize_shares": " ".join(typed_text(share, 2) for share in plan.prize_shares),
        "banknotes": " ".join(typed_text(note, plan.decimals) for note in programme.banknotes),
    }
    return Form({name: value for name, value in typed.items() if value})


def read_programmes(
    form: Form, base: Plan, room: RoomSettings
) -> tuple[Programme, list[Programme]]:
    """The event and, if it is made a final, its flights. `base` gives what the form does not."""
    levels, breaks = form.read("levels", parse_schedule)
    game, seats = read_game(form), form.whole("seats", 2, 10)
    legs = legs_of(game["variant"], game["limit"])
    dealt = min(VARIANTS[leg.variant].most_players for leg in legs)
    form.require("seats", seats <= dealt, f"{GAME_NAMES[game['variant']]} seats at most {dealt}.")
    most = form.whole("max_players", 2, MAX_PLAYERS, MAX_PLAYERS)
    longest = checks.MAX_NAME_LENGTH - (0 if base.flight else len(", flight A"))
    outline = Plan(
        name=form.line("name", "A name", longest),
        description=form.line(
            "description", "A description", checks.MAX_DESCRIPTION_LENGTH, required=False
        ),
        levels=levels,
        starting_stack=form.amount("starting_stack", 0),
        rules=chosen_rules(form, base.rules),
        **game,
        seats=min(seats, MOST_SEATS),
        big_blind_ante=bool(form["big_blind_ante"]),
        min_players=form.whole("min_players", 2, most, 2),
        max_players=most,
        private=base.private,
        book=base.book,
        decimals=base.decimals,
        symbol=base.symbol,
    )
    starts_at = form.moment("starts_at", room.time_zone) if form["starts_at"] else None
    has_flights = any(form[f"flight_at_{letter}"] for letter in FLIGHTS)
    form.require("starts_at", bool(starts_at) or not has_flights, "Say when the final starts.")
    form["start"] = "time"
    # A live day may be late, so no time is too early.
    draft = Draft(form, outline, now=0)
    draft.add("starting_stack")
    draft.add("levels", flight=base.flight, flights=base.flights, first_level=base.first_level)
    plan, flights = fill_in(draft, room, starts_at)

    tables = form.whole("tables", 1, MAX_TABLES)
    programme = Programme(plan=structs.replace(plan, seats=seats))
    by_field: dict[str, dict[str, Any]] = {
        "tables": {
            "tables": tables,
            "tables_at_start": form.whole("tables_at_start", 1, tables, tables),
            "first_table": form.whole("first_table", 1, MAX_TABLES, 1),
            "expected_stacks": form.whole("expected_stacks", 2, _MOST_STACKS, 0),
            "needs_identity": bool(form["needs_identity"]),
        },
        "banknotes": {"banknotes": _banknotes(form, plan.decimals)},
        "chips": {"chips": read_chips(form)},
        "levels": {"breaks": breaks},
    }
    for field, changes in by_field.items():
        programme = structs.replace(programme, **changes)
        with form.blaming(field):
            check_programme(programme)
    unit = plan.prize_unit if form["prize_unit"] else _payable_unit(programme)
    programme = structs.replace(programme, plan=structs.replace(programme.plan, prize_unit=unit))
    return programme, [
        structs.replace(
            programme,
            plan=structs.replace(flight, seats=seats, prize_unit=unit),
            tables_at_start=ceil(programme.tables_at_start / len(flights)),
        )
        for flight in flights
    ]


def _payable_unit(programme: Programme) -> int:
    """The smallest banknote, if the pool is made of them and the prizes can still differ."""
    plan = programme.plan
    note = min(programme.banknotes, default=plan.prize_unit)
    fits = note > plan.prize_unit and plan.buy_in > note and not plan.buy_in % note
    return note if fits and not plan.ticket else plan.prize_unit


def _banknotes(form: Form, decimals: int) -> tuple[int, ...]:
    words = [word for word in re.split(r",?\s+|;", form["banknotes"].strip()) if word]
    form.require("banknotes", len(words) <= _MOST_BANKNOTES, f"List {_MOST_BANKNOTES} at most.")
    with form.blaming("banknotes"):
        return tuple(sorted({parse_amount(word, decimals) for word in words}))
