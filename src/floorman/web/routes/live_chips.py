"""Taking a calculator's result into a live event's chips in play (TRN-26)."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.games.venue.event.commands import ChangeChips
from floorman.refusal import Refusal
from floorman.rulings.chip_race import Race, found_later
from floorman.rulings.typed import MAX_CHIPS
from floorman.venue.programme import MAX_TABLES
from floorman.web.forms import Form, Posted
from floorman.web.routes.live import staffed_event
from floorman.web.rule_choices import chosen_rules, current_choice
from floorman.web.rulings.calculators import race_answer
from floorman.web.visit import Id, Visiting, redirect

router = APIRouter()


@router.post("/live/{number}/chips/chip-race")
async def record_race(visit: Visiting, number: Id, form: Posted) -> Response:
    """The facts come in the address, and the race is worked out again from them."""
    await staffed_event(visit, number, "floor")
    rules = visit.office.settings.rules
    facts = Form({"preset": current_choice(rules), **visit.request.query_params})
    race = race_answer(facts, chosen_rules(facts, rules)).detail
    if not isinstance(race, Race):
        raise Refusal("malformed", "Tap in each player's highest card first.")
    table, chip = facts.whole("table", 1, 2 * MAX_TABLES), facts.amount("old", 0)
    command = ChangeChips("race", race.change, 0, table, chip, slip=form.slip(40))
    await visit.site.live_events.submit(visit.me, number, command)
    return redirect(f"/live/{number}#colour-up")


@router.post("/live/{number}/chips/found-chips")
async def record_found_chips(visit: Visiting, number: Id, form: Posted) -> Response:
    """They were never raced, so they still count as in play. What is lost of them leaves it."""
    await staffed_event(visit, number, "floor")
    facts = Form(visit.request.query_params)
    old, new, count = (
        facts.amount("old", 0),
        facts.amount("new", 0),
        facts.whole("count", 1, MAX_CHIPS),
    )
    lost = old * count - found_later(old, new, count)
    member, table = (facts.whole(name, 1, 2**31, if_empty=0) for name in ("member", "table"))
    command = ChangeChips("found", -lost, member, table, slip=form.slip(40))
    await visit.site.live_events.submit(visit.me, number, command)
    return redirect(f"/live/{number}")
