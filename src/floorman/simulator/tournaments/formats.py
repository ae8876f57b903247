"""Short tournaments of every format, as the seed picks them."""

from random import Random

from msgspec.structs import replace

from floorman.money.transfers import MONEY, PLAY, Book
from floorman.rules.loading import PRESETS, amended, preset
from floorman.rules.settings import HouseRules
from floorman.simulator.agenda import MINUTE
from floorman.tournament.plan import Extra, Flight, Level, Night, Plan

FORMATS = (
    *("sit-and-go", "scheduled", "freeroll", "guarantee", "rebuy", "re-entry", "satellite"),
    *("bounty", "progressive bounty", "mystery bounty", "shootout", "days", "flights", "home"),
)
ALSO = 0.12
"""How often a tournament also has what another format is known for."""

_SMALL_BLINDS = (10, 15, 20, 30, 50, 75, 125, 200)
_VARIATIONS: tuple[dict[str, object], ...] = (
    {"tournament.paid_percent": 35},
    {"tournament.paid_percent": 60},
    {"tournament.hand_for_hand_within": 4},
    {"tournament.refund_knocked_out": False},
    {"tournament.ties_same_table": "shared"},
    {"tournament.last_hands": 1},
    {"hand.rabbit_hunting": True},
)


def any_rules(random: Random) -> HouseRules:
    rules = preset(random.choice(PRESETS))
    for variation in _VARIATIONS:
        if random.random() < 0.2:
            rules = amended(rules, variation)
    return rules


def any_plan(form: str, field: int, rules: HouseRules, tab: Book, now: int, random: Random) -> Plan:
    """For "flights" this is each flight's plan but for its `flight`: see `final_and_flights`."""

    def has(feature: str) -> bool:
        return form == feature or random.random() < ALSO

    book = tab if form == "home" else random.choice((MONEY, MONEY, PLAY))
    starts_at = now + random.randint(2, 4) * MINUTE
    plan = _structure(rules, random)
    plan = replace(
        plan,
        name=form.capitalize(),
        book=book,
        decimals=0 if book == PLAY else 2,
        private=book == tab,
        starts_at=None if form in ("sit-and-go", "home") else starts_at,
        max_players=field if form == "sit-and-go" else field + 1,
        prize_unit=random.choice((1, 1, 5, 100)),
    )
    if form == "freeroll":
        plan = replace(plan, guarantee=random.choice((0, 7, 1000, 10_001)))
    else:
        fee = random.choice((0, 10, 13)) if rules.tournament.fees and book != tab else 0
        plan = replace(plan, buy_in=random.choice((100, 333, 1000)), fee=fee)
    if book != tab and has("guarantee"):
        plan = replace(plan, guarantee=int(field * (plan.buy_in or 50) * random.uniform(0.6, 2)))
    if form == "satellite":
        plan = replace(plan, ticket=int(plan.buy_in * random.uniform(1.2, 6)) + 20)
    elif field >= 3 and random.random() < ALSO:
        shares = random.choice(((10_000,), (5000, 5000), (5000, 3000, 2000), (4000, 3000, 3000)))
        plan = replace(plan, prize_shares=shares)
    if form != "freeroll":
        for name, kind in ("", "fixed"), ("progressive ", "progressive"), ("mystery ", "mystery"):
            if form == f"{name}bounty" or (not plan.bounty and random.random() < ALSO / 2):
                plan = replace(plan, bounty=random.choice((1, 75, 501)), bounties=kind)
    if form == "shootout":
        return replace(plan, shootout=True)
    if has("re-entry"):
        plan = replace(plan, late_levels=random.randint(1, 3), re_entries=random.randint(0, 2))
    if has("rebuy"):
        plan = _with_extras(plan, random)
    if form != "flights" and has("days"):
        nights = (Night(3, starts_at + 20 * MINUTE), Night(5, starts_at + 40 * MINUTE))
        plan = replace(plan, nights=nights[: random.randint(1, 2)])
    return plan


def final_and_flights(plan: Plan, final: int, random: Random) -> list[Plan]:
    assert plan.starts_at is not None
    last_level, count = random.randint(3, 4), random.randint(1, 3)
    flight = replace(plan, flight=Flight(final, last_level), guarantee=0)
    return [
        replace(
            plan,
            flights=count,
            first_level=last_level + 1,
            late_levels=0,
            re_entries=0,
            rebuy=None,
            add_on=None,
        ),
        *(replace(flight, starts_at=plan.starts_at + n * 3 * MINUTE) for n in range(count)),
    ]


def _structure(rules: HouseRules, random: Random) -> Plan:
    antes, minutes = random.choice(("none", "big_blind", "everyone")), random.choice((1, 2, 2, 4))
    levels = tuple(
        Level(
            small,
            2 * small,
            {"big_blind": 2 * small, "everyone": small // 4}.get(antes, 0),
            minutes,
        )
        for small in _SMALL_BLINDS
    )
    return Plan(
        name="",
        levels=levels,
        starting_stack=random.choice((200, 200, 301, 500)),
        rules=rules,
        limit=random.choice(("no_limit", "no_limit", "pot_limit", "fixed_limit")),
        seats=random.randint(2, 9),
        big_blind_ante=antes == "big_blind",
    )


def _with_extras(plan: Plan, random: Random) -> Plan:
    stack, price, last_level = plan.starting_stack, plan.buy_in or 50, random.randint(1, 3)
    rebuy = Extra(
        price=price,
        chips=stack,
        last_level=last_level,
        stack_limit=random.choice((None, 0, stack)),
        most=random.randint(0, 2),
    )
    add_on = Extra(price=price + 1, chips=stack + 50, first_level=last_level, last_level=3, most=1)
    return replace(plan, rebuy=rebuy, add_on=random.choice((add_on, add_on, None)))
