"""A finished hand as the detectors see it, whether it comes from the log or from a PHH file."""

from collections.abc import Iterable, Sequence
from typing import Generic, Literal

from msgspec import Struct

from floorman.cards.deck import UNKNOWN, Card
from floorman.hand.events import (
    Awarded,
    Called,
    CalledOff,
    Dealt,
    Folded,
    Posted,
    Raised,
    Returned,
)
from floorman.hand.setup import LIVE_POSTS, Setup
from floorman.integrity.findings import Hand, Player
from floorman.integrity.holdings import UNGRADED, grade
from floorman.journal import Event


class Move(Struct, gc=False):
    """One decision. Players are places in the hand, and the rest is as it stood beforehand."""

    player: int
    kind: Literal["fold", "check", "call", "raise"]
    street: int
    grade: int
    call: int
    pot: int
    bettor: int | None
    """Who last bet or raised on this street."""
    live: tuple[int, ...]
    all_in: tuple[int, ...]
    think_ms: int | None
    """None if it is not known, or the room acted for the player."""


class Summary(Struct, Generic[Player, Hand], gc=False):
    hand: Hand
    players: Sequence[Player]
    at: int | None
    big_blind: int
    fixed_limit: bool
    moves: list[Move]
    put_in: list[int]
    won: list[int]
    live: tuple[int, ...]
    all_in: tuple[int, ...]
    paid_with: list[int]
    """The grade of each player's hand when they last chose to put chips in."""


def summarise(
    hand: Hand,
    players: Sequence[Player],
    setup: Setup,
    events: Iterable[Event],
    holes: Sequence[Sequence[Card]],
    at: int | None = None,
    think_ms: Iterable[int | None] = (),
) -> Summary[Player, Hand] | None:
    """None for a hand that was called off. `think_ms` has one for each fold, call and raise."""
    count, variant, times = len(players), setup.variant, iter(think_ms)
    # Cards that are known only when they are shown would make calling look like strength.
    all_known = not any(UNKNOWN in hole for hole in holes)
    stacks, put_in, won = setup.stacks, [0] * count, [0] * count
    bets, grades, paid_with = [0] * count, [-1] * count, [UNGRADED] * count
    live = tuple(range(count))
    all_in: tuple[int, ...] = ()
    board: tuple[Card, ...] = ()
    moves: list[Move] = []
    street, bet, pot, bettor = -1, 0, 0, None
    kind: Literal["fold", "check", "call", "raise"]
    for event in events:
        if type(event) is Folded:
            player, kind, paid = event.player, "fold", 0
        elif type(event) is Called:
            player, kind, paid = event.player, "call" if event.amount else "check", event.amount
        elif type(event) is Raised:
            player, kind, paid = event.player, "raise", event.to - bets[event.player]
        else:
            if type(event) is Dealt:
                street += 1
                board += event.boards[0] if event.boards else ()
                if street:
                    bets, grades, bet, bettor = [0] * count, [-1] * count, 0, None
            elif type(event) is Posted:
                pot += event.amount
                put_in[event.player] += event.amount
                if event.kind in LIVE_POSTS:
                    bets[event.player] += event.amount
                    bet = max(bets)
                if put_in[event.player] == stacks[event.player]:
                    all_in += (event.player,)
            elif type(event) is Returned:
                pot -= event.amount
                put_in[event.player] -= event.amount
                all_in = tuple(each for each in all_in if each != event.player)
            elif type(event) is Awarded:
                won[event.player] += event.amount
            elif type(event) is CalledOff:
                return None
            continue

        if grades[player] < 0:
            grades[player] = grade(variant, holes[player], board)
        seen = grades[player] if all_known else UNGRADED
        call = min(bet - bets[player], stacks[player] - put_in[player])
        took = next(times, None)
        moves.append(Move(player, kind, street, seen, call, pot, bettor, live, all_in, took))
        if paid:
            pot += paid
            bets[player] += paid
            put_in[player] += paid
            paid_with[player] = grades[player]
            if put_in[player] == stacks[player]:
                all_in += (player,)
            if kind == "raise":
                bet, bettor = bets[player], player
        elif kind == "fold":
            live = tuple([each for each in live if each != player])
    fixed = setup.limit == "fixed_limit"
    return Summary(
        hand, players, at, setup.min_bet, fixed, moves, put_in, won, live, all_in, paid_with
    )
