"""What holds for every hand, over seeded random ones of every kind."""

from copy import deepcopy
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from floorman.cards.deck import DECK, UNKNOWN
from floorman.hand import betting, dealer, showdown
from floorman.hand.pots import pots
from floorman.hand.setup import Post
from floorman.hand.sight import cards_seen
from floorman.hand.state import HandState
from floorman.hand.variants import VARIANTS
from floorman.refusal import Refusal
from tests.hand.dealing import random_setup


def random_hand(random):
    variant = random.choice(["holdem", "holdem", *VARIANTS])
    setup, game = random_setup(random, variant=variant), VARIANTS[variant]
    players = len(setup.stacks)
    extra = [
        Post(0 if players == 2 else 1, "big_blind_ante", 10),
        Post(random.randrange(players), "dead", 5),
        *([Post(players - 1, "post", 10)] if players > 3 and game.forced == "blinds" else []),
    ]
    setup = replace(
        setup,
        posts=(*setup.posts, *(post for post in extra if random.random() < 0.2)),
        unit=random.choice([1, 1, 5]),
        boards=random.choice([1, 1, 1, 2]) if game.has_board else 1,
        all_in_face_up=random.random() < 0.7,
        rake_per_million=random.choice([0, 50_000, 1_000_000]),
        rake_cap=random.choice([0, 7]),
    )
    return HandState(setup, random.sample(DECK, 52))


def move_on(hand, random, folds):
    if hand.street >= 0 and random.random() < 0.02:
        player = random.choice(hand.live)
        showdown.show(hand, player, random.sample(hand.holes[player], 1))
    if hand.to_act is None:
        agreed = [player for player in hand.live if random.random() < 0.6]
        if dealer.can_run_twice(hand, agreed):
            dealer.run_twice(hand, agreed)
        dealer.step(hand)
    elif hand.drawing:
        dealer.discard(hand, random.sample(range(4), random.choice([0, 1, 4, 4])))
    else:
        options, roll = betting.options(hand), random.random()
        if roll < folds:
            betting.fold(hand)
        elif roll < 0.5 and options.min_raise_to:
            betting.raise_to(hand, random.choice([options.min_raise_to, options.max_raise_to]))
        else:
            betting.check_or_call(hand)


def moments(count):
    """Each hand after each of its moves. Every hand must end."""
    for seed in range(count):
        random = Random(seed)
        hand, folds = random_hand(random), random.choice([0.2, 0.2, 0.01])
        for _ in range(400):
            move_on(hand, random, folds)
            yield hand
            if hand.over:
                break
        assert hand.over, f"seed {seed} does not end"


def contents(hand):
    return {name: getattr(hand, name) for name in hand.__slots__ if name != "variant"}


def fresh_copy(hand, events, deck=None):
    copy = HandState(hand.setup, deck or hand.deck[: len(hand.variant.deck)])
    for event in events:
        copy.record(event)
    return copy


def test_chips_are_conserved_at_every_moment():
    for hand in moments(2500):
        elsewhere = sum(hand.rake) if hand.over else hand.pot
        assert sum(hand.stacks) + elsewhere == sum(hand.setup.stacks)
        assert min(hand.stacks) >= 0
        if not hand.over:
            assert sum(pot.amount for pot in pots(hand)) + sum(hand.bets) == hand.pot
            assert hand.with_chips == sum(hand.stacks[player] > 0 for player in hand.live)


def test_hnd_11_nobody_wins_more_from_an_opponent_than_they_put_in():
    for hand in moments(2500):
        if hand.over and len(hand.live) > 1:
            for player, won in enumerate(hand.won):
                # One with chips left has won a folded bring-in without having to call it.
                stake = hand.put_in[player] if hand.stacks[player] == won else max(hand.put_in)
                within_reach = sum(min(other, stake) for other in hand.put_in) + sum(hand.dead)
                assert won <= (within_reach if player in hand.live else 0)


def test_hnd_9_mucking_never_costs_a_chip():
    for hand in moments(2000):
        if hand.mucked:
            before = [type(event).__name__ for event in hand.events].index("Mucked")
            all_shown = fresh_copy(hand, hand.events[:before])
            showdown.turn_up(all_shown)
            dealer.play_on(all_shown)
            assert all_shown.stacks == hand.stacks


def test_no_card_is_dealt_twice():
    for hand in moments(1500):
        if hand.over:
            held = [card for cards in (*hand.holes, *hand.discards) for card in cards]
            assert sorted([*held, *set().union(*hand.boards)]) == sorted(hand.deck[: hand.dealt])
            in_play = [card for cards in (*hand.holes, set().union(*hand.boards)) for card in cards]
            assert len(set(in_play)) == len(in_play)
            assert set(in_play) <= set(hand.variant.deck)


def test_the_events_alone_tell_a_spectator_the_cards_that_are_face_up_and_no_others():
    for hand in moments(1500):
        if hand.over:
            told = fresh_copy(hand, hand.events, [UNKNOWN] * 52)
            assert told.stacks == hand.stacks
            for player, hole in enumerate(told.holes):
                assert sorted(hole) == sorted(cards_seen(hand, player, None))


def test_what_is_offered_is_accepted_and_a_refusal_changes_nothing():
    for hand in moments(200):
        if hand.to_act is None or hand.drawing:
            continue
        options = betting.options(hand)
        least, most = options.min_raise_to, options.max_raise_to
        all_in = hand.stacks[hand.to_act] + hand.bets[hand.to_act]
        edges = {0, hand.bet, hand.bet + 10, all_in, least or 0, most or 0}
        before = deepcopy(contents(hand) | {"events": len(hand.events), "setup": None})
        for to in {edge + step for edge in edges for step in (-1, 0, 1)}:
            in_chips = to % hand.setup.unit == 0 or to in (least, most)
            if hand.double_bet and least and least < to < most:
                continue
            if least is not None and least <= to <= most and in_chips:
                trial = fresh_copy(hand, hand.events)
                betting.raise_to(trial, to)
                assert trial.stacks[hand.to_act] == all_in - to
            else:
                with pytest.raises(Refusal):
                    betting.raise_to(hand, to)
        assert contents(hand) | {"events": len(hand.events), "setup": None} == before


def test_stored_events_rebuild_the_same_hand():
    for hand in moments(150):
        stored = [msgspec.msgpack.encode(event) for event in hand.events]
        read = [
            msgspec.msgpack.decode(data, type=type(event))
            for data, event in zip(stored, hand.events, strict=True)
        ]
        assert contents(fresh_copy(hand, read)) == contents(hand)
