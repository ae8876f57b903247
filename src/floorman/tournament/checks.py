"""Refusing a plan that cannot work, with the cause."""

from collections.abc import Sequence

from floorman.money import MAX_AMOUNT
from floorman.money.amounts import decimal_text, format_amount
from floorman.money.transfers import is_tab
from floorman.refusal import Refusal
from floorman.tournament.plan import MAX_BIG_BLIND, MAX_PLAYERS, Extra, Level, Plan
from floorman.tournament.prizes import WHOLE_POOL, check_order

MAX_LEVELS = 200
MAX_LEVEL_MINUTES = 1440
MAX_NAME_LENGTH = 80
MAX_DESCRIPTION_LENGTH = 2000
MAX_PURCHASES = 100
"""Re-entries, rebuys or add-ons that a plan may allow each. Totals take "no limit" as this."""
MAX_FLIGHTS = 100
LEAST_LATE_STACK_BB = 5

_PRICE = ("book", "decimals", "buy_in", "fee", "bounty", "bounties")


def check_plan(plan: Plan, now: int) -> None:
    _check_field(plan)
    check_levels(plan.levels)
    _check_format(plan)
    _check_days(plan, now)
    _check_late_money(plan)
    _check_prices(plan)
    _check_shares(plan)
    _check_totals(plan)


def check_flight(flight: Plan, final: object) -> None:
    """`final` is whatever the room has open under the number that the flight names."""
    fits = isinstance(final, Plan) and final.flights > 0 and has_same_price(final, flight)
    _need(fits, "A flight needs an open final with the same price.")


def has_same_price(one: Plan, other: Plan) -> bool:
    return all(getattr(one, name) == getattr(other, name) for name in _PRICE)


def check_levels(levels: Sequence[Level]) -> None:
    _need(bool(levels), "A tournament needs at least one level of blinds.")
    _need(len(levels) <= MAX_LEVELS, f"A structure has at most {MAX_LEVELS} levels.")
    for number, level in enumerate(levels, 1):
        if fault := level_fault(level, levels[number - 2] if number > 1 else None):
            raise Refusal("malformed", f"Level {number}: {fault}")


def level_fault(level: Level, before: Level | None) -> str | None:
    if level.small_blind < 1 or level.ante < 0:
        return "the small blind must be 1 or more, and the ante 0 or more."
    if level.small_blind > level.big_blind:
        return (
            f"the small blind ({level.small_blind:,}) is above the big blind ({level.big_blind:,})."
        )
    if max(level.big_blind, level.ante) > MAX_BIG_BLIND:
        return f"a blind or ante is at most {MAX_BIG_BLIND:,}."
    if not 1 <= level.minutes <= MAX_LEVEL_MINUTES:
        return f"a level lasts from 1 to {MAX_LEVEL_MINUTES:,} minutes, not {level.minutes:,}."
    before = before or level
    for name, was, now in (
        ("big blind", before.big_blind, level.big_blind),
        ("small blind", before.small_blind, level.small_blind),
        ("ante", before.ante, level.ante),
    ):
        if now < was:
            return f"the {name} falls from {was:,} to {now:,}. Blinds and antes never go down."
    return None


def _need(holds: bool, reason: str) -> None:
    if not holds:
        raise Refusal("malformed", reason)


def _within(what: str, number: int, least: int, most: int) -> None:
    _need(least <= number <= most, f"{what} must be from {least:,} to {most:,}, not {number:,}.")


def _extras(plan: Plan) -> list[tuple[str, Extra]]:
    named = (("rebuy", plan.rebuy), ("add-on", plan.add_on))
    return [(name, extra) for name, extra in named if extra]


def _check_field(plan: Plan) -> None:
    _need(
        bool(plan.name.strip()) and len(plan.name) <= MAX_NAME_LENGTH,
        f"A tournament needs a name of 1 to {MAX_NAME_LENGTH} characters.",
    )
    _need(
        len(plan.description) <= MAX_DESCRIPTION_LENGTH,
        f"A description has at most {MAX_DESCRIPTION_LENGTH:,} characters.",
    )
    _within("The seats at a table", plan.seats, 2, 9)
    _within("The most players", plan.max_players, 2, MAX_PLAYERS)
    _within("The fewest players", plan.min_players, 2, plan.max_players)
    _within("The starting stack", plan.starting_stack, 1, MAX_AMOUNT)
    _within("The number of re-entries", plan.re_entries, 0, MAX_PURCHASES)
    _within("The number of flights", plan.flights, 0, MAX_FLIGHTS)


def _check_format(plan: Plan) -> None:
    _within("The first level", plan.first_level, 1, len(plan.levels))
    if plan.shootout:
        _need(not plan.late_levels, "A shootout cannot have late entry: its tables never refill.")
        _need(not _extras(plan), "A shootout cannot have rebuys or add-ons.")
        _need(
            not (plan.nights or plan.flight or plan.flights),
            "A shootout is played in one day, without flights.",
        )
    if plan.flights:
        _need(not plan.flight, "A final cannot itself be a flight.")
        _need(not plan.late_levels, "A final has no late entry: its players come from the flights.")
    _need(
        not plan.re_entries or plan.late_levels > 0,
        "Re-entry runs only as long as late entry. Give late entry at least one level.",
    )


