"""The engine as a library: deal a hand, ask what is legal, act, and read the result."""

import secrets
from collections.abc import Sequence
from typing import get_args

from floorman.cards.deck import DECK, UNKNOWN, Card, card_text, parse_cards
from floorman.cards.secret import SECRET_BYTES, shuffled
from floorman.hand import betting, dealer
from floorman.hand.betting import Options
from floorman.hand.setup import Post, house_setup
from floorman.hand.sight import cards_seen
from floorman.hand.state import HandState
from floorman.hand.variants import VARIANTS, Variant
from floorman.refusal import Refusal
from floorman.rules.settings import HouseRules, Limit

_STANDARD = HouseRules()
_LIMITS = get_args(Limit)


class Hand:
    """One hand of poker, in whole chips and with no rake.

    Players count from 0 at the button's left, so the last one has the button. Heads-up, the button
    posts the small blind. The dealer's work happens by itself: after each action the hand stands
    at the next player's turn, or is over. A wrong call raises `Refusal` and changes nothing.

    `variant` is holdem, omaha, omaha5, omaha_hi_lo, stud, stud_hi_lo, razz, short_deck,
    single_draw, triple_draw or badugi. `limit` is that game's usual one unless it is given. In the
    stud games `blinds` are the bring-in and the small bet, and `check_or_call` posts the bring-in.
    In short deck the button posts the big blind, and there is no small one.

    `seed` makes the shuffle repeatable. `deck` stacks its top, such as "As Ad Kh Kc 2s 7d 9h". On
    each street every player in turn takes all their cards, the face-up one last; then the board.
    """

    __slots__ = ("_hand",)

    def __init__(
        self,
        stacks: Sequence[int],
        blinds: tuple[int, int],
        *,
        variant: str = "holdem",
        limit: Limit | None = None,
        ante: int = 0,
        big_blind_ante: int = 0,
        straddle: bool = False,
        seed: int | None = None,
        deck: str = "",
    ) -> None:
        if not isinstance(variant, str) or variant not in VARIANTS:
            known = ", ".join(VARIANTS)
            raise Refusal("malformed", f"The variant is one of {known}, not {variant!r}.")
        game = VARIANTS[variant]
        limit = game.limit if limit is None else limit
        _check_table(game, stacks, blinds, limit, (ante, big_blind_ante), straddle)
        small_blind, big_blind = blinds
        posts = _blinds(game, len(stacks), small_blind, big_blind)
        if big_blind_ante:
            posts.append(Post(posts[-1].player, "big_blind_ante", big_blind_ante))
        if ante:
            posts += [Post(player, "ante", ante) for player in range(len(stacks))]
        if straddle:
            posts.append(Post(2, "straddle", 2 * big_blind))
        setup = house_setup(
            _STANDARD,
            tuple(stacks),
            tuple(posts),
            big_blind,
            variant=variant,
            limit=limit,
            bring_in=small_blind if game.forced == "bring_in" else 0,
        )
        cards = shuffled(secrets.token_bytes(SECRET_BYTES) if seed is None else str(seed).encode())
        self._hand = HandState(setup, _stacked(game, cards, deck) if deck else cards)
        dealer.play_on(self._hand)

    def __repr__(self) -> str:
        turn = "over" if self.over else f"to_act={self.to_act}"
        return f"<Hand {turn} pot={self.pot} board={self.board} stacks={self.stacks}>"

    @property
    def to_act(self) -> int | None:
        """None once the hand is over."""
        return self._hand.to_act

    @property
    def over(self) -> bool:
        return self._hand.over

    @property
    def drawing(self) -> bool:
        """Whether the player to act must `discard`, and not bet."""
        return self._hand.drawing

    def discard(self, cards: str = "") -> None:
        """Change these cards, such as "Ks Qd"; none to stand pat."""
        hand = self._hand
        hole = [] if hand.to_act is None else hand.holes[hand.to_act]
        dealer.discard(hand, [hole.index(c) if c in hole else -1 for c in parse_cards(cards)])
        dealer.play_on(hand)

    def options(self) -> Options:
        """What the player to act may do."""
        return betting.options(self._hand)

    def fold(self) -> None:
        betting.check_may_fold(self._hand)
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
    game: Variant,
    stacks: Sequence[int],
    blinds: Sequence[int],
    limit: str,
    antes: Sequence[int],
    straddle: bool,
) -> None:
    fault = ""
    if not 2 <= len(stacks) <= game.most_players:
        fault = f"{game.name} takes 2 to {game.most_players} players, not {len(stacks)}."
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
    elif game.forced != "blinds" and (straddle or antes[1]):
        fault = f"{game.name} has no straddle and no big-blind ante."
    if fault:
        raise Refusal("malformed", fault)


def _blinds(game: Variant, players: int, small_blind: int, big_blind: int) -> list[Post]:
    if game.forced == "bring_in":
        return []
    if game.forced == "button_blind":
        return [Post(players - 1, "big_blind", big_blind)]
    small, big = (1, 0) if players == 2 else (0, 1)
    return [Post(small, "small_blind", small_blind), Post(big, "big_blind", big_blind)]


def _stacked(game: Variant, cards: list[Card], top_text: str) -> list[Card]:
    top = parse_cards(top_text)
    stacked = top + [card for card in cards if card not in top]
    if UNKNOWN in top or len(stacked) != len(DECK):
        raise Refusal("malformed", "A stacked deck names each card at most once.")
    if strays := [card for card in top if card not in game.deck]:
        raise Refusal("malformed", f"{game.name} is played without {card_text(strays[0])}.")
    return stacked
