"""Dealing a hand for a test, and playing it in a dealer's words."""

from random import Random

from floorman.cards.deck import DECK, card_text, parse_cards
from floorman.hand import betting, dealer
from floorman.hand.setup import Post, Setup
from floorman.hand.state import HandState


def blinds_of(players, small, big):
    first, second = (1, 0) if players == 2 else (0, 1)
    return [Post(first, "small_blind", small), Post(second, "big_blind", big)]


def antes_of(players, ante):
    return [Post(player, "ante", ante) for player in range(players)]


def deal(stacks, cards="", blinds=(50, 100), posts=(), game=None, **terms):
    """`cards` tops the deck: each player's in turn, then the board."""
    top = parse_cards(cards)
    assert len(set(top)) == len(top)
    rest = [card for card in Random(0).sample(DECK, 52) if card not in top]
    forced = (*blinds_of(len(stacks), *blinds), *posts)
    hand = HandState(Setup(tuple(stacks), forced, blinds[1], **terms), top + rest, game)
    dealer.play_on(hand)
    return hand


def play(hand, script, run_out=True):
    """Such as "call 300 fold check", where a number is a bet or raise to that much."""
    for word in script.split():
        dealer.play_on(hand)
        if word == "fold":
            betting.fold(hand)
        elif word in ("check", "call"):
            assert (betting.options(hand).call == 0) == (word == "check")
            betting.check_or_call(hand)
        else:
            betting.raise_to(hand, int(word))
    if run_out:
        dealer.play_on(hand)
    return hand


def check_down(hand, until_street=99):
    while not hand.over and hand.street < until_street:
        betting.check_or_call(hand)
        dealer.play_on(hand)
    return hand


def on_the_flop(stacks, cards="", **terms):
    """Everyone has called 100, and has `stacks` left."""
    return check_down(deal([stack + 100 for stack in stacks], cards, **terms), until_street=1)


def offered(hand):
    options = betting.options(hand)
    return options.call, options.min_raise_to, options.max_raise_to


def events(hand, kind):
    return [event for event in hand.events if isinstance(event, kind)]


def written(cards):
    return "".join(map(card_text, cards))


def random_setup(random, limit=None):
    """Stacks so uneven that short blinds, short raises and side pots are common."""
    players = random.choice([2, 2, 3, 3, 4, 5, 6, 9])
    depths = random.choices([12, 40, 90, 400], k=players)
    posts = blinds_of(players, 5, 10)
    if random.random() < 0.3:
        posts += antes_of(players, random.randint(1, 4))
    if players > 2 and random.random() < 0.25:
        posts.append(Post(2, "straddle", 20))
    limit = limit or random.choice(["no_limit", "pot_limit", "fixed_limit"])
    return Setup(tuple(random.randint(1, d) for d in depths), tuple(posts), 10, limit=limit)