def _check_days(plan: Plan, now: int) -> None:
    _need(plan.starts_at is None or plan.starts_at >= now, "The start is in the past.")
    if plan.flight:
        _within("A flight's last level", plan.flight.last_level, plan.first_level, len(plan.levels))
    level, time = plan.first_level - 1, plan.starts_at or now
    for day, night in enumerate(plan.nights, 1):
        _need(
            night.after_level > level,
            f"The days are out of order: day {day} must end after level {level + 1} or later.",
        )
        _need(
            night.after_level <= len(plan.levels),
            f"Day {day} ends after level {night.after_level}, "
            f"but the structure stops at level {len(plan.levels)}.",
        )
        _need(
            not plan.flight or night.after_level < plan.flight.last_level,
            f"The flight is over by the end of day {day}, so there is no next day.",
        )
        _need(
            night.resumes_at > time,
            f"The days are out of order: day {day + 1} must start later than day {day}.",
        )
        level, time = night.after_level, night.resumes_at


def _check_late_money(plan: Plan) -> None:
    _need(plan.late_levels >= 0, "Late entry cannot last a negative number of levels.")
    if plan.late_levels:
        _check_period(plan, "Late entry", plan.late_levels, plan.starting_stack)
    for name, extra in _extras(plan):
        _within(f"The chips for one {name}", extra.chips, 1, MAX_AMOUNT)
        _within(f"The number of {name}s", extra.most, 0, MAX_PURCHASES)
        _within(f"The stack limit for {name}s", extra.stack_limit or 0, 0, MAX_AMOUNT)
        _need(
            1 <= extra.first_level <= extra.last_level,
            f"The {name} period cannot run from level {extra.first_level} "
            f"to level {extra.last_level}.",
        )
        stack = max(extra.chips, plan.starting_stack)
        _check_period(plan, f"The {name} period", extra.last_level, stack)


def _check_period(plan: Plan, what: str, last: int, stack: int) -> None:
    """Money must stop coming in well before anyone can be in it."""
    ends = [("the structure", len(plan.levels))]
    if plan.flight:
        ends.append(("the flight", plan.flight.last_level))
    if plan.nights:
        ends.append(("the first day", plan.nights[0].after_level))
    for name, end in ends:
        _need(last <= end, f"{what} runs to level {last}, but {name} ends with level {end}.")
    big_blind = plan.level(last).big_blind
    _need(
        stack >= LEAST_LATE_STACK_BB * big_blind,
        f"{what} runs to level {last}, when the big blind is {big_blind:,} and a new stack of "
        f"{stack:,} is under {LEAST_LATE_STACK_BB} big blinds. That is too near the money: "
        "end it sooner.",
    )


def _check_prices(plan: Plan) -> None:
    for name, amount in (
        ("buy-in", plan.buy_in),
        ("fee", plan.fee),
        ("bounty", plan.bounty),
        ("guarantee", plan.guarantee),
        ("ticket's value", plan.ticket),
        ("prize unit", plan.prize_unit),
        *((f"price of one {name}", extra.price) for name, extra in _extras(plan)),
    ):
        _need(amount >= 0, f"The {name} cannot be negative.")
        _need(amount <= MAX_AMOUNT, f"The {name} is at most {_most_money(plan)}.")
    _need(plan.prize_unit > 0, "The prize unit must be more than nothing.")
    _need(not plan.fee or plan.rules.tournament.fees, "These house rules allow no fee.")
    _need(
        plan.bounties == "fixed" or plan.bounty > 0,
        f"A tournament with {plan.bounties} bounties needs an amount for the bounty.",
    )
    if is_tab(plan.book):
        _need(not plan.fee, "A game on a tab has no house to take a fee.")
        _need(not plan.guarantee, "A game on a tab has no house to pay a guarantee.")
        _need(not plan.ticket, "A game on a tab has no house to honour a ticket.")


def _check_shares(plan: Plan) -> None:
    shares = plan.prize_shares
    if not shares:
        return
    _need(not plan.ticket, "A satellite pays tickets, so it cannot also have prize shares.")
    _need(
        len(shares) <= plan.max_players,
        f"{len(shares):,} places are paid, but at most {plan.max_players:,} can play.",
    )
    check_order(shares)
    _need(shares[-1] > 0, "Every paid place needs a share above 0%.")
    total = sum(shares)
    _need(
        total == WHOLE_POOL,
        f"The prizes add up to {decimal_text(total, 2).removesuffix('.00')}%, which is "
        f"{'above' if total > WHOLE_POOL else 'below'} the pool. They must make 100%.",
    )


def _check_totals(plan: Plan) -> None:
    entries = plan.max_players * (1 + plan.re_entries)
    bought = [(extra, extra.most or MAX_PURCHASES) for _, extra in _extras(plan)]
    chips = plan.starting_stack + sum(extra.chips * times for extra, times in bought)
    money = plan.price + sum(extra.price * times for extra, times in bought)
    _need(
        entries * chips < MAX_AMOUNT,
        f"A full field could put {entries * chips:,} chips in play, and there must be fewer than "
        f"{MAX_AMOUNT:,}. Give fewer chips, or allow fewer players.",
    )
    _need(
        entries * money < MAX_AMOUNT,
        f"A full field could pay in {_most_money(plan)} or more, which is too much. "
        "Lower the price, or allow fewer players.",
    )


def _most_money(plan: Plan) -> str:
    return format_amount(MAX_AMOUNT, plan.decimals, plan.symbol)
