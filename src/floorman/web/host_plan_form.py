"""The host's form for a tournament, read into its plan."""

from msgspec import structs

from floorman.money.transfers import tab_of
from floorman.office.groups import Group
from floorman.office.settings import RoomSettings
from floorman.tournament.checks import MAX_LEVEL_MINUTES
from floorman.tournament.plan import Extra, Plan
from floorman.tournament.templates import TEMPLATES, blind_levels
from floorman.web.forms import Form, typed_text
from floorman.web.game_form import game_fields, read_game, read_seats
from floorman.web.host_form import read_currency
from floorman.web.plan_form import Draft, add_bounty, read_shares, usual_unit

_USUAL = TEMPLATES["home_game"]


def offered_form(room: RoomSettings, group: Group | None, last: Plan | None) -> Form:
    """The group's last tournament, or else the usual one."""
    plan = last or _USUAL
    decimals = last.decimals if last else 0
    fields = {
        "name": group and group.name,
        "symbol": room.symbol,
        "buy_in": typed_text(plan.buy_in, decimals),
        "starting_stack": plan.starting_stack,
        "minutes": plan.levels[0].minutes,
        **game_fields(plan),
        "seats": plan.seats,
        "late_levels": plan.late_levels,
        "rebuy_levels": plan.rebuy and plan.rebuy.last_level,
        "bounty": plan.bounty and typed_text(plan.bounty, decimals),
        "bounties": plan.bounties,
        "prize_shares": " ".join(typed_text(share, 2) for share in plan.prize_shares),
        "carry_on": True,
    }
    return Form({name: value for name, value in fields.items() if value})


def read_plan(
    form: Form, room: RoomSettings, group: Group | None, host_name: str, now: int
) -> Plan:
    name = form.line("name", "A name", 40, required=False)
    decimals, symbol = read_currency(form, room, group)
    stack, minutes = form.amount("starting_stack", 0), form.whole("minutes", 1, MAX_LEVEL_MINUTES)
    with form.blaming("starting_stack"):
        levels = blind_levels(stack, minutes, entries=_USUAL.max_players)
    game = read_game(form)
    outline = structs.replace(
        _USUAL,
        name=name or (group.name if group else f"{host_name}’s game"),
        description="",
        levels=levels,
        starting_stack=stack,
        **game,
        seats=read_seats(form, game["variant"]),
        book=tab_of(group.id if group else 0),
        decimals=decimals,
        symbol=symbol,
    )
    draft = Draft(form, outline, now)
    draft.add("starting_stack")
    draft.add("buy_in", buy_in=draft.price("buy_in"))
    draft.add("buy_in", prize_unit=usual_unit(draft.plan))
    add_bounty(draft)
    draft.add("late_levels", late_levels=draft.level("late_levels", 0))
    if last := draft.level("rebuy_levels", 0):
        rebuy = Extra(price=draft.plan.buy_in, chips=stack, last_level=last, stack_limit=0)
        draft.add("rebuy_levels", rebuy=rebuy)
    draft.add("prize_shares", prize_shares=form.read("prize_shares", read_shares))
    return draft.plan
