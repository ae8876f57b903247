"""Payouts, deals and refunds worked out from typed figures, as the commands do."""

import asyncio
import re
from typing import Literal

from fastapi import APIRouter
from starlette.responses import Response

from floorman.money.amounts import parse_amount
from floorman.refusal import Refusal
from floorman.tournament.deals import ICM_EXACT_UP_TO, chip_shares, icm_shares
from floorman.tournament.plan import MAX_PLAYERS
from floorman.tournament.prizes import bands, check_order, prize_table
from floorman.tournament.refunds import OPTIONS, Unfinished
from floorman.web.forms import Form
from floorman.web.rule_choices import chosen_rules, current_choice, rule_menu
from floorman.web.visit import Visit, Visiting

router = APIRouter()

MAX_LISTED = 1000

Sums = dict[str, object]


@router.get("/calculators/{kind}")
async def calculator(visit: Visiting, kind: Literal["payouts", "deal", "refund"]) -> Response:
    member, rules, typed = visit.me.id, visit.office.settings.rules, visit.request.query_params
    form = Form({"preset": current_choice(rules)} | dict(typed))
    sums = None
    if typed:
        with form.attempt():
            visit.site.calculation_rate.spend(member)
            work = {"payouts": _payouts, "deal": _deal, "refund": _refund}[kind]
            sums = await asyncio.to_thread(work, visit, form)
    return visit.page(
        "tournament/calculator.html",
        kind=kind,
        form=form,
        sums=sums,
        presets=rule_menu(rules),
        exact_up_to=ICM_EXACT_UP_TO,
    )


def _payouts(visit: Visit, form: Form) -> Sums:
    room = visit.office.settings
    entries, pool = form.whole("entries", 2, MAX_PLAYERS), form.amount("pool", room.decimals)
    buy_in = form.amount("buy_in", room.decimals, if_empty=0)
    unit = form.amount("unit", room.decimals, if_empty=1)
    form.require("unit", unit > 0, "Prizes must be multiples of something above nothing.")
    form.require("pool", pool >= max(1, buy_in), "The pool must hold at least one buy-in.")
    rules = chosen_rules(form, room.rules).tournament
    prizes = prize_table(entries, pool, buy_in=buy_in, unit=unit, rules=rules)
    return {"bands": bands(prizes), "paid": len(prizes), "pool": pool}


def _deal(visit: Visit, form: Form) -> Sums:
    stacks = _amounts(form, "stacks", 0)
    prizes = _amounts(form, "prizes", visit.office.settings.decimals)
    with form.blaming("prizes"):
        check_order(prizes)
    with form.blaming("stacks"):
        by_icm, exact = icm_shares(stacks, prizes)
    columns = {"By ICM": by_icm, "By chips": chip_shares(stacks, prizes)}
    return {"stacks": stacks, "columns": columns, "estimate": not exact}


def _refund(visit: Visit, form: Form) -> Sums:
    room = visit.office.settings
    entries, buy_in = form.whole("entries", 2, MAX_PLAYERS), form.amount("buy_in", room.decimals)
    fee, stacks = form.amount("fee", room.decimals, if_empty=0), _amounts(form, "stacks", 0)
    event = Unfinished(entries, buy_in, fee, stacks)
    with form.blaming("stacks"):
        event.check_stacks()
    prizes = _amounts(form, "prizes", room.decimals) if form["prizes"].strip() else []
    if any(prizes):
        with form.blaming("prizes"):
            event = event.with_prizes(prizes, room.decimals)
    options = (option for option in OPTIONS.values() if option < 3 or event.prizes)
    return {
        "stacks": stacks,
        "columns": {f"Option {option}": event.to_those_left(option) for option in options},
        "out": entries - len(stacks),
        "each_out": event.to_each_out(1, chosen_rules(form, room.rules).tournament),
    }


def _amounts(form: Form, name: str, decimals: int) -> list[int]:
    """Divided by spaces or lines. A comma with no space after it belongs to its number."""
    words = [word for word in re.split(r"[,;]?\s+|;", form[name].strip(" ,")) if word]
    form.require(name, bool(words), "Give the amounts, with a space or a new line between them.")
    with form.blaming(name):
        if len(words) > MAX_LISTED:
            raise Refusal("too_large", f"A list has at most {MAX_LISTED:,} amounts.")
        return [parse_amount(word, decimals) for word in words]
