"""A history's cards, fed to the dealer as a deck that grows as they are written."""

from collections.abc import Sequence
from itertools import islice

from floorman.cards.deck import UNKNOWN, Card, card_text
from floorman.hand import dealer
from floorman.hand.state import HandState
from floorman.hand.variants import Street
from floorman.history.phh import Action
from floorman.refusal import Refusal


class WrittenCards:
    """`done` counts the actions so far: a draw and an unknown up card need a look beyond it."""

    def __init__(self, hand: HandState, actions: Sequence[Action]) -> None:
        self.owed: dict[int, int] = {}
        """By player, the cards drawn that the history has yet to deal."""
        self._hand = hand
        self._actions = actions
        self._seen: set[Card] = set()
        self._thrown: set[Card] = set()
        self._coming: list[list[Card]] = [[] for _ in hand.holes]
        """Each player's share of the street that is being dealt."""

    def see(self, cards: Sequence[Card]) -> None:
        variant = self._hand.variant
        for card in cards:
            if card == UNKNOWN:
                continue
            if card < variant.deck[0]:
                raise illegal(f"{variant.name} is played without {card_text(card)}.")
            if card in self._seen and not self._came_round_again(card):
                raise illegal(f"{card_text(card)} is in the hand twice.")
            self._seen.add(card)
            self._thrown.discard(card)

    def _came_round_again(self, card: Card) -> bool:
        """Other rooms burn a card for each draw, and reshuffle folded hands with the discards."""
        hand = self._hand
        if not hand.variant.has_draws or hand.dealt + hand.street <= len(hand.variant.deck):
            return False
        held = sum(hand.holes[player].count(card) for player in hand.live)
        folded = [hole for player, hole in enumerate(hand.holes) if player not in hand.live]
        return held < 2 and (card in self._thrown or any(card in hole for hole in folded))

    def not_dealt_in(self) -> int:
        return min(self._hand.live, key=lambda player: len(self._coming[player]))

    def deal_hole(self, player: int, cards: tuple[Card, ...], done: int) -> None:
        hand, coming = self._hand, self._coming
        if player in self.owed:
            return self._deal_drawn(player, cards)
        each = 0
        if hand.to_act is None and len(hand.live) > 1 and dealer.has_streets_left(hand):
            street = dealer.next_street(hand)
            each = street.down + street.up if player in hand.live else 0
        if len(coming[player]) + len(cards) > each:
            raise illegal(self._why_no_cards(player, each))
        self.see(cards)
        coming[player] += cards
        if sum(map(len, coming)) == each * len(hand.live):
            hand.deck += [card for share in coming for card in share]
            dealer.deal_street(hand, self._openers(street, done))
            self._coming = [[] for _ in coming]
        return None

    def _why_no_cards(self, player: int, each: int) -> str:
        hand = self._hand
        if hand.variant.up_cards and hand.to_act is not None:
            return f"The card comes too early: p{hand.to_act + 1} is to act."
        if player not in hand.live:
            return f"p{player + 1} has folded."
        due = len(hand.holes[player]) + each
        return f"A player is dealt {due} cards, and p{player + 1} would have more."

    def deal_board(self, cards: tuple[Card, ...], done: int) -> None:
        hand = self._hand
        self.see(cards)
        for card in cards:
            if len(hand.live) == 1:
                raise illegal("The hand is over.")
            if not dealer.has_streets_left(hand):
                raise illegal("The board is already complete.")
            if hand.to_act is not None:
                raise illegal(f"{card_text(card)} comes too early: p{hand.to_act + 1} is to act.")
            street = dealer.next_street(hand)
            if not street.board:
                raise illegal(f"No board card is dealt for the {street.name}.")
            hand.deck.append(card)
            if len(hand.deck) - hand.dealt == street.board:
                dealer.deal_street(hand, self._openers(street, done))

    def _openers(self, street: Street, done: int) -> list[int]:
        """A player whose up cards are not all written may be the opener, if the betting says so."""
        hand = self._hand
        if not hand.variant.up_cards:
            return []
        common = [*hand.boards[0], *hand.deck[len(hand.deck) - street.board :]]
        known = [
            player
            for player in hand.live
            if UNKNOWN not in (*hand.up[player], *self._coming[player][street.down :], *common)
        ]
        if len(known) == len(hand.live) or done == len(self._actions):
            return known or hand.live[:1]
        first = self._actions[done].player
        if first in hand.live:
            place = hand.live.index(first)
            for back in range(len(hand.live)):
                player = hand.live[place - back]
                if back and hand.stacks[player]:
                    break
                if player not in known:
                    return [player]
        return known or hand.live[:1]

    def discard(self, player: int, cards: tuple[Card, ...], done: int) -> None:
        """PHH deals the new cards after everyone has discarded, and the engine at once."""
        hand = self._hand
        left: list[Card | None] = list(hand.holes[player])
        places = []
        for card in cards:
            held = card if card in left else UNKNOWN
            if held not in left:
                raise illegal(f"{card_text(card)} is not one of the player's cards.")
            if held != card:
                self.see([card])
            places.append(left.index(held))
            left[places[-1]] = None
        self._thrown.update(cards)
        written = (
            card
            for action in islice(self._actions, done, None)
            if action.kind == "hole" and action.player == player
            for card in action.cards
        )
        hand.deck += [next(written, UNKNOWN) for _ in cards]
        dealer.discard(hand, places)
        if cards:
            self.owed[player] = len(cards)

    def _deal_drawn(self, player: int, cards: tuple[Card, ...]) -> None:
        if len(cards) > self.owed[player]:
            raise illegal(f"p{player + 1} is dealt more cards than were discarded.")
        self.see(cards)
        self.owed[player] -= len(cards)
        if not self.owed[player]:
            del self.owed[player]


def illegal(reason: str) -> Refusal:
    return Refusal("illegal", reason)
