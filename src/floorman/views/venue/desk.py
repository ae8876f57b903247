"""The registration desk: its counts, its latest sales, and what one player can be sold."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from floorman.tournament import entries
from floorman.tournament.entries import ExtraKind
from floorman.tournament.plan import Extra
from floorman.tournament.state import Form
from floorman.venue import facts
from floorman.venue.effects.registration import about_them
from floorman.venue.facts import Line
from floorman.venue.standing import Standing

LATEST = 8
NAMED_IN_A_LIST = 40

MoneyFact = facts.Entry | facts.Purchase | facts.Payout | facts.Repayment
_EXTRAS: tuple[ExtraKind, ...] = ("rebuy", "add_on")


class Sale(Struct, frozen=True):
    step: int
    member: int
    name: str
    what: str
    amount: int
    form: Form
    stands: bool
    can_undo: bool


class Queue(Struct, frozen=True):
    count: int
    first: list[tuple[int, str]]
    """Members and their names."""


class DeskView(Struct, frozen=True):
    started: bool
    taking_entries: bool
    entries: int
    left: int
    free_seats: int
    pool: int
    alternates: Queue
    unidentified: Queue
    latest: list[Sale]


class Counter(Struct, frozen=True):
    """One player at the desk."""

    status: str
    is_in: bool
    bar: str
    """The event's own reason against an entry."""
    re_entry: bool
    extras: dict[ExtraKind, Extra | str]
    can_withdraw: bool
    unidentified: bool
    owed: dict[int, int]
    """By a ticket's value, or 0 for money. Below nothing, they were overpaid."""
    sales: list[Sale]


def what_of(fact: MoneyFact) -> str:
    if isinstance(fact, facts.Purchase):
        return "Rebuy" if fact.extra == "rebuy" else "Add-on"
    return {facts.Entry: "Entry", facts.Payout: "Payment", facts.Repayment: "Repayment"}[type(fact)]


def alternates(standing: Standing) -> list[int]:
    """Between days, and before a final, those with no seat are waiting for the draw instead."""
    before_draw = standing.bagged or (standing.plan.flights and not standing.hall.places)
    return [] if before_draw else list(standing.hall.waiting)


def status_of(standing: Standing, member: int) -> str:
    if place := standing.hall.places.get(member):
        return f"Table {place[0]}, seat {place[1] + 1}"
    if member in standing.hall.waiting:
        line = alternates(standing)
        return f"Alternate {line.index(member) + 1}" if line else "Waiting for the seat draw"
    if player := standing.director.players.get(member):
        return "Disqualified" if player.disqualified else "Won" if player.place == 1 else "Out"
    return ""


def sales(
    standing: Standing, log: Sequence[Line], name_of: Callable[[int], str], only: int = 0
) -> Iterator[Sale]:
    """The latest first. Until registration closes, the desk may undo a player's last sale."""
    seen, is_open = set(), not standing.director.entries_closed
    for line in reversed(log):
        fact = line.fact
        if not isinstance(fact, MoneyFact) or only not in (0, fact.member):
            continue
        member, stands = fact.member, not (line.undone or line.number in standing.lapsed)
        sold = stands and isinstance(fact, facts.Entry | facts.Purchase)
        can_undo = sold and member not in seen and standing.is_in(member) and is_open
        if sold:
            seen.add(member)
        yield Sale(
            line.number,
            member,
            name_of(member),
            what_of(fact),
            fact.amount,
            fact.form,
            stands,
            can_undo and not standing.director.entries_closed,
        )


def desk_view(
    standing: Standing, log: Sequence[Line], name_of: Callable[[int], str], now: int
) -> DeskView:
    def queue(members: list[int]) -> Queue:
        return Queue(len(members), [(each, name_of(each)) for each in members[:NAMED_IN_A_LIST]])

    director, hall = standing.director_at(now), standing.hall
    return DeskView(
        started=director.stage != "registering",
        taking_entries=entries.is_taking_entries(director),
        entries=director.entries,
        left=standing.left,
        free_seats=len(hall.numbers) * hall.seats - len(hall.places),
        pool=director.prize_pool,
        alternates=queue(alternates(standing)),
        unidentified=queue(sorted(standing.unidentified, key=name_of)),
        latest=list(islice(sales(standing, log, name_of), LATEST)),
    )


def counter(standing: Standing, log: Sequence[Line], member: int, now: int) -> Counter:
    director, is_in = standing.director_at(now), standing.is_in(member)
    offers = {
        kind: entries.extra_on_offer(director, member, kind, 0)
        for kind in _EXTRAS
        if is_in and director.stage == "running" and getattr(standing.plan, kind)
    }
    return Counter(
        status=status_of(standing, member),
        is_in=is_in,
        bar=about_them(entries.bar_to_entry(director, member)),
        re_entry=member in director.players,
        extras={k: about_them(o) if isinstance(o, str) else o for k, o in offers.items()},
        can_withdraw=is_in and not (director.entries_closed or standing.plan.flights),
        unidentified=member in standing.unidentified,
        owed={t: owed for (whose, t), owed in standing.owed.items() if whose == member and owed},
        sales=list(sales(standing, log, lambda _: "", member)),
    )
