"""In a sample of hands, every card in every message is one that its viewer may see."""

import re

from msgspec import Struct

from floorman.cards.deck import Card, card_text
from floorman.hand.events import Dealt, RabbitShown, Shown
from floorman.journal import Event
from floorman.simulator.checks import Report
from floorman.table.events import HandFiled
from floorman.views import wire
from floorman.views.frames import Frame

_CARD = re.compile(r'"([2-9TJQKA][cdhs])"')

Holes = dict[int, tuple[Card, ...]]


class SampledHand(Struct):
    number: int
    held: dict[int, set[str]] = {}
    """By member: every card that they have been dealt, discards included."""
    public: set[str] = set()


class Sight:
    def __init__(self, report: Report) -> None:
        self._report = report
        self.messages_read = 0
        self.sampled: dict[str, SampledHand] = {}
        """By table id."""

    def stored(self, table: str, hand: SampledHand, events: list[Event], holes: Holes) -> None:
        """`holes` are the members' cards once these events had happened."""
        for member, cards in holes.items():
            hand.held.setdefault(member, set()).update(map(card_text, cards))
        public = hand.public
        for event in events:
            if type(event) is Dealt:
                face_up = (*event.up, *event.boards)
                public.update(card_text(card) for cards in face_up for card in cards)
            elif type(event) is Shown or type(event) is RabbitShown:
                public.update(map(card_text, event.cards))
            elif type(event) is HandFiled and self.sampled.get(table) is hand:
                del self.sampled[table]

    def sent(self, member: int, frame: Frame, you: wire.You | None) -> None:
        table = frame.update.table
        hand = self.sampled[table.id]
        if table.hand and table.hand.number == hand.number:
            self.messages_read += 1
            seen = set(_CARD.findall(frame.text(you)))
            if hidden := seen.difference(hand.public, hand.held.get(member, ())):
                cards = " ".join(sorted(hidden))
                self._report(f"table {table.id} sent member {member} the hidden cards {cards}")
