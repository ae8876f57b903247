"""The same random hands through Floorman and PokerKit, compared at every turn.

They must agree on who acts, the call, the raises allowed and the final stacks, except as named
here. Each named difference has to turn up, so that the list cannot go stale.
"""

from collections import Counter
from random import Random

import pokerkit
import pytest
from msgspec.structs import replace
from pokerkit import Automation

from floorman.cards.deck import DECK, parse_cards
from floorman.hand import betting, dealer
from floorman.hand.events import Awarded
from floorman.hand.pots import pots
from floorman.hand.state import HandState
from floorman.hand.variants import VARIANTS
from floorman.history import variant_codes
from tests.hand.dealing import events, random_setup, written
from tests.history.writing import verdicts

SHORT_BLIND = "HND-3: a short big blind, straddle or bring-in does not lower the price"
ODD_CHIPS = "HND-7, HND-8: odd chips go one each, pot by pot, and in stud by the cards"
CUT_DOWN = "HND-12: a raise may stop at the most that anyone can call"
REOPENING = "HND-13: only a full raise since a player's own last action lets them raise"
CAP = "HND-16: the big blind is the bet, so three raises cap the first round and not four"
IDLE_CHECK = "the only player with chips is not asked to check"
OPEN_PAIR = "HND-22: an open pair on fourth street allows the big bet"
ALL_IN_LOW_CARD = "HND-22: the player beside an all-in low card does not owe the bring-in"
COMMON_CARD = "HND-22: stud's shared card counts toward who opens, and folded cards stay out"
NO_LOW = "HND-22: high takes all of a side pot that has no low, even if another pot has one"

IN_EVERY_GAME = {SHORT_BLIND, ODD_CHIPS, CUT_DOWN, REOPENING, IDLE_CHECK}

MANUAL = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
AUTOMATIC = tuple(set(Automation) - MANUAL)

pytestmark = pytest.mark.filterwarnings(
    "ignore:There is no reason for this player to fold",
    "ignore:Returning reserved",
    "ignore:A card being dealt",
)


class PotLimitHoldem(pokerkit.NoLimitTexasHoldem):
    betting_structure = pokerkit.BettingStructure.POT_LIMIT


class FiveCardOmaha(pokerkit.PotLimitOmahaHoldem):
    hole_dealing_count = 5


class OmahaHighLow(pokerkit.FixedLimitOmahaHoldemHighLowSplitEightOrBetter):
    """Despite its name, PokerKit 0.7.7 bets this game as pot limit."""

    betting_structure = pokerkit.BettingStructure.FIXED_LIMIT
    max_completion_betting_or_raising_count = 4


GAMES = {
    ("holdem", "no_limit"): pokerkit.NoLimitTexasHoldem,
    ("holdem", "pot_limit"): PotLimitHoldem,
    ("holdem", "fixed_limit"): pokerkit.FixedLimitTexasHoldem,
    ("omaha", "pot_limit"): pokerkit.PotLimitOmahaHoldem,
    ("omaha5", "pot_limit"): FiveCardOmaha,
    ("omaha_hi_lo", "fixed_limit"): OmahaHighLow,
    ("stud", "fixed_limit"): pokerkit.FixedLimitSevenCardStud,
    ("stud_hi_lo", "fixed_limit"): pokerkit.FixedLimitSevenCardStudHighLowSplitEightOrBetter,
    ("razz", "fixed_limit"): pokerkit.FixedLimitRazz,
    ("short_deck", "no_limit"): pokerkit.NoLimitShortDeckHoldem,
    ("single_draw", "no_limit"): pokerkit.NoLimitDeuceToSevenLowballSingleDraw,
    ("triple_draw", "fixed_limit"): pokerkit.FixedLimitDeuceToSevenLowballTripleDraw,
    ("badugi", "fixed_limit"): pokerkit.FixedLimitBadugi,
}


def pokerkit_game(setup):
    players = len(setup.stacks)
    blinds = [0] * players
    for post in setup.posts:
        if post.kind != "ante":
            blinds[post.player] = post.amount
    ante = max(post.amount * (post.kind == "ante") for post in setup.posts)
    forced = setup.bring_in or (blinds[::-1] if players == 2 else blinds)
    bets = (10, 20) if setup.limit == "fixed_limit" else (10,)
    game = GAMES[setup.variant, setup.limit]
    return game(
        AUTOMATIC,
        True,
        ante,
        forced,
        *bets,
        mode=pokerkit.Mode.CASH_GAME,
        starting_board_count=setup.boards,
    )


class Parted(Exception):
    """The two hands differ on purpose, and cannot be compared any further."""


