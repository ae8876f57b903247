"""What can happen in a hand."""

from typing import Literal

from floorman.cards.deck import UNKNOWN, Card
from floorman.cards.reshuffle import reshuffled
from floorman.hand.setup import DEAD_POSTS, LIVE_POSTS, PostKind
from floorman.hand.state import NOT_ACTED, HandEvent, HandState
from floorman.journal import Event


class Posted(HandEvent, frozen=True, tag="post"):
    player: int
    kind: PostKind
    amount: int

    def apply(self, hand: HandState) -> None:
        hand.pay(self.player, self.amount)
        if self.kind in DEAD_POSTS:
            hand.dead[self.player] += self.amount
        else:
            hand.put_in[self.player] += self.amount
        if self.kind in LIVE_POSTS:
            hand.bets[self.player] += self.amount
            if self.kind == "bring_in":
                # Unlike a blind it is the player's turn: if all just call, the round is over.
                hand.faced[self.player] = hand.bet
                hand.bringing_in = False


class Dealt(HandEvent, frozen=True, tag="deal"):
    down: int
    """Cards face down to each live player."""
    up: tuple[tuple[Card, ...], ...]
    """For each live player, or empty."""
    boards: tuple[tuple[Card, ...], ...]
    """For each board, or empty. In stud, a card for all when the deck has too few for each."""

    def apply(self, hand: HandState) -> None:
        hand.street += 1
        hand.aggressor = None
        if self.up:
            for player, cards in zip(hand.live, self.up, strict=True):
                hand.holes[player] += hand.take_cards(self.down)
                hand.dealt += len(cards)
                hand.holes[player] += cards
                hand.exposed[player] += tuple(card for card in cards if card != UNKNOWN)
                hand.up[player] += cards
        elif self.down:
            for player in hand.live:
                hand.holes[player] += hand.take_cards(self.down)
        for board, cards in enumerate(self.boards):
            hand.dealt += len(cards)
            hand.boards[board] += cards


class DrawOffered(HandEvent, frozen=True, tag="draw"):
    player: int

    def apply(self, hand: HandState) -> None:
        hand.to_act = self.player
        hand.drawing = True
        hand.turn += 1


class Reshuffled(HandEvent, frozen=True, tag="reshuffle"):
    """The deck is too short for the next draw, so the discards so far go under what is left."""

    def apply(self, hand: HandState) -> None:
        hand.deck = hand.deck + reshuffled(hand.discard_pile, hand.deck)
        hand.discard_pile = ()


class Discarded(HandEvent, frozen=True, tag="discard"):
    player: int
    places: tuple[int, ...]
    """In the player's hand. Each card is replaced from the deck."""

    def apply(self, hand: HandState) -> None:
        hole = hand.holes[self.player]
        thrown = tuple(hole[place] for place in self.places)
        for place, card in zip(self.places, hand.take_cards(len(thrown)), strict=True):
            hole[place] = card
        hand.discards[self.player] += thrown
        hand.discard_pile += thrown
        hand.exposed[self.player] = tuple(c for c in hand.exposed[self.player] if c not in thrown)
        hand.to_act = None
        hand.drawing = False


class RoundOpened(HandEvent, frozen=True, tag="open"):
    bet: int
    least_raise: int
    wagers: int
    opener: int = 0
    """In stud, whom the up cards pick."""
    bring_in: bool = False
    """The opener owes it."""
    double_bet: int = 0

    def apply(self, hand: HandState) -> None:
        hand.opener = self.opener
        hand.bringing_in = self.bring_in
        hand.double_bet = self.double_bet
        hand.bet = self.bet
        hand.least_raise = self.least_raise
        hand.wagers = self.wagers
        hand.faced = [NOT_ACTED] * len(hand.faced)


class TurnGiven(HandEvent, frozen=True, tag="turn"):
    player: int

    def apply(self, hand: HandState) -> None:
        hand.to_act = self.player
        hand.turn += 1


