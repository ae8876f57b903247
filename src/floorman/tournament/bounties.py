"""Paying for a knock-out (TRN-29)."""

from floorman.money.division import apportion
from floorman.tournament.events import BountyTaken
from floorman.tournament.payments import pay_bounty
from floorman.tournament.state import Bust, Director


def take_bounty(director: Director, bust: Bust) -> list[tuple[int, int]]:
    """Those who shared the last chips share it. Gives each of them, and what they were paid."""
    hunters = tuple(member for member in bust.by if not director.players[member].disqualified)
    if not hunters:
        return []
    bounty, envelope = director.players[bust.member].head, None
    if director.envelopes:
        envelope = int.from_bytes(bust.lot) % len(director.envelopes)
        bounty = director.envelopes[envelope]
    shares = apportion(bounty, [1] * len(hunters))
    progressive = director.plan.bounties == "progressive"
    to_heads = tuple(share // 2 if progressive else 0 for share in shares)
    director.record(BountyTaken(bust.member, hunters, to_heads, envelope))
    paid = [(m, share - kept) for m, share, kept in zip(hunters, shares, to_heads, strict=True)]
    for hunter, amount in paid:
        pay_bounty(director, hunter, amount)
    return paid
