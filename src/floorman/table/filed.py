"""A finished hand, as the log holds it."""

from msgspec import Struct

from floorman.cards.deck import DECK, UNKNOWN, Card
from floorman.cards.secret import shuffled
from floorman.hand.events import Awarded, Raked
from floorman.journal import Event
from floorman.table.events import HandFiled, HandSettled, HandStarted


class FiledHand(Struct):
    """It has every player's cards: show it only through `hand.sight`."""

    number: int
    at: int
    start: HandStarted
    events: list[Event]
    """From its start to its filing."""
    holes: tuple[tuple[Card, ...], ...]
    seed: bytes | None

    def deck(self) -> list[Card]:
        """Unknown cards, if its secret was lost with the room's key."""
        return shuffled(self.seed) if self.seed else [UNKNOWN] * len(DECK)

    def pot(self) -> int:
        """With its rake, and without an uncalled bet."""
        awarded = sum([event.amount for event in self.events if type(event) is Awarded])
        return awarded + sum([sum(e.by_player) for e in self.events if type(e) is Raked])

    def results(self) -> list[tuple[int, int, int]]:
        """Each member dealt in, what they won or lost, and their share of the rake."""
        before = after = self.start.setup.stacks
        rake = (0,) * len(before)
        for event in self.events:
            if type(event) is HandSettled:
                after = event.stacks
            elif type(event) is Raked:
                rake = event.by_player
        nets = [end - start for start, end in zip(before, after, strict=True)]
        return list(zip(self.start.members, nets, rake, strict=True))


def filed_hand(events: list[Event], at: int) -> FiledHand | None:
    """The hand among one record's events, if it has one."""
    kinds = list(map(type, events))
    if HandFiled not in kinds:
        return None
    events = events[kinds.index(HandStarted) : kinds.index(HandFiled) + 1]
    start, end = events[0], events[-1]
    assert isinstance(start, HandStarted)
    assert isinstance(end, HandFiled)
    return FiledHand(start.number, at, start, events, end.holes, end.seed)
