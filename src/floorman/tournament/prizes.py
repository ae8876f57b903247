"""Prize tables (TRN-22, TRN-29). Each adds up to its pool exactly, and lists first place first."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from floorman.money.amounts import format_amount
from floorman.money.division import apportion
from floorman.refusal import Refusal
from floorman.rules.settings import TournamentRules
from floorman.tournament.plan import Plan
from floorman.tournament.prize_curve import by_shares, on_curve, round_down

WHOLE_POOL = 10_000
"""What a plan's prize shares add up to."""

_ENTRIES_FOR_ANOTHER_PLACE = (5, 8, 20, 35)
_CUSTOMARY_SHARES = {
    1: (100,),
    2: (65, 35),
    3: (50, 30, 20),
    4: (45, 28, 17, 10),
    5: (41, 26, 17, 10, 6),
}
_TOP_ENVELOPE_PERCENT = 15


def prize_table(
    entries: int,
    pool: int,
    *,
    buy_in: int = 0,
    unit: int = 1,
    rules: TournamentRules,
    most_places: int | None = None,
) -> list[int]:
    """The house's table. Only first place may be no multiple of `unit`; no pool, no prizes."""
    places = _house_places(entries, pool, buy_in, unit, rules, most_places)
    if not places:
        return []
    least = _least_prize(entries, pool, buy_in, unit)
    if places in _CUSTOMARY_SHARES:
        return by_shares(pool, _CUSTOMARY_SHARES[places], least, unit)
    half_as_much_again = (buy_in or pool // entries) * 3 // 2
    last = max(least, round_down(min(half_as_much_again, pool // (2 * places)), unit))
    return on_curve(pool, places, _top(pool, places, rules.first_prize_percent), last, unit)


def prizes_for(plan: Plan, entries: int, players: int, pool: int) -> list[int]:
    """`players` counts each person once, however often they entered: no more can be paid."""
    if plan.ticket:
        seats, each, next_place = _satellite(plan, players, pool)
        prizes = [each] * seats + [next_place] * (next_place > 0)
    elif plan.prize_shares and pool >= plan.prize_unit:
        units = apportion(pool // plan.prize_unit, plan.prize_shares[: max(1, players)])
        prizes = [count * plan.prize_unit for count in units if count]
    else:
        prizes = prize_table(
            entries,
            pool,
            buy_in=plan.buy_in,
            unit=plan.prize_unit,
            rules=plan.rules.tournament,
            most_places=players,
        )
    if prizes:
        prizes[0] += pool - sum(prizes)
    return prizes


def paid_places(plan: Plan, entries: int, players: int, pool: int) -> int:
    """The length of `prizes_for`, without the work."""
    if plan.ticket:
        seats, _, next_place = _satellite(plan, players, pool)
        return seats + (next_place > 0)
    if plan.prize_shares:
        places = min(len(plan.prize_shares), max(1, players))
        if pool // plan.prize_unit * plan.prize_shares[places - 1] >= WHOLE_POOL:
            return places
        return len(prizes_for(plan, entries, players, pool))
    rules = plan.rules.tournament
    return _house_places(entries, pool, plan.buy_in, plan.prize_unit, rules, players)


def tickets_paid(plan: Plan, players: int, pool: int) -> int:
    """How many of the top prizes include a ticket. The rest of each prize is money."""
    return max(0, min(pool // plan.ticket, players - 1)) if plan.ticket else 0


def check_prizes(prizes: Sequence[int], pool: int, players: int, decimals: int = 0) -> None:
    """Refuses an edited table that cannot be paid. `decimals` is for wording the refusal."""
    if len(prizes) > players:
        raise Refusal(
            "malformed", f"There are more prizes ({len(prizes):,}) than players ({players:,})."
        )
    check_order(prizes)
    if prizes and prizes[-1] == 0:
        raise Refusal("malformed", f"Place {prizes.index(0) + 1:,} pays nothing. Leave it out.")
    if off := sum(prizes) - pool:
        raise Refusal(
            "malformed",
            f"The prizes add up to {format_amount(sum(prizes), decimals)}, which is "
            f"{format_amount(abs(off), decimals)} {'above' if off > 0 else 'below'} the pool of "
            f"{format_amount(pool, decimals)}.",
        )


def check_order(prizes: Sequence[int]) -> None:
    for place, (higher, lower) in enumerate(pairwise(prizes), 1):
        if lower > higher:
            raise Refusal(
                "malformed",
                f"Place {place + 1:,} pays more than place {place:,}. "
                "Prizes start with first place and never rise.",
            )
    if prizes and prizes[-1] < 0:
        raise Refusal("malformed", "A prize cannot be negative.")


def bands(prizes: Sequence[int]) -> list[tuple[int, int, int]]:
    """The first place, last place and amount of each run of equal prizes."""
    found, last = [], 0
    for amount, run in groupby(prizes):
        first, last = last + 1, last + len(list(run))
        found.append((first, last, amount))
    return found


def mystery_envelopes(count: int, pool: int, unit: int) -> list[int]:
    """Largest first. One is empty only if the pool has fewer minor units than envelopes."""
    if count < 1:
        if pool:
            raise ValueError("a mystery pool needs an envelope")
        return []
    if pool < count * unit:
        return apportion(pool, [1] * count)
    least = max(unit, round_down(pool // (2 * count), unit))
    return on_curve(pool, count, _top(pool, count, _TOP_ENVELOPE_PERCENT), least, unit)


def _top(pool: int, places: int, percent: int) -> int:
    """`percent` of the pool in a large field; 4.5 points more with ten places, 12.5 with six."""
    return pool * (percent * places**2 + 450) // (100 * places**2)


def _least_prize(entries: int, pool: int, buy_in: int, unit: int) -> int:
    return max(1, -(-(buy_in or pool // max(1, entries)) // unit)) * unit


def _house_places(
    entries: int, pool: int, buy_in: int, unit: int, rules: TournamentRules, most: int | None
) -> int:
    if not pool:
        return 0
    customary = 1 + sum(entries >= needed for needed in _ENTRIES_FOR_ANOTHER_PLACE)
    wanted = max(customary, -(-entries * rules.paid_percent // 100))
    # Two units a place leave enough for winning to pay better than scraping in.
    affordable = pool // max(2 * unit, _least_prize(entries, pool, buy_in, unit))
    return max(1, min(wanted, affordable, entries if most is None else most))


def _satellite(plan: Plan, players: int, pool: int) -> tuple[int, int, int]:
    """The seats, what each is worth, and the money for the next place."""
    seats = tickets_paid(plan, players, pool)
    if not seats or seats < players - 1:
        return seats, plan.ticket, pool - seats * plan.ticket
    # The seats stay equal if they can, so that nobody has to play on for an odd cent (TRN-21).
    each, odd = divmod(pool, seats)
    return seats, each, odd if odd < plan.ticket else 0