class SideBySide:
    def __init__(self, seed, variant, limit):
        self.random = Random(seed)
        # PokerKit has no setting for a straddle to raise the least raise.
        setup = replace(
            random_setup(self.random, limit, variant),
            straddle_sets_least_raise=False,
            boards=2 if VARIANTS[variant].has_board and seed % 5 == 4 else 1,
        )
        self.folds = self.random.choice([0.15, 0.15, 0.02])
        self.ours = HandState(setup, self.random.sample(DECK, 52))
        self.their_game = pokerkit_game(setup)
        self.theirs = self.their_game(setup.stacks, len(setup.stacks))
        self.differences = set()
        self.short_raise_on_street = None

    def play(self):
        try:
            dealer.play_on(self.ours)
            while self.deal_theirs():
                if self.ours.drawing:
                    self.draw()
                else:
                    self.take_turn()
                dealer.play_on(self.ours)
        except Parted as parted:
            self.differences.update(parted.args)
        else:
            assert self.ours.over
            self.compare_stacks()

    def deal_theirs(self):
        """Whether PokerKit now waits for a real decision."""
        ours, theirs = self.ours, self.theirs
        while theirs.status:
            if theirs.can_stand_pat_or_discard() and ours.drawing:
                return True
            if theirs.can_burn_card("??"):
                theirs.burn_card("??")
            elif any(theirs.hole_dealing_statuses):
                self.deal_their_hole()
            elif any(theirs.board_dealing_counts):
                self.deal_their_board()
            elif ours.street == 0 and ours.to_act is not None:
                self.check_the_price()
                return True
            elif not (ours.over or ours.drawing):
                return True
            else:
                self.idle_turn()
        return False

    def deal_their_hole(self):
        player = self.theirs.hole_dealee_index
        held = "".join(map(repr, self.theirs.hole_cards[player]))
        new = [card for card in self.ours.holes[player] if card not in parse_cards(held)]
        if not new:
            assert self.ours.boards[0]
            raise Parted(COMMON_CARD)
        self.theirs.deal_hole(written(new[:1]), player)

    def deal_their_board(self):
        number = next(n for n, due in enumerate(self.theirs.board_dealing_counts) if due)
        dealt = sum(len(cards) > number for cards in self.theirs.board_cards)
        due = self.theirs.board_dealing_counts[number]
        self.theirs.deal_board(written(self.ours.boards[number][dealt : dealt + due]))

    def check_the_price(self):
        ours = self.ours
        if ours.bringing_in or ours.bet == max(ours.bets):
            return
        if self.theirs.bring_in_status:
            assert not ours.stacks[ours.opener]
            raise Parted(ALL_IN_LOW_CARD)
        assert ours.bet == (ours.setup.bring_in or 10)
        assert 0 in ours.stacks
        raise Parted(SHORT_BLIND)

    def idle_turn(self):
        assert sum(self.theirs.stacks[player] > 0 for player in self.ours.live) == 1
        assert self.theirs.checking_or_calling_amount == 0
        self.differences.add(IDLE_CHECK)
        self.theirs.check_or_call()

    def draw(self):
        ours = self.ours
        assert ours.to_act == self.theirs.stand_patter_or_discarder_index
        hole = ours.holes[ours.to_act]
        places = self.random.sample(range(len(hole)), self.random.randint(0, len(hole)))
        self.theirs.stand_pat_or_discard(written(hole[place] for place in places))
        dealer.discard(ours, places)

    def take_turn(self):
        ours, theirs = self.ours, self.theirs
        if ours.to_act != theirs.actor_index and ours.variant.up_cards and ours.boards[0]:
            raise Parted(COMMON_CARD)
        assert ours.to_act == theirs.actor_index
        assert (ours.stacks, ours.pot) == (theirs.stacks, theirs.total_pot_amount)
        assert ours.bringing_in == theirs.bring_in_status
        call = theirs.effective_bring_in_amount or theirs.checking_or_calling_amount
        assert betting.options(ours).call == call
        limits, roll = self.raises_both_allow(), self.random.random()
        if roll < self.folds and not ours.bringing_in:
            betting.fold(ours)
            theirs.fold()
        elif roll < 3 * self.folds and limits:
            to = self.random.choice([*limits, self.random.randint(*limits)])
            if to - (ours.bet if ours.wagers else 0) < ours.least_raise:
                self.short_raise_on_street = ours.street
            betting.raise_to(ours, to)
            theirs.complete_bet_or_raise_to(to)
        else:
            betting.check_or_call(ours)
            (theirs.post_bring_in if theirs.bring_in_status else theirs.check_or_call)()

    def raises_both_allow(self):
        ours, options = self.ours, betting.options(self.ours)
        least = self.theirs.min_completion_betting_or_raising_to_amount
        most = self.theirs.max_completion_betting_or_raising_to_amount
        if (least is None) != (options.min_raise_to is None):
            if least and ours.setup.limit == "fixed_limit" and (ours.street, ours.wagers) == (0, 4):
                assert not ours.setup.bring_in
                self.differences.add(CAP)
            elif ours.bringing_in:
                assert ours.stacks[ours.to_act] <= ours.bet
                self.differences.add(SHORT_BLIND)
            else:
                assert self.short_raise_on_street == ours.street
                self.differences.add(REOPENING)
            return None
        if options.max_raise_to != most:
            assert (ours.setup.variant, ours.street) == ("stud", 1)
            assert any(len({card >> 2 for card in up}) < len(up) for up in ours.up)
            assert most < options.max_raise_to <= most + 10
            self.differences.add(OPEN_PAIR)
        if options.min_raise_to != least:
            others = [ours.stacks[p] + ours.bets[p] for p in ours.live if p != ours.to_act]
            assert options.min_raise_to == max(others) < least
            self.differences.add(CUT_DOWN)
        return least and (least, most)

    def compare_stacks(self):
        ours, awards = self.ours, events(self.ours, Awarded)
        if ours.stacks == self.theirs.stacks:
            return
        most_odd_chips = len(awards) - len({award.pot for award in awards})
        if ours.stacks == pytest.approx(self.theirs.stacks, abs=most_odd_chips):
            self.differences.add(ODD_CHIPS)
            return
        contested = [number for number, pot in enumerate(pots(ours)) if len(pot.players) > 1]
        lows = {(award.pot, award.board) for award in awards if award.half}
        assert any((pot, board) not in lows for _, board in lows for pot in contested)
        self.differences.add(NO_LOW)


