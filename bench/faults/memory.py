"""All that the players asked for, and all that they were told."""

import re
from typing import Literal, NamedTuple

from msgspec import Struct

from floorman.games.machine import TableKey
from floorman.runtime.live import now_ms
from floorman.views import wire
from floorman.views.table import table_key

Deed = tuple[int | str, ...]
"""What a command does, in terms that can be read back from the log: who, what and where."""
Lines = tuple[tuple[str, int | None, int], ...]

_CARD = re.compile(rb'"([2-9TJQKA][cdhs])"')


class Order(Struct):
    """A command, through all its retries."""

    id: str
    member: int
    game: int
    deed: Deed
    outcome: Literal["open", "done", "refused"] = "open"
    """"repeated" counts as done, and "unavailable" leaves it open."""
    reason: str = ""
    sendings: int = 0


class Picture(NamedTuple):
    """A table after one entry."""

    seats: tuple[tuple[int, int, int] | None, ...]
    """Each member, stack and bet."""
    hand: tuple[int, int, int | None, tuple[str, ...]] | None
    """Its number, turn, seat to act and board."""


class Sighting(Struct):
    member: int
    at: int
    table: TableKey
    seq: int
    picture: Picture
    lines: Lines
    own_cards: tuple[str, ...]
    cards: frozenset[str]
    """Every card anywhere in the message."""


class Memory:
    def __init__(self) -> None:
        self.orders: list[Order] = []
        self.sightings: list[Sighting] = []
        self.stray_cards: list[str] = []
        """Messages that hold a card, and are not updates."""

    def order(self, member: int, game: int, deed: Deed) -> Order:
        self.orders.append(Order(f"c{len(self.orders)}", member, game, deed))
        return self.orders[-1]

    def note(self, member: int, message: wire.Message, text: bytes) -> None:
        cards = frozenset(card.decode() for card in _CARD.findall(text))
        if isinstance(message, wire.Update):
            own = tuple(message.you.cards or ()) if message.you else ()
            place = table_key(message.table.id), message.seq
            lines = () if message.fresh else lines_of(message.lines)
            seen = Sighting(member, now_ms(), *place, _picture(message.table), lines, own, cards)
            self.sightings.append(seen)
        elif cards:
            self.stray_cards.append(f"Member {member} was sent {text.decode()}")


def lines_of(lines: list[wire.Line]) -> Lines:
    return tuple((line.kind, line.seat, line.amount) for line in lines)


def _picture(table: wire.TableView) -> Picture:
    seats = tuple((seat.person.id, seat.stack, seat.bet) if seat else None for seat in table.seats)
    if hand := table.hand:
        board = tuple(card for cards in hand.boards for card in cards)
        return Picture(seats, (hand.number, hand.turn, hand.to_act, board))
    return Picture(seats, None)
