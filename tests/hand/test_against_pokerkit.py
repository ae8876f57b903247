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

from floorman.cards.deck import DECK
from floorman.hand import betting, dealer
from floorman.hand.events import Awarded
from floorman.hand.state import HandState
from tests.hand.dealing import events, random_setup, written

SHORT_BLIND = "HND-3: a short big blind or straddle does not lower the price"
ODD_CHIPS = "HND-7: odd chips go one each, pot by pot, and not all to one player"
CUT_DOWN = "HND-12: a raise may stop at the most that anyone can call"
REOPENING = "HND-13: only a full raise since a player's own last action lets them raise"
CAP = "HND-16: the big blind is the bet, so three raises cap the first round and not four"
IDLE_CHECK = "the only player with chips is not asked to check"

AUTOMATIC = tuple(set(Automation) - {Automation.HOLE_DEALING, Automation.BOARD_DEALING})
MANUAL_BURN = tuple(step for step in AUTOMATIC if step != Automation.CARD_BURNING)

pytestmark = pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")


class PotLimitHoldem(pokerkit.NoLimitTexasHoldem):
    betting_structure = pokerkit.BettingStructure.POT_LIMIT


def pokerkit_state(setup):
    due = {post.kind: post.amount for post in setup.posts}
    blinds = [due[kind] for kind in ("small_blind", "big_blind", "straddle") if kind in due]
    game, bets = {
        "no_limit": (pokerkit.NoLimitTexasHoldem, (10,)),
        "pot_limit": (PotLimitHoldem, (10,)),
        "fixed_limit": (pokerkit.FixedLimitTexasHoldem, (10, 20)),
    }[setup.limit]
    rules = game(MANUAL_BURN, True, due.get("ante", 0), blinds, *bets, mode=pokerkit.Mode.CASH_GAME)
    return rules(setup.stacks, len(setup.stacks))


class SideBySide:
    def __init__(self, seed, limit):
        self.random = Random(seed)
        # PokerKit has no setting for a straddle to raise the least raise.
        setup = replace(random_setup(self.random, limit), straddle_sets_least_raise=False)
        self.ours = HandState(setup, self.random.sample(DECK, 52))
        self.theirs = pokerkit_state(setup)
        self.differences = set()
        self.short_raise_on_street = None

    def play(self):
        ours, theirs = self.ours, self.theirs
        dealer.play_on(ours)
        for player, hole in enumerate(ours.holes):
            theirs.deal_hole(written(hole), player)
        if ours.to_act is not None and ours.street == 0 and ours.bet > max(ours.bets):
            assert ours.bet == 10
            assert not ours.stacks[1]
            self.differences.add(SHORT_BLIND)
            return
        while self.deal_theirs():
            self.take_turn()
            dealer.play_on(ours)
        assert ours.over
        self.compare_stacks()

    def deal_theirs(self):
        """Whether PokerKit now waits for a real decision."""
        theirs = self.theirs
        while theirs.status:
            if theirs.can_burn_card("??"):
                theirs.burn_card("??")
                dealt = len(theirs.board_cards)
                theirs.deal_board(written(self.ours.boards[0][dealt : max(dealt + 1, 3)]))
            elif self.ours.over and theirs.checking_or_calling_amount == 0:
                assert sum(theirs.stacks[player] > 0 for player in self.ours.live) == 1
                self.differences.add(IDLE_CHECK)
                theirs.check_or_call()
            else:
                return True
        return False

    def take_turn(self):
        ours, theirs = self.ours, self.theirs
        assert ours.to_act == theirs.actor_index
        assert (ours.stacks, ours.pot) == (theirs.stacks, theirs.total_pot_amount)
        assert betting.options(ours).call == theirs.checking_or_calling_amount
        limits, roll = self.raises_both_allow(), self.random.random()
        if roll < 0.15:
            betting.fold(ours)
            theirs.fold()
        elif roll < 0.5 and limits:
            to = self.random.choice([*limits, self.random.randint(*limits)])
            if to - ours.bet < ours.least_raise:
                self.short_raise_on_street = ours.street
            betting.raise_to(ours, to)
            theirs.complete_bet_or_raise_to(to)
        else:
            betting.check_or_call(ours)
            theirs.check_or_call()

    def raises_both_allow(self):
        ours, options = self.ours, betting.options(self.ours)
        least = self.theirs.min_completion_betting_or_raising_to_amount
        most = self.theirs.max_completion_betting_or_raising_to_amount
        if (least is None) != (options.min_raise_to is None):
            if least and ours.setup.limit == "fixed_limit" and (ours.street, ours.wagers) == (0, 4):
                self.differences.add(CAP)
            else:
                assert self.short_raise_on_street == ours.street
                self.differences.add(REOPENING)
            return None
        assert options.max_raise_to == most
        if options.min_raise_to != least:
            others = [ours.stacks[p] + ours.bets[p] for p in ours.live if p != ours.to_act]
            assert options.min_raise_to == max(others) < least
            self.differences.add(CUT_DOWN)
        return least and (least, most)

    def compare_stacks(self):
        if self.ours.stacks != self.theirs.stacks:
            winners = Counter(award.pot for award in events(self.ours, Awarded))
            most_odd_chips = sum(count - 1 for count in winners.values())
            assert self.ours.stacks == pytest.approx(self.theirs.stacks, abs=most_odd_chips)
            self.differences.add(ODD_CHIPS)


def test_random_hands_differ_from_pokerkit_only_on_purpose():
    differences = Counter()
    for seed in range(1500):
        hand = SideBySide(seed, ("no_limit", "pot_limit", "fixed_limit")[seed % 3])
        try:
            hand.play()
        except Exception as error:
            error.add_note(f"seed {seed}: {hand.ours.setup} {hand.ours.events}")
            raise
        differences.update(hand.differences)
    assert set(differences) == {SHORT_BLIND, ODD_CHIPS, CUT_DOWN, REOPENING, CAP, IDLE_CHECK}
