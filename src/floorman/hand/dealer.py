"""The dealer's part: forced bets, the cards, and moving the hand on between the players' turns."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from floorman.cards.deck import Card
from floorman.hand import showdown
from floorman.hand.betting import open_round
from floorman.hand.events import (
    CalledOff,
    Dealt,
    Discarded,
    DrawOffered,
    Ended,
    Posted,
    RabbitShown,
    RanTwice,
    Reshuffled,
)
from floorman.hand.pots import pots
from floorman.hand.setup import DEAD_POSTS, Post
from floorman.hand.state import NOT_ACTED, HandState
from floorman.hand.variants import Street
from floorman.refusal import Refusal


def post_forced_bets(hand: HandState) -> None:
    for post in sorted(hand.setup.posts, key=_order_of_payment):
        if amount := min(post.amount, hand.stacks[post.player]):
            hand.record(Posted(post.player, post.kind, amount))


def _order_of_payment(post: Post) -> int:
    """A short stack pays its ante, then its blind, and only then a big-blind ante (HND-3)."""
    return 0 if post.kind == "ante" else 2 if post.kind in DEAD_POSTS else 1


def step(hand: HandState) -> None:
    """Do the dealer's next job. There is one whenever the hand is not over and nobody is to act."""
    if hand.street < 0:
        post_forced_bets(hand)
        deal_street(hand)
    elif len(hand.live) == 1:
        showdown.award(hand)
    elif must_turn_up(hand):
        showdown.turn_up(hand)
    elif has_streets_left(hand):
        deal_street(hand)
    else:
        showdown.show_down(hand)
        showdown.award(hand)


def play_on(hand: HandState) -> None:
    """Step until a player has to decide something, or the hand is over."""
    while hand.to_act is None and not hand.over:
        step(hand)


def must_turn_up(hand: HandState) -> bool:
    return (
        hand.with_chips < 2
        and hand.setup.all_in_face_up
        and not hand.has_draws_left
        and not all(hand.is_tabled(player) or player in hand.mucked for player in hand.live)
    )


def has_streets_left(hand: HandState) -> bool:
    return hand.street + 1 < len(hand.variant.streets)


def next_street(hand: HandState) -> Street:
    """As it will be dealt: with too few cards for one each, one goes face up for all (HND-22)."""
    street = hand.variant.streets[hand.street + 1]
    each = street.down + street.up
    if each == 1 and len(hand.live) > len(hand.variant.deck) - hand.dealt:
        return replace(street, down=0, up=0, board=1)
    return street


def deal_street(hand: HandState, openers: Sequence[int] = ()) -> None:
    street = next_street(hand)
    deck, top, each = hand.deck, hand.dealt, street.down + street.up
    up, boards = [], []
    for _ in hand.live if each else ():
        top += each
        if street.up:
            up.append(tuple(deck[top - street.up : top]))
    for _ in hand.boards if street.board else ():
        top += street.board
        boards.append(tuple(deck[top - street.board : top]))
    hand.record(Dealt(street.down, tuple(up), tuple(boards)))
    if street.draw:
        hand.record(DrawOffered(hand.live[0]))
    else:
        open_round(hand, openers)


def discard(hand: HandState, places: Sequence[int]) -> None:
    """Change the cards at these places in the hand of the player to draw; none to stand pat."""
    player = hand.to_act
    if player is None or not hand.drawing:
        raise Refusal("illegal", "It is nobody's turn to draw.")
    if len(set(places).intersection(range(len(hand.holes[player])))) != len(places):
        raise Refusal("illegal", "A player can discard only their own cards, once each.")
    if hand.dealt + len(places) > len(hand.deck):
        hand.record(Reshuffled())
    hand.record(Discarded(player, tuple(places)))
    if player == hand.live[-1]:
        open_round(hand)
    else:
        hand.record(DrawOffered(hand.live[hand.live.index(player) + 1]))


def cards_to_come(hand: HandState) -> int:
    """On each board."""
    return sum(street.board for street in hand.variant.streets[hand.street + 1 :])


def can_run_twice(hand: HandState, agreed: Collection[int]) -> bool:
    """CSH-8: everyone who can win some contested pot has agreed, and there are cards to come."""
    return (
        hand.is_all_in
        and not (hand.over or hand.twice)
        and 0 < 2 * cards_to_come(hand) * len(hand.boards) <= len(hand.deck) - hand.dealt
        and any(
            len(pot.players) > 1 and all(player in agreed for player in pot.players)
            for pot in pots(hand)
        )
    )


def run_twice(hand: HandState, agreed: Collection[int]) -> None:
    if not can_run_twice(hand, agreed):
        raise Refusal("illegal", "No pot can be run twice (CSH-8).")
    hand.record(RanTwice(tuple(sorted(agreed))))


def can_chop(hand: HandState) -> bool:
    """CSH-9: all have folded to the two blinds, and only the blinds' own chips are in the pot."""
    if hand.street or hand.to_act is None or len(hand.live) != 2 or len(hand.stacks) == 2:
        return False
    blinds = {post.kind: post.player for post in hand.setup.posts}
    return (
        {blinds.get("small_blind"), blinds.get("big_blind")} == set(hand.live)
        and all(hand.faced[player] == NOT_ACTED for player in hand.live)
        # A fine or a missed blind is owed to the pot, and cannot be taken back.
        and "dead" not in blinds
        and hand.pot == sum(hand.put_in[player] + hand.dead[player] for player in hand.live)
    )


def chop(hand: HandState) -> None:
    if not can_chop(hand):
        raise Refusal("illegal", "Only the blinds may chop, once all have folded to them (CSH-9).")
    hand.record(CalledOff("chop"))
    hand.record(Ended())


def void(hand: HandState) -> None:
    if hand.over:
        raise Refusal("illegal", "The pot has been awarded (HND-18).")
    hand.record(CalledOff("void"))
    hand.record(Ended())


def can_hunt_rabbit(hand: HandState) -> bool:
    return hand.over and not hand.rabbit and cards_to_come(hand) > 0


def hunt_rabbit(hand: HandState) -> None:
    """Show the rest of the first board, as it would have come (HND-20)."""
    if not can_hunt_rabbit(hand):
        raise Refusal("illegal", "There are no undealt cards to show.")
    cards: list[Card] = []
    top = hand.dealt
    for street in hand.variant.streets[hand.street + 1 :]:
        top += (street.down + street.up) * len(hand.live)
        cards += hand.deck[top : top + street.board]
        top += street.board * len(hand.boards)
    hand.record(RabbitShown(tuple(cards)))