class Folded(HandEvent, frozen=True, tag="fold"):
    player: int

    def apply(self, hand: HandState) -> None:
        hand.live.remove(self.player)
        hand.with_chips -= 1


class Called(HandEvent, frozen=True, tag="call"):
    player: int
    amount: int
    """0 is a check."""

    def apply(self, hand: HandState) -> None:
        player, amount = self.player, self.amount
        hand.faced[player] = hand.bet
        if amount:
            hand.pay(player, amount)
            hand.bets[player] += amount
            hand.put_in[player] += amount


class Raised(HandEvent, frozen=True, tag="raise"):
    """Also the opening bet."""

    player: int
    to: int
    least_raise: int

    def apply(self, hand: HandState) -> None:
        player = self.player
        amount = self.to - hand.bets[player]
        hand.pay(player, amount)
        hand.put_in[player] += amount
        hand.bet = hand.bets[player] = hand.faced[player] = self.to
        hand.least_raise = self.least_raise
        hand.wagers += 1
        hand.aggressor = player
        hand.bringing_in = False


class Returned(HandEvent, frozen=True, tag="return"):
    player: int
    amount: int

    def apply(self, hand: HandState) -> None:
        if not hand.stacks[self.player]:
            hand.with_chips += 1
        hand.stacks[self.player] += self.amount
        hand.put_in[self.player] -= self.amount


class RoundClosed(HandEvent, frozen=True, tag="close"):
    def apply(self, hand: HandState) -> None:
        hand.to_act = None
        hand.bringing_in = False
        hand.bet = 0
        hand.bets = [0] * len(hand.bets)


class RanTwice(HandEvent, frozen=True, tag="twice"):
    players: tuple[int, ...]

    def apply(self, hand: HandState) -> None:
        hand.twice = self.players
        hand.boards += [board.copy() for board in hand.boards]


class Shown(HandEvent, frozen=True, tag="show"):
    player: int
    cards: tuple[Card, ...]
    places: tuple[int, ...] = ()
    """Of the cards in the hand, while a draw is to come: it tells whether one is thrown later."""

    def apply(self, hand: HandState) -> None:
        hole = hand.holes[self.player]
        for place, card in zip(self.places, self.cards, strict=False):
            hole[place] = card
        for card in self.cards:
            if card not in hole:
                hole[hole.index(UNKNOWN)] = card
            if card not in hand.exposed[self.player]:
                hand.exposed[self.player] += (card,)


class Mucked(HandEvent, frozen=True, tag="muck"):
    player: int

    def apply(self, hand: HandState) -> None:
        hand.mucked.append(self.player)


class Raked(HandEvent, frozen=True, tag="rake"):
    by_player: tuple[int, ...]

    def apply(self, hand: HandState) -> None:
        hand.rake = list(self.by_player)


class Awarded(HandEvent, frozen=True, tag="award"):
    player: int
    amount: int
    pot: int
    board: int
    half: int

    def apply(self, hand: HandState) -> None:
        hand.stacks[self.player] += self.amount
        hand.won[self.player] += self.amount


class CalledOff(HandEvent, frozen=True, tag="off"):
    """Every stake goes back."""

    why: Literal["chop", "void"]

    def apply(self, hand: HandState) -> None:
        hand.stacks = list(hand.setup.stacks)
        for amounts in hand.bets, hand.put_in, hand.dead:
            amounts[:] = [0] * len(amounts)


class Ended(HandEvent, frozen=True, tag="end"):
    def apply(self, hand: HandState) -> None:
        hand.over = True
        hand.to_act = None
        hand.drawing = hand.bringing_in = False


class RabbitShown(HandEvent, frozen=True, tag="rabbit"):
    cards: tuple[Card, ...]

    def apply(self, hand: HandState) -> None:
        hand.rabbit = self.cards


HAND_EVENTS: frozenset[type[Event]] = frozenset(HandEvent.__subclasses__())
