"""The engine as a library: deal a hand, ask what is legal, act, and read the result."""

import secrets
from collections.abc import Sequence
from typing import get_args

from floorman.cards.deck import DECK, UNKNOWN, Card, card_text, parse_cards
from floorman.cards.secret import SECRET_BYTES, shuffled
from floorman.hand import betting, dealer
from floorman.hand.betting import Options
from floorman.hand.setup import Limit, Post, house_setup
from floorman.hand.sight import cards_seen
from floorman.hand.state import HandState
from floorman.refusal import Refusal
from floorman.rules.settings import HouseRules

_STANDARD = HouseRules()
_LIMITS = get_args(Limit)


class Hand:
    """One hand of Hold'em, in whole chips and with no rake.

    Players count from 0 at the button's left, so the last one has the button. Heads-up, the button
    posts the small blind. The dealer's work happens by itself: after each action the hand stands
    at the next player's turn, or is over. A wrong call raises `Refusal` and changes nothing.

    `seed` makes the shuffle repeatable. `deck` stacks its top, such as "As Ad Kh Kc 2s 7d 9h":
    two cards to each player in order, then the board.
    """

    __slots__ = ("_hand",)

    def __init__(
        self,
        stacks: Sequence[int],
        blinds: tuple[int, int],
        *,
        limit: Limit = "no_limit",
        ante: int = 0,
        big_blind_ante: int = 0,
        straddle: bool = False,
        seed: int | None = None,
        deck: str = "",
    ) -> None:
        _check_table(stacks, blinds, limit, (ante, big_blind_ante), straddle)
        small_blind, big_blind = blinds
        small, big = (1, 0) if len(stacks) == 2 else (0, 1)
        posts = [Post(small, "small_blind", small_blind), Post(big, "big_blind", big_blind)]
        if ante:
            posts += [Post(player, "ante", ante) for player in range(len(stacks))]
        if big_blind_ante:
            posts.append(Post(big, "big_blind_ante", big_blind_ante))
        if straddle:
            posts.append(Post(2, "straddle", 2 * big_blind))
        setup = house_setup(_STANDARD, tuple(stacks), tuple(posts), big_blind, limit=limit)
        cards = shuffled(secrets.token_bytes(SECRET_BYTES) if seed is None else str(seed).encode())
        self._hand = HandState(setup, _stacked(cards, deck) if deck else cards)
        dealer.play_on(self._hand)

    @property
    def to_act(self) -> int | None:
        """None once the hand is over."""
        return self._hand.to_act

    @property
    def over(self) -> bool:
        return self._hand.over

    def options(self) -> Options:
        """What the player to act may do."""
        return betting.options(self._hand)

    def fold(self) -> None:
        betting.fold(self._hand)
        dealer.play_on(self._hand)

    def check_or_call(self) -> None:
        betting.check_or_call(self._hand)
        dealer.play_on(self._hand)

    def raise_to(self, amount: int) -> None:
        """Bet or raise, so that the player's whole bet on this street is `amount`."""
        if not isinstance(amount, int):
            raise Refusal("malformed", f"An amount is a whole number of chips, not {amount!r}.")
        betting.raise_to(self._hand, amount)
        dealer.play_on(self._hand)

    @property
    def stacks(self) -> list[int]:
        return self._hand.stacks.copy()

    @property
    def pot(self) -> int:
        """Everything put in, this street's bets included. After the hand: what was won."""
        return self._hand.pot

    @property
    def winnings(self) -> list[int]:
        """What each player took from the pots."""
        return self._hand.won.copy()

    @property
    def board(self) -> list[str]:
        return [card_text(card) for card in self._hand.boards[0]]

    def cards(self, player: int, *, seen_by: int | None) -> list[str]:
        """The player's cards as another player, or None for a spectator, sees them."""
        if player not in range(len(self._hand.stacks)):
            raise Refusal("malformed", f"There is no player {player!r} in this hand.")
        return [card_text(card) for card in cards_seen(self._hand, player, seen_by)]


def _check_table(
    stacks: Sequence[int], blinds: Sequence[int], limit: str, antes: Sequence[int], straddle: bool
) -> None:
    fault = ""
    if not 2 <= len(stacks) <= 10:
        fault = f"A hand takes 2 to 10 players, not {len(stacks)}."
    elif not all(isinstance(chips, int) for chips in (*stacks, *blinds, *antes)):
        fault = "Stacks, blinds and antes are whole numbers of chips."
    elif min(stacks) < 1:
        fault = "Every player needs chips."
    elif len(blinds) != 2 or not 0 <= blinds[0] <= blinds[1] or not blinds[1]:
        fault = "The blinds are a small one and a big one, in that order."
    elif min(antes) < 0:
        fault = "An ante cannot be negative."
    elif limit not in _LIMITS:
        fault = f"The limit is one of {', '.join(_LIMITS)}, not {limit!r}."
    elif straddle and len(stacks) == 2:
        fault = "A straddle needs three players."
    if fault:
        raise Refusal("malformed", fault)


def _stacked(cards: list[Card], top_text: str) -> list[Card]:
    top = parse_cards(top_text)
    stacked = top + [card for card in cards if card not in top]
    if UNKNOWN in top or len(stacked) != len(DECK):
        raise Refusal("malformed", "A stacked deck names each card at most once.")
    return stacked
