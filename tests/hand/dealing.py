"""Dealing a hand for a test, and playing it in a dealer's words."""

from random import Random

from floorman.cards.deck import DECK, card_text, parse_cards
from floorman.hand import betting, dealer
from floorman.hand.setup import Post, Setup
from floorman.hand.state import HandState
from floorman.hand.variants import VARIANTS


def blinds_of(players, small, big):
    first, second = (1, 0) if players == 2 else (0, 1)
    return [Post(first, "small_blind", small), Post(second, "big_blind", big)]


def antes_of(players, ante):
    return [Post(player, "ante", ante) for player in range(players)]


def deal(stacks, cards="", blinds=(50, 100), posts=(), **terms):
    """`cards` tops the deck: each player's in turn, then the board."""
    forced = (*blinds_of(len(stacks), *blinds), *posts)
    return _dealt(Setup(tuple(stacks), forced, blinds[1], **terms), cards)


def deal_stud(stacks, cards="", variant="stud", **terms):
    """Antes of 1, a bring-in of 3 and bets of 10 and 20."""
    terms = {"limit": "fixed_limit", "bring_in": 3} | terms
    return _dealt(Setup(tuple(stacks), (*antes_of(len(stacks), 1),), 10, variant, **terms), cards)


def deal_after(posts, stacks=(1000,) * 3, **terms):
    """With these forced bets and no others."""
    return _dealt(Setup(tuple(stacks), tuple(posts), 100, **terms), "")


def _dealt(setup, cards):
    top = parse_cards(cards)
    assert len(set(top)) == len(top)
    hand = HandState(setup, top + [card for card in Random(0).sample(DECK, 52) if card not in top])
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
        if hand.drawing:
            dealer.discard(hand, [])
        else:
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


def random_setup(random, limit=None, variant="holdem"):
    """Stacks so uneven that short blinds, short raises and side pots are common."""
    game = VARIANTS[variant]
    players = min(game.most_players, random.choice([2, 2, 3, 3, 4, 5, 6, 9]))
    depths = random.choices([12, 40, 90, 400], k=players)
    posts = {
        "blinds": blinds_of(players, 5, 10),
        "button_blind": [Post(players - 1, "big_blind", 10)],
        "bring_in": [],
    }[game.forced]
    if random.random() < 0.3 or game.forced != "blinds":
        posts += antes_of(players, random.randint(1, 4))
    if players > 2 and random.random() < 0.25 and game.forced == "blinds":
        posts.append(Post(2, "straddle", 20))
    limit = limit or random.choice(["no_limit", "pot_limit", "fixed_limit"])
    stacks = tuple(random.randint(1, depth) for depth in depths)
    bring_in = random.randint(2, 6) if game.forced == "bring_in" else 0
    return Setup(stacks, tuple(posts), 10, variant, limit, bring_in=bring_in)
