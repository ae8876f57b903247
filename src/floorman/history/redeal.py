"""Dealing a history's hand again, with its own cards, one written action at a time."""

from floorman.cards.deck import UNKNOWN, Card, card_text, parse_cards
from floorman.hand import betting, dealer, showdown
from floorman.hand.events import Folded, Posted
from floorman.hand.setup import house_setup
from floorman.hand.state import HandState
from floorman.history.phh import Action, History
from floorman.history.stakes import UNKNOWN_STACK, Chips, forced_bets
from floorman.history.written_cards import WrittenCards, illegal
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
        self._done = 0
        self._has_unknown_stack = None in history.stacks

        more = history.extensions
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
            bring_in=chips.count(history.bring_in),
            unit=max(1, chips.count(history.smallest_chip)),
            boards=max(1, (1 + len(more.other_boards)) // (2 if more.run_twice else 1)),
            raked=True,
            decimals=chips.places,
        )
        self.hand = hand = HandState(setup, [])
        del hand.boards[1:]  # The actions deal only the first.
        self.cards = WrittenCards(hand, history.actions)
        for ante in untrimmed:
            hand.record(Posted(ante.player, "dead", min(ante.amount, hand.stacks[ante.player])))
        dealer.post_forced_bets(hand)

    def play(self) -> None:
        for action in self.history.actions:
            self._done += 1
            try:
                self._do(action)
            except Refusal as refusal:
                place = self.history.place_of(self._done - 1)
                raise Refusal(refusal.code, f"{place}: {refusal.reason}") from None
        if self._checks_left_out:
            self._check_round()

    def lay_other_boards(self) -> None:
        hand, more = self.hand, self.history.extensions
        for board in map(parse_cards, more.other_boards):
            if len(board) != len(hand.boards[0]) or UNKNOWN in board:
                raise illegal("Each of _other_boards must be known, and as long as the first.")
            # A board that is run twice shares its first cards with an earlier one.
            shared = {card for earlier in hand.boards if more.run_twice for card in earlier}
            self.cards.see(tuple(card for card in board if card not in shared))
            hand.boards.append(board)
        hand.twice = tuple(player - 1 for player in more.run_twice)

    @property
    def is_played_out(self) -> bool:
        """There is nothing left to bet or to deal."""
        hand = self.hand
        if len(hand.live) == 1:
            return True
        return hand.to_act is None and not dealer.has_streets_left(hand) and not self.cards.owed

    def _do(self, action: Action) -> None:
        if action.kind == "hole":
            self._deal_hole(action.player, action.cards)
        elif self.hand.street < 0:
            raise illegal(f"p{self.cards.not_dealt_in() + 1} has not been dealt in yet.")
        elif action.kind == "discard":
            self._discard(action.player, action.cards)
        elif self.cards.owed:
            raise illegal(f"p{min(self.cards.owed) + 1} has not been dealt the cards drawn.")
        elif action.kind == "board":
            self._deal_board(action.cards)
        elif action.kind in ("fold", "call", "raise", "bring_in"):
            self._bet(action)
        else:
            self._show_or_muck(action)

    def _deal_hole(self, player: int, cards: tuple[Card, ...]) -> None:
        self._check_round_if_all_in()
        self._stays_face_up(player)
        self.cards.deal_hole(player, cards, self._done)

    def _deal_board(self, cards: tuple[Card, ...]) -> None:
        self._check_round_if_all_in()
        self.cards.deal_board(cards, self._done)

    def _stays_face_up(self, player: int) -> None:
        """A hand that is shown and then gets more cards speaks, even if it is not shown again."""
        if self.hand.is_tabled(player):
            self.asked_to_show.discard(player)

    def _discard(self, player: int, cards: tuple[Card, ...]) -> None:
        hand = self.hand
        if not hand.variant.has_draws:
            raise illegal(f"{hand.variant.name} has no draw.")
        self._check_round_if_all_in()
        if hand.to_act is None and not self.is_played_out and not self.cards.owed:
            dealer.deal_street(hand)
        if player != hand.to_act or not hand.drawing:
            raise illegal("It is time to bet." if player == hand.to_act else self._why_not(player))
        self._stays_face_up(player)
        self.cards.discard(player, cards, self._done)

    def _bet(self, action: Action) -> None:
        hand, player = self.hand, action.player
        self._checks_left_out = False
        killed = action.kind == "fold" and player + 1 in self.history.extensions.killed
        if killed and player != hand.to_act and player in hand.live and len(hand.live) > 1:
            if hand.to_act is None:
                hand.record(Folded(player))
            else:
                betting.kill(hand, player)
        elif player != hand.to_act:
            # Some rooms ask the only player with chips to check. It decides nothing.
            idle = hand.is_all_in and player in hand.live and hand.stacks[player] > 0
            if not (idle and action.kind == "call"):
                raise illegal(self._why_not(player))
        elif hand.drawing:
            raise illegal(f"p{player + 1} must draw or stand pat.")
        elif action.kind == "fold":
            betting.check_may_fold(hand)
            betting.fold(hand)
        elif action.kind == "bring_in":
            # Beside an all-in low card the bring-in is a choice, and is written the same way.
            if hand.street or not hand.setup.bring_in or any(hand.bets):
                raise illegal("No bring-in is due.")
            betting.check_or_call(hand)
        elif action.kind == "call" or self._is_short_bring_in(action):
            betting.check_or_call(hand)
        else:
            betting.raise_to(hand, self.chips.count(action.to), self.chips.text)

    def _is_short_bring_in(self, action: Action) -> bool:
        """An all-in for no more than the bring-in may be written as a bet."""
        hand = self.hand
        stack = hand.stacks[action.player]
        return hand.bringing_in and self.chips.count(action.to) == stack <= hand.bet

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
            raise illegal("Cards are shown or mucked only when the betting is over (HND-19).")
        hole = hand.holes[player]
        if action.kind == "muck":
            # A hand that is face up still speaks (HND-18), and a dead one cannot die again.
            if player in hand.live and player not in hand.mucked and not hand.is_tabled(player):
                self._check_round()
                showdown.muck(hand, player)
            return
        cards = hole if action.kind == "show_dealt" else action.cards
        if len(cards) > len(hole):
            raise illegal(f"p{player + 1} holds only {len(hole)} cards.")
        known = [card for card in cards if card != UNKNOWN]
        if len(set(known)) < len(known):
            raise illegal(f"{card_text(known[0])} is in the hand twice.")
        self.cards.see(tuple(card for card in known if card not in hole))
        if known:
            showdown.show(hand, player, known)

    def _may_be_all_in(self) -> bool:
        """A player whose stack is unknown may have run out of chips without our knowing."""
        if not self._has_unknown_stack:
            return False
        hand = self.hand
        known = [player for player in hand.live if self.history.stacks[player] is not None]
        return (
            not hand.bet
            and len(known) < len(hand.live)
            and sum(hand.stacks[player] > 0 for player in known) < 2
        )

    def _check_round_if_all_in(self) -> None:
        if not self.cards.owed and self._may_be_all_in():
            self._check_round()

    def _check_round(self) -> None:
        while self.hand.to_act is not None and not self.hand.drawing:
            self._checks_left_out = True
            betting.check_or_call(self.hand)
