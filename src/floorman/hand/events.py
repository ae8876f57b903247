"""What can happen in a hand."""

from typing import Literal

from floorman.cards.deck import UNKNOWN, Card
from floorman.hand.setup import DEAD_POSTS, LIVE_POSTS, PostKind
from floorman.hand.state import NOT_ACTED, HandEvent, HandState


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


class Dealt(HandEvent, frozen=True, tag="deal"):
    down: int
    """Cards face down to each live player."""
    up: tuple[tuple[Card, ...], ...]
    """For each live player, or empty."""
    boards: tuple[tuple[Card, ...], ...]
    """For each board, or empty."""

    def apply(self, hand: HandState) -> None:
        hand.street += 1
        hand.aggressor = None
        if self.down or self.up:
            for place, player in enumerate(hand.live):
                hand.holes[player] += hand.take_cards(self.down)
                if self.up:
                    hand.dealt += len(self.up[place])
                    hand.holes[player] += self.up[place]
                    hand.exposed[player] += self.up[place]
        for board, cards in zip(hand.boards, self.boards, strict=False):
            hand.dealt += len(cards)
            board += cards


class DrawOffered(HandEvent, frozen=True, tag="draw"):
    player: int

    def apply(self, hand: HandState) -> None:
        hand.to_act = self.player
        hand.drawing = True
        hand.turn += 1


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
        hand.exposed[self.player] = tuple(c for c in hand.exposed[self.player] if c not in thrown)
        hand.to_act = None
        hand.drawing = False


class RoundOpened(HandEvent, frozen=True, tag="open"):
    bet: int
    least_raise: int
    wagers: int

    def apply(self, hand: HandState) -> None:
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

    def apply(self, hand: HandState) -> None:
        hole = hand.holes[self.player]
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


class RabbitShown(HandEvent, frozen=True, tag="rabbit"):
    cards: tuple[Card, ...]

    def apply(self, hand: HandState) -> None:
        hand.rabbit = self.cards
