"""Opening the seals of the cards that one viewer saw, and of no others."""

from collections.abc import Iterable, Sequence

from floorman.cards.deck import UNKNOWN, Card, card_text
from floorman.cards.secret import salts, shuffled
from floorman.hand import events
from floorman.hand.setup import Setup
from floorman.hand.sight import cards_seen
from floorman.hand.state import HandEvent, HandState
from floorman.history.shuffle.proof import RABBIT, REMOVED, Move, Opened, face_up
from floorman.journal import Event


def open_cards(
    setup: Setup, seed: bytes, journal: Iterable[Event], seats: Sequence[int], viewer: int | None
) -> tuple[list[Move], list[Opened]]:
    """`seats` are by player, and `viewer` is a player."""
    opener = _Opener(setup, seed, seats, viewer)
    for event in journal:
        if isinstance(event, HandEvent):
            opener.follow(event)
    return opener.moves, sorted(opener.opened, key=lambda card: card.place or 99)


class _Opener:
    def __init__(self, setup: Setup, seed: bytes, seats: Sequence[int], viewer: int | None) -> None:
        self.moves: list[Move] = []
        self.opened: list[Opened] = []
        self._deck, self._salts = shuffled(seed), salts(seed)
        self._hand = HandState(setup, self._deck)
        self._seats, self._viewer = seats, viewer
        self._unseen: list[dict[Card, tuple[str, bool]]] = [{} for _ in seats]
        """By player: each card's street, and whether it is a reshuffled discard."""
        for card in self._deck:
            if card not in self._hand.variant.deck:
                self._open(card, REMOVED)

    def follow(self, event: HandEvent) -> None:
        hand = self._hand
        top = hand.dealt
        event.apply(hand)
        street = hand.variant.streets[hand.street].name
        match event:
            case events.Dealt(down, up, boards):
                self.moves.append(Move("deal"))
                for place, player in enumerate(hand.live):
                    shown = up[place] if up else ()
                    hole = hand.holes[player]
                    for card in hole[len(hole) - down - len(shown) :]:
                        self._unseen[player][card] = (
                            face_up(street) if card in shown else street,
                            False,
                        )
                    self._look_at(player)
                for board, cards in enumerate(boards, 1):
                    for card in cards:
                        self._open(card, f"board {board}", street)
            case events.Discarded(player, places):
                self.moves.append(Move("draw", self._seats[player], len(places)))
                for dealt, place in enumerate(places, top):
                    is_reshuffled = dealt >= len(hand.variant.deck)
                    self._unseen[player][hand.holes[player][place]] = street, is_reshuffled
                self._look_at(player)
            case events.Shown(player):
                self._look_at(player)
            case events.Folded(player):
                self.moves.append(Move("fold", self._seats[player]))
            case events.RanTwice():
                self.moves.append(Move("twice"))
            case events.RabbitShown(cards):
                self.moves.append(Move("rabbit"))
                for card in cards:
                    self._open(card, RABBIT)

    def _look_at(self, player: int) -> None:
        to = f"seat {self._seats[player]}"
        for card in cards_seen(self._hand, player, self._viewer):
            if card != UNKNOWN and card in self._unseen[player]:
                street, is_reshuffled = self._unseen[player].pop(card)
                if is_reshuffled:
                    self.opened.append(Opened(card_text(card), to, street))
                else:
                    self._open(card, to, street)

    def _open(self, card: Card, to: str, street: str = "") -> None:
        place = self._deck.index(card)
        self.opened.append(Opened(card_text(card), to, street, place + 1, self._salts[place].hex()))
