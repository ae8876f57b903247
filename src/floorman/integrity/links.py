"""Members who have used one device or one address, and then sat in the same hands."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations
from typing import Generic, Literal, NamedTuple

from floorman.integrity.findings import Finding, Hand, Player
from floorman.integrity.tallies import Exhibit
from floorman.rules.wording import counted

TraceKind = Literal["device", "address"]

CROWD = {"device": 30, "address": 4}
"""With more members than this, it is a club's own tablet, or a venue, a proxy or a carrier."""


class Trace(NamedTuple, Generic[Player]):
    kind: TraceKind
    mark: bytes
    player: Player
    day: int


class Link(Generic[Hand]):
    def __init__(self, kind: TraceKind, users: int) -> None:
        self.kind = kind
        self.users = users
        """Of the least crowded device or address that the two share."""
        self.days: set[int] = set()
        """On which both used it."""
        self.hands = 0
        self.exhibits: list[Exhibit[Hand]] = []


def links_between(
    marks: Iterable[list[Trace[Player]]], members: int
) -> dict[tuple[Player, Player], Link[Hand]]:
    """From each mark's traces, in a room where this many members have left any."""
    links: dict[tuple[Player, Player], Link[Hand]] = {}
    for traces in marks:
        kind = traces[0].kind
        days: dict[Player, set[int]] = defaultdict(set)
        for trace in traces:
            days[trace.player].add(trace.day)
        if len(days) > CROWD[kind] or (kind == "address" and 2 * len(days) > members):
            continue
        for pair in combinations(sorted(days), 2):
            together = days[pair[0]] & days[pair[1]]
            # An address passes from one customer to the next.
            if kind == "address" and not together:
                continue
            link = links.get(pair)
            if link is None or (link.kind, kind) == ("address", "device"):
                link = links[pair] = Link(kind, len(days))
            if link.kind == kind:
                link.users = min(link.users, len(days))
                link.days |= together
    return links


def link_finding(
    pair: tuple[Player, Player], link: Link[Hand], hands: tuple[Hand, ...], alike: int, pairs: int
) -> Finding[Player, Hand]:
    """`alike` of the scan's `pairs` have a link of this kind."""
    device = link.kind == "device"
    days = len(link.days)
    when = f"and on {counted(days, 'day')} both did" if days else "on different days"
    others = link.users - 2
    return Finding(
        "shared_device" if device else "shared_address",
        pair,
        round((60 if device else 25) + 2 * min(days, 10) - min(3 * others, 30), 1),
        hands,
        link.hands,
        f"{{0}} and {{1}} have used the same {'browser' if device else 'address'}, {when}. "
        f"They were dealt into {counted(link.hands, 'hand')} together.",
        f"{others} other member{'s have' if others > 1 else ' has'} used it too."
        if others
        else "No other member has used it.",
        f"Of the {pairs:,} pairs who have played together, {alike:,} share{'s' * (alike == 1)} "
        f"{'a device' if device else 'an address'}. This is a fact on record, and no test of "
        "chance.",
    )
