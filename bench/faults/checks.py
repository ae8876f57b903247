"""What the players were told, against what is stored."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bench.faults.memory import Order, Sighting
from bench.faults.stored import StoredLog
from floorman.views.table import table_id


def faults_of_orders(orders: list[Order], log: StoredLog) -> Iterator[str]:
    """By what each did to a game, and again by its id, which tells two like commands apart."""
    done = Counter(order.deed for order in orders if order.outcome == "done")
    possible = Counter(order.deed for order in orders if order.outcome != "refused")
    refused = {order.deed: order.reason for order in orders if order.outcome == "refused"}
    for deed in done - log.deeds:
        yield f"Acknowledged, but missing: {deed}."
    for deed in log.deeds - possible:
        if deed in refused and not possible[deed]:
            yield f"Refused, but applied: {deed}, with {refused[deed]}"
        else:
            yield f"Applied more often than it was accepted: {deed}."

    receipts = Counter(log.receipts.values())
    for order in orders:
        stored = receipts[order.id]
        if stored > 1 or (order.outcome, stored) in (("done", 0), ("refused", 1)):
            yield f"Stored {stored} times: {order}."


def faults_of_sightings(sightings: Iterable[Sighting], log: StoredLog) -> Iterator[str]:
    for seen in sightings:
        where = f"member {seen.member}, at entry {seen.seq} of table {table_id(seen.table)}"
        moments = log.moments.get(seen.table, [])
        if seen.seq > len(moments):
            yield f"Shown, but not stored: to {where}."
            continue
        moment = moments[seen.seq - 1]
        own = moment.holes.get(seen.member, ())
        if seen.picture != moment.picture:
            yield f"Shown, but not stored: {seen.picture} for {moment.picture}, to {where}."
        elif seen.lines not in ((), moment.lines) or sorted(seen.own_cards) != sorted(own):
            yield f"Shown, but not stored: {seen.lines} with {seen.own_cards}, to {where}."
        if hidden := seen.cards - moment.face_up - set(own):
            yield f"A hidden card was sent: {' '.join(sorted(hidden))} to {where}."
