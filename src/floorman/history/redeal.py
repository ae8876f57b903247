"""Dealing a history's hand again, with its own cards, one written action at a time."""

from floorman.cards.deck import UNKNOWN, Card, card_text
from floorman.hand import betting, dealer, showdown
from floorman.hand.events import Posted
from floorman.hand.setup import house_setup
from floorman.hand.state import HandState
from floorman.history.phh import Action, History
from floorman.history.stakes import UNKNOWN_STACK, Chips, forced_bets
from floorman.refusal import Refusal
from floorman.rules.settings import HouseRules


class Redeal:
    """The pot is left in the middle, since a history may show cards in any order until its end."""

    def __init__(self, history: History, rules: HouseRules, short_posts_live: bool = True) -> None:
        self.history = history
        self.chips = chips = Chips(history, rules)
        self.asked_to_show: set[int] = set()
        """Those whom the history has show, muck, or keep their cards hidden."""
        self._shows_any_time = rules.hand.show_cards == "any_time"
        self._checks_left_out = False
        self._seen: set[Card] = set()
        self._holes: list[list[Card]] = [[] for _ in history.stacks]

        posts = forced_bets(history, chips, short_posts_live)
        # Untrimmed antes all go to the main pot, even when an all-in player paid less than one.
        untrimmed = []
        if not history.trims_antes or len(set(history.antes)) > 1:
            untrimmed = [post for post in posts if post.kind == "ante"]
        setup = house_setup(
            rules,
            tuple(UNKNOWN_STACK if s is None else chips.count(s) for s in history.stacks),
            tuple(post for post in posts if post not in untrimmed),
            chips.count(history.min_bet),
            variant=history.variant,
            limit=history.limit,
            big_bet=chips.count(history.big_bet),
            raked=True,
            decimals=chips.places,
        )
        self.hand = hand = HandState(setup, [])
        for ante in untrimmed:
            hand.record(Posted(ante.player, "dead", min(ante.amount, hand.stacks[ante.player])))
        dealer.post_forced_bets(hand)

    def play(self) -> None:
        for action in self.history.actions:
            try:
                self._do(action)
            except Refusal as refusal:
                raise Refusal(refusal.code, f"{action.place}: {refusal.reason}") from None
        if self._checks_left_out:
            self._check_round()

    @property
    def is_played_out(self) -> bool:
        """There is nothing left to bet or to deal."""
        hand = self.hand
        return len(hand.live) == 1 or (hand.to_act is None and not dealer.has_streets_left(hand))

    def _do(self, action: Action) -> None:
        if action.kind == "hole":
            self._deal_hole(action.player, action.cards)
        elif self.hand.street < 0:
            short = min(range(len(self._holes)), key=lambda player: len(self._holes[player]))
            raise _illegal(f"p{short + 1} has not been dealt in yet.")
        elif action.kind == "board":
            self._deal_board(action.cards)
        elif action.kind in ("fold", "call", "raise"):
            self._bet(action)
        else:
            self._show_or_muck(action)

    def _deal_hole(self, player: int, cards: tuple[Card, ...]) -> None:
        each = self.hand.variant.streets[0].down
        if len(self._holes[player]) + len(cards) > each:
            raise _illegal(f"A player is dealt {each} cards, and p{player + 1} would have more.")
        self._see(cards)
        self._holes[player] += cards
        if all(len(hole) == each for hole in self._holes):
            self.hand.deck += [card for hole in self._holes for card in hole]
            dealer.deal_street(self.hand)

    def _deal_board(self, cards: tuple[Card, ...]) -> None:
        hand = self.hand
        self._see(cards)
        if self._may_be_all_in():
            self._check_round()
        for card in cards:
            if len(hand.live) == 1:
                raise _illegal("The hand is over.")
            if not dealer.has_streets_left(hand):
                raise _illegal("The board is already complete.")
            if hand.to_act is not None:
                raise _illegal(f"{card_text(card)} comes too early: p{hand.to_act + 1} is to act.")
            hand.deck.append(card)
            if len(hand.deck) - hand.dealt == hand.variant.streets[hand.street + 1].board:
                dealer.deal_street(hand)

    def _bet(self, action: Action) -> None:
        hand, player = self.hand, action.player
        self._checks_left_out = False
        if player != hand.to_act:
            # Some rooms ask the only player with chips to check. It decides nothing.
            idle = hand.is_all_in and player in hand.live and hand.stacks[player] > 0
            if not (idle and action.kind == "call"):
                raise _illegal(self._why_not(player))
        elif action.kind == "fold":
            betting.fold(hand)
        elif action.kind == "call":
            betting.check_or_call(hand)
        else:
            betting.raise_to(hand, self.chips.count(action.to), self.chips.text)

    def _why_not(self, player: int) -> str:
        hand = self.hand
        if hand.to_act is not None:
            return f"It is p{hand.to_act + 1}'s turn, not p{player + 1}'s."
        if len(hand.live) == 1:
            return "The hand is over."
        if self.is_played_out or hand.is_all_in:
            return "The betting is over."
        return f"The round is over, and the {hand.variant.streets[hand.street + 1].name} is due."

    def _show_or_muck(self, action: Action) -> None:
        hand, player = self.hand, action.player
        if self.is_played_out or hand.is_all_in or self._may_be_all_in():
            self.asked_to_show.add(player)
            self._checks_left_out = True
        elif action.kind == "muck" or not self._shows_any_time:
            raise _illegal("Cards are shown or mucked only when the betting is over (HND-19).")
        hole = hand.holes[player]
        if action.kind == "muck":
            # A hand that is face up still speaks (HND-18), and a dead one cannot die again.
            if player in hand.live and player not in hand.mucked and not hand.is_tabled(player):
                self._check_round()
                showdown.muck(hand, player)
            return
        cards = hole if action.kind == "show_dealt" else action.cards
        if len(cards) > len(hole):
            raise _illegal(f"p{player + 1} holds only {len(hole)} cards.")
        known = [card for card in cards if card != UNKNOWN]
        if len(set(known)) < len(known):
            raise _illegal(f"{card_text(known[0])} is in the hand twice.")
        self._see(tuple(card for card in known if card not in hole))
        if known:
            showdown.show(hand, player, known)

    def _may_be_all_in(self) -> bool:
        """A player whose stack is unknown may have run out of chips without our knowing."""
        hand = self.hand
        known = [player for player in hand.live if self.history.stacks[player] is not None]
        return (
            not hand.bet
            and len(known) < len(hand.live)
            and sum(hand.stacks[player] > 0 for player in known) < 2
        )

    def _check_round(self) -> None:
        while self.hand.to_act is not None:
            self._checks_left_out = True
            betting.check_or_call(self.hand)

    def _see(self, cards: tuple[Card, ...]) -> None:
        for card in cards:
            if card in self._seen:
                raise _illegal(f"{card_text(card)} is in the hand twice.")
            if card != UNKNOWN:
                self._seen.add(card)


def _illegal(reason: str) -> Refusal:
    return Refusal("illegal", reason)