def differences_in(variant, limit, seeds):
    differences = Counter()
    for seed in seeds:
        hand = SideBySide(seed, variant, limit)
        try:
            hand.play()
        except Exception as error:
            error.add_note(f"seed {seed}: {hand.ours.setup} {hand.ours.events}")
            raise
        differences.update(hand.differences)
    return differences


@pytest.mark.parametrize(
    ("variant", "limit", "hands", "its_own"),
    [
        ("holdem", "no_limit", 200, set()),
        ("holdem", "pot_limit", 200, set()),
        ("holdem", "fixed_limit", 200, {CAP}),
        ("omaha", "pot_limit", 30, set()),
        ("omaha5", "pot_limit", 20, set()),
        ("omaha_hi_lo", "fixed_limit", 30, {CAP, NO_LOW}),
        ("stud", "fixed_limit", 100, {OPEN_PAIR, ALL_IN_LOW_CARD, COMMON_CARD}),
        ("stud_hi_lo", "fixed_limit", 100, {ALL_IN_LOW_CARD, COMMON_CARD, NO_LOW}),
        ("razz", "fixed_limit", 100, {ALL_IN_LOW_CARD, COMMON_CARD}),
        ("short_deck", "no_limit", 100, set()),
        ("single_draw", "no_limit", 100, set()),
        ("triple_draw", "fixed_limit", 100, {CAP}),
        ("badugi", "fixed_limit", 100, {CAP}),
    ],
)
def test_random_hands_differ_from_pokerkit_only_on_purpose(variant, limit, hands, its_own):
    must_turn_up = {"holdem": IN_EVERY_GAME - {ODD_CHIPS}, "stud_hi_lo": {ODD_CHIPS}}
    found = set(differences_in(variant, limit, range(hands)))
    assert found <= IN_EVERY_GAME | its_own
    assert found >= its_own | must_turn_up.get(variant, set())


def test_every_variant_is_compared():
    assert {variant for variant, _ in GAMES} == set(VARIANTS)


class History(pokerkit.HandHistory):
    variants = pokerkit.HandHistory.variants | {OmahaHighLow: "FO/8"}


def replays_of(code, seeds):
    """For each hand played to its end: our stacks, and the replay of PokerKit's history of it."""
    for seed in seeds:
        hand = SideBySide(seed, *variant_codes.GAMES[code])
        hand.play()
        setup = hand.ours.setup
        plain = setup.boards == 1 and all(post.kind != "straddle" for post in setup.posts)
        if plain and not hand.theirs.status:
            history = History.from_game_state(
                hand.their_game, hand.theirs, ante_trimming_status=True
            )
            yield seed, hand.ours.stacks, verdicts(history.dumps(), "one.phh")["one.phh"]


@pytest.mark.parametrize("code", variant_codes.STANDARD)
def test_a_history_that_pokerkit_writes_replays_to_our_own_stacks(code):
    replays = list(replays_of(code, range(8)))
    assert len(replays) > 1
    for seed, stacks, verdict in replays:
        assert (verdict.status, verdict.finishing_stacks) == ("ok", stacks), (seed, verdict)
