"""Who is owed what at a live event, and its books in sum."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from floorman.money.settlement import Payment, who_pays_whom
from floorman.venue import facts
from floorman.venue.facts import Line
from floorman.venue.standing import Standing


class Due(Struct):
    member: int
    place: int = 0
    prize: int = 0
    bounties: int = 0
    paid: int = 0
    owed: dict[int, int] = {}
    """By a ticket's value, or 0 for money. Below nothing, they have been overpaid."""
    since: int | None = None
    """When their winnings became known in full."""

    @property
    def unpaid(self) -> bool:
        return any(amount > 0 for amount in self.owed.values())

    @property
    def overpaid(self) -> bool:
        return any(amount < 0 for amount in self.owed.values())

    @property
    def other(self) -> int:
        """Refunds and write-offs: what is due, or was paid, besides winnings."""
        return self.paid + sum(self.owed.values()) - self.prize - self.bounties


class Books(Struct, frozen=True):
    taken_in: int
    paid_out: int
    unpaid: int
    overpaid: int
    fees: int
    onward: int
    """From a flight to its final."""

    @property
    def overlay(self) -> int:
        due = self.paid_out + self.unpaid - self.overpaid
        return due + self.fees + self.onward - self.taken_in


def dues(standing: Standing, log: Sequence[Line]) -> dict[int, Due]:
    """By member: the overpaid, then those still owed, each from the best place down."""
    found: dict[int, Due] = {}
    out_at, prizes_at = _times(standing, log)
    settled = _bounties_from_flights(log)
    for member, player in standing.director.players.items():
        bounties = max(0, player.bounties - settled[member])
        if player.prize or bounties:
            due = found[member] = Due(member, player.place, player.prize, bounties)
            if at := out_at.get(member, standing.ended_at) if player.out else None:
                due.since = max(at, prizes_at) if player.prize else at
    for (member, ticket), amount in standing.owed.items():
        if amount:
            found.setdefault(member, Due(member)).owed[ticket] = amount
    for member, amount in standing.paid.items():
        if amount:
            found.setdefault(member, Due(member)).paid = amount
    listed = sorted(found.values(), key=lambda d: (-d.overpaid, -d.unpaid, not d.place, d.place))
    return {due.member: due for due in listed}


def _bounties_from_flights(log: Sequence[Line]) -> Counter[int]:
    """They count in the final's results, but each flight's own books have paid them."""
    won: Counter[int] = Counter()
    for line in log:
        if isinstance(line.fact, facts.FlightIn):
            won.update({player.member: player.bounties for player in line.fact.report.players})
    return won


def _times(standing: Standing, log: Sequence[Line]) -> tuple[dict[int, int], int]:
    """When each player went out for good, and when the prizes were fixed."""
    out_at: dict[int, int] = {}
    prizes_at = 0
    for line in log:
        fact = line.fact
        if line.undone or line.number in standing.lapsed:
            continue
        if isinstance(fact, facts.Knockout):
            out_at |= {loser.member: line.at for loser in fact.losers}
        elif isinstance(fact, facts.Entry):
            out_at.pop(fact.member, None)
        elif isinstance(fact, facts.RegistrationClosed):
            prizes_at = line.at
    return out_at, prizes_at


def books(standing: Standing, log: Sequence[Line]) -> Books:
    """An entry that was undone still brought its money in, and giving that back is a payment."""
    taken_in, director = 0, standing.director
    for line in log:
        if isinstance(line.fact, facts.Entry | facts.Purchase):
            taken_in += line.fact.amount
        elif isinstance(line.fact, facts.FlightIn):
            taken_in += line.fact.report.held
    onward = director.held if director.stage == "bagged" else 0
    unpaid, overpaid = sum(standing.unpaid().values()), sum(standing.overpaid().values())
    return Books(taken_in, standing.paid.total(), unpaid, overpaid, standing.fees, onward)


def settle_up(standing: Standing, changes: Counter[str], host: int) -> list[Payment]:
    """Among friends, from what the event has added to each account.

    Cash in a till is a debt of whoever holds it, and whatever is nobody's is the host's.
    """
    results: Counter[int] = Counter()
    for account, change in changes.items():
        kind, _, whose = account.partition(":")
        if kind in ("member", "till"):
            results[int(whose)] += change
    for (member, _), amount in standing.owed.items():
        results[member] += amount
    results[host] -= results.total()
    return who_pays_whom(results)
