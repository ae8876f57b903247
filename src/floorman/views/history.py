"""A finished hand, as one viewer saw it."""

from collections.abc import Iterator
from typing import NamedTuple

from floorman.cards.deck import Card
from floorman.cards.secret import shuffled
from floorman.hand.events import Dealt, Discarded
from floorman.hand.sight import cards_seen
from floorman.hand.state import HandEvent, HandState
from floorman.table.filed import FiledHand
from floorman.views.narrator import Narrator, People, texts
from floorman.views.wire import Line


def hand_lines(filed: FiledHand, viewer: int, people: People) -> tuple[list[Line], list[str]]:
    """The hand's log, and the viewer's own cards if they were dealt in."""
    narrator = Narrator(people)
    lines = narrator.tell(filed.events)
    if narrator.hand is None or viewer not in filed.start.members:
        return lines, []
    player = filed.start.members.index(viewer)
    if filed.seed and narrator.hand.variant.has_draws:
        own = [
            line for line in lines if line.kind == "draw" and line.seat == filed.start.seats[player]
        ]
        for line, cards in zip(own, _cards_changed(filed, filed.seed, player), strict=True):
            line.cards = texts(cards) or None
    narrator.hand.holes = [list(hole) for hole in filed.holes]
    return lines, texts(cards_seen(narrator.hand, player, player))


def _cards_changed(filed: FiledHand, seed: bytes, player: int) -> Iterator[list[Card]]:
    """At each of the player's draws: the cards that they threw, then those that they got."""
    hand = HandState(filed.start.setup, shuffled(seed))
    for event in filed.events:
        before = cards_seen(hand, player, player)
        if isinstance(event, HandEvent):
            event.apply(hand)
        if type(event) is Discarded and event.player == player:
            after = cards_seen(hand, player, player)
            yield [cards[place] for cards in (before, after) for place in event.places]


class Glance(NamedTuple):
    """A hand in one line of a player's list."""

    number: int
    variant: str
    cards: list[str]
    board: list[str]
    pot: int
    net: int


def glance(filed: FiledHand, viewer: int) -> Glance:
    """`viewer` was dealt in."""
    setup, player = filed.start.setup, filed.start.members.index(viewer)
    hand = HandState(setup, [])
    hand.holes = [list(hole) for hole in filed.holes]
    board = [card for e in filed.events if type(e) is Dealt and e.boards for card in e.boards[0]]
    own, (_, net, _) = texts(cards_seen(hand, player, player)), filed.results()[player]
    return Glance(filed.number, setup.variant, own, texts(board), filed.pot(), net)
