"""Dealing a table's hands, and handing each to the scan as the room's own are."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from bench.planted.cheats import Scheme
from bench.planted.honest import BIG_BLIND, CALL, FOLD, Player, Spot
from floorman.cards.deck import DECK
from floorman.hand import betting, dealer
from floorman.hand.setup import Post, Setup
from floorman.hand.state import HandState

HOUR_MS = 3_600_000


class Plot(NamedTuple):
    first: Player
    second: Player
    scheme: Scheme
    share: float


class Dealt(NamedTuple):
    hand: HandState
    players: tuple[int, ...]
    think_ms: list[int | None]
    at: int


def deal_table(
    seated: list[Player], hands: int, plot: Plot | None, random: Random
) -> Iterator[Dealt]:
    """Everyone keeps their seat, so each always has the same neighbours. Stacks carry over."""
    stacks = {player: player.buy_in for player in seated}
    now = sitting_ends = 0
    sets_hours = seated[0]
    for _ in range(hands):
        if now >= sitting_ends:
            now += round(sets_hours.pause_hours(random) * HOUR_MS)
            sitting_ends = now + round(random.triangular(1, 16, 3) * HOUR_MS)
        seated = seated[1:] + seated[:1]
        in_force = plot if plot and random.random() < plot.share else None
        hand, think_ms = _play(seated, tuple(stacks[each] for each in seated), in_force, random)
        for player, stack in zip(seated, hand.stacks, strict=True):
            lost_much = stacks[player] - stack > 40 * BIG_BLIND
            player.tilted_for = 25 if lost_much else max(0, player.tilted_for - 1)
            keeps = player.buy_in // 2 <= stack <= 3 * player.buy_in
            stacks[player] = stack if keeps else player.buy_in
        now += 15_000 + sum(filter(None, think_ms))
        yield Dealt(hand, tuple(player.id for player in seated), think_ms, now)


def _play(
    seated: list[Player], stacks: tuple[int, ...], plot: Plot | None, random: Random
) -> tuple[HandState, list[int | None]]:
    small, big = (1, 0) if len(seated) == 2 else (0, 1)
    posts = (Post(small, "small_blind", BIG_BLIND // 2), Post(big, "big_blind", BIG_BLIND))
    hand = HandState(Setup(stacks, posts, BIG_BLIND), random.sample(DECK, 2 * len(seated) + 5))
    pair = (seated.index(plot.first), seated.index(plot.second)) if plot else ()
    think_ms: list[int | None] = []
    dealer.play_on(hand)
    while (me := hand.to_act) is not None:
        spot, choice = Spot(hand, me, betting.options(hand), seated, random), None
        if plot and me in pair and (partner := sum(pair) - me) in hand.live:
            choice = plot.scheme.choose(spot, partner, seated[me] is plot.first)
        if choice is None:
            choice = seated[me].choose(spot)
        think_ms.append(seated[me].think_ms(spot, choice))
        if choice > CALL:
            betting.raise_to(hand, choice)
        elif choice == FOLD and spot.options.call:
            betting.fold(hand)
        else:
            betting.check_or_call(hand)
        dealer.play_on(hand)
    return hand, think_ms
