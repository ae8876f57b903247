"""Seeded hands of any game, straight from the engine, with the rarer turns made common."""

from random import Random
from typing import NamedTuple

from floorman.cards.secret import shuffled
from floorman.hand import betting, dealer, showdown
from floorman.hand.events import Dealt, RabbitShown, Shown
from floorman.hand.setup import Post, Setup
from floorman.hand.state import HandState
from floorman.hand.variants import VARIANTS
from floorman.history.writing.heading import Currency, Heading, Moment
from floorman.history.writing.transcript import transcribe

NOON = Moment(2027, 1, 31, 12, 0, 0)
NAMES = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo")


class Played(NamedTuple):
    seed: bytes
    hand: HandState

    def seen_by(self, viewer, deck=None):
        return transcribe(self.hand.setup, deck or shuffled(self.seed), self.hand.events, viewer)

    def heading(self, **changes):
        players = len(self.hand.stacks)
        usual = {
            "number": 77,
            "utc": NOON,
            "new_york": NOON._replace(hour=7),
            "room": "The Club",
            "game": "Friday",
            "table": 1,
            "seat_count": 10,
            "button": players,
            "seats": tuple(range(1, players + 1)),
            "names": NAMES[:players],
            "small_blind": 5,
            "currency": Currency(),
        }
        return Heading(**(usual | changes))


def random_hand(variant, random, limit=None, *, full=False):
    """`full` fills the table and keeps everyone in, so that the deck runs out if it can."""
    game = VARIANTS[variant]
    players = game.most_players if full else random.randint(2, min(6, game.most_players))
    stacks = [random.choice([300, 1000, 1000, random.randint(1, 120)]) for _ in range(players)]
    bomb_pot = game.has_board and random.random() < 0.06
    setup = Setup(
        (5000,) * players if full else tuple(stacks),
        _posts(game, players, bomb_pot, random),
        10,
        variant,
        limit or game.limit,
        boards=random.choice([1, 2]) if bomb_pot else 1,
        bomb_pot=bomb_pot,
        rake_per_million=50_000 if random.random() < 0.1 else 0,
        bring_in=3 if game.forced == "bring_in" else 0,
    )
    seed = random.randbytes(32)
    hand = HandState(setup, shuffled(seed))
    while not hand.over:
        _go_on(hand, random, 0.5 if full else random.random())
    if random.random() < 0.1 and not hand.is_tabled(0):
        showdown.show(hand, 0, hand.holes[0][:1])
    if random.random() < 0.2 and dealer.can_hunt_rabbit(hand):
        dealer.hunt_rabbit(hand)
    return Played(seed, hand)


def random_hands(variant, count, seed=1, limit=None):
    random = Random(f"{variant} {seed}")
    return [random_hand(variant, random, limit, full=n % 10 == 9) for n in range(count)]


def _posts(game, players, bomb_pot, random):
    antes = [Post(player, "ante", 20 if bomb_pot else 2) for player in range(players)]
    if bomb_pot or game.forced == "bring_in":
        return tuple(antes)
    if game.forced == "button_blind":
        return (Post(players - 1, "big_blind", 10), *antes)
    small, big = (1, 0) if players == 2 else (0, 1)
    extras = [[]] * 8 + [antes, [Post(big, "big_blind_ante", 10)]]
    if players > 3:
        extras += [[Post(2, "straddle", 20)], [Post(2, "post", 10)]]
        extras += [[Post(2, "post", 10), Post(2, "dead", 5)]]
    return (Post(small, "small_blind", 5), Post(big, "big_blind", 10), *random.choice(extras))


def _go_on(hand, random, roll):
    if hand.to_act is None:
        if hand.street >= 0 and dealer.must_turn_up(hand) and len(hand.live) > 1:
            showdown.turn_up(hand)
        if roll < 0.1 and hand.street >= 0 and dealer.can_run_twice(hand, hand.live):
            dealer.run_twice(hand, hand.live)
        dealer.step(hand)
    elif roll < 0.003:
        dealer.void(hand)
    elif hand.drawing:
        held = len(hand.holes[hand.to_act])
        dealer.discard(hand, sorted(random.sample(range(held), random.randint(0, held))))
    elif roll < 0.01 and (others := [p for p in hand.live if p != hand.to_act and hand.stacks[p]]):
        betting.kill(hand, others[0])
    elif roll < 0.25 and betting.options(hand).call:
        betting.fold(hand)
    elif roll > 0.8 and (legal := betting.options(hand)).min_raise_to:
        betting.raise_to(hand, legal.max_raise_to if roll > 0.95 else legal.min_raise_to)
    else:
        betting.check_or_call(hand)


def cards_met(hand, viewer):
    """Every card that the viewer saw, worked out from the events and not by `sight`."""
    met = set() if viewer is None else {*hand.holes[viewer], *hand.discards[viewer]}
    for event in hand.events:
        if isinstance(event, Dealt):
            met.update(*event.up, *event.boards)
        elif isinstance(event, Shown | RabbitShown):
            met.update(event.cards)
    return met
