"""A live event's field in order: the chip counts, and those who are out."""

from msgspec import Struct

from floorman.venue.standing import Standing


class ChipCount(Struct, gc=False):
    member: int
    rank: int
    chips: int


class Finish(Struct, gc=False):
    member: int
    place: int
    """0 until it is known, which takes the close of entries."""
    tied: bool
    prize: int
    bounties: int


def chip_counts(standing: Standing) -> list[ChipCount]:
    """As bagged at the end of the latest day, for those who are still in."""
    bags = [(p.bagged, p.member) for p in standing.director.remaining() if p.bagged]
    counts: list[ChipCount] = []
    for rank, (chips, member) in enumerate(sorted(bags, key=lambda bag: -bag[0]), 1):
        level = counts and counts[-1].chips == chips
        counts.append(ChipCount(member, counts[-1].rank if level else rank, chips))
    return counts


def finishes(standing: Standing) -> list[Finish]:
    """The last out first. A cancelled event's refunds are payments, and so not results."""
    director = standing.director
    left_at = {member: turn for turn, tie in enumerate(director.unplaced, 1) for member in tie}
    out = [player for player in director.players.values() if player.out]
    out.sort(key=lambda p: (p.place, -left_at.get(p.member, 0), p.short_by))
    # Those who went out in a flight have no place until its final starts.
    out.sort(key=lambda p: not p.place and p.member not in left_at)
    pays = director.stage != "cancelled"
    return [Finish(p.member, p.place, p.tied > 0, p.prize * pays, p.bounties * pays) for p in out]
